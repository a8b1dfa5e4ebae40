"""Gives `reme-study` graded results, and reads the files that it keeps."""

import json

from harness import TODAY

HISTORY = "memory/HISTORY.md"
EDITS = "memory/graphs/edits.jsonl"


def graph_path(kind="knowledge"):
    return f"memory/graphs/{kind}_graph.json"


def day_path(day=TODAY, extension="json"):
    parts = [str(int(part)) for part in day.split("-")]
    return f"memory/daily_memory/{'.'.join(parts)}/{'_'.join(parts)}.{extension}"


def right(topic, day=TODAY, **more):
    return {"date": day, "topic": topic, "result": "right", **more}


def wrong(topic, day=TODAY, **more):
    return {"date": day, "topic": topic, "result": "wrong", **more}


def grade(reme, *results, **options):
    return reme.run("reme-study", "add", "--again", stdin=list(results), **options)


def load(reme, path):
    return json.loads(reme.read(path))


def save(reme, path, record):
    reme.write(path, json.dumps(record, ensure_ascii=False, indent=2))


def write_day(reme, day, points=(), errors=(), **more):
    """A day's JSON with the upstream program's fields alone."""
    record = {"date": day, "high_risk_knowledge_points": points, "high_frequency_error_types": errors}
    texts = {"learning_status_summary": "A steady day.", "tomorrow_study_suggestions": ["Rest."]}
    save(reme, day_path(day), record | texts | more)


def nodes(reme, kind="knowledge"):
    """By label, with the archive."""
    graph = load(reme, graph_path(kind))
    return {node["label"]: node for node in graph["nodes"] + graph["archived_nodes"]}


def edges(reme, kind="knowledge"):
    """By the source's label, the relation and the target's label. An edge that dangles raises."""
    labels = {node["id"]: label for each in ("knowledge", "error") for label, node in nodes(reme, each).items()}
    listed = load(reme, graph_path(kind))["edges"]
    return {(labels[edge["source"]], edge["relation"], labels[edge["target"]]): edge for edge in listed}


def tallies(reme):
    """Right and wrong answers by day and topic."""
    days = [load(reme, path) for path in reme.files("memory/daily_memory/*/*.json")]
    return {
        (day["date"], point["label"]): (point["right"], point["wrong"])
        for day in days
        for point in day["high_risk_knowledge_points"] + day["other_knowledge_points"]
    }


def rebuild_from_nothing(reme):
    for kind in ("knowledge", "error"):
        (reme.root / graph_path(kind)).unlink()
    reme.run("reme-study", "rebuild")
