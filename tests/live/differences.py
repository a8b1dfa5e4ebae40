"""Where our answers to the calls in file_jobs.py differ from upstream's on purpose. docs/upstream.md gives the reasons.

A key is a call, and its value lists the parts of the envelope that differ. Everything else must be equal, once
upstream's paths are made relative and times are blanked.
"""

ANSWER = ["answer"]
OUTCOME = ["success", "answer", "metadata"]
HIT = [
    f"metadata.results.0.{part}" for part in ("id", "text", "start_line", "scores", "date", "outdated", "marked_text")
]

FRONTMATTER_STYLE = {
    "write over": ANSWER,
    "load note": ["answer", "metadata.size"],
    "load daily": ANSWER,
    "load day index": ["answer", "metadata.size"],
}

WORDING = {
    "write text file": ANSWER,
    "edit text file": ANSWER,
    "write outside": ANSWER,
    "read outside": ANSWER,
    "daily_write bad name": ANSWER,
    "read long": ANSWER,
    "search no match": ["metadata.empty_result.message"],
}

PASSAGES_AND_SCORES = {
    "search": ["answer", *HIT],
    "search by tag": ["answer", *HIT, "metadata.results.0.end_line"],
    "node_search": ["answer", "metadata.hits.0.score"],
}

RULES = {
    "traverse a day index": ["answer.nodes", "answer.edges"],
    "move to the top": OUTCOME,
    "delete top folder": OUTCOME,
    "unknown argument": ["success", "answer"],
    "unknown job": ["status"],
}

DIFFERENCES = FRONTMATTER_STYLE | WORDING | PASSAGES_AND_SCORES | RULES
