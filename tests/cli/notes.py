"""Builds conversations, daily notes and changes, and reads back what the tools made of them."""

import re

from harness import TODAY, records_in


def user(content, **fields):
    return {"role": "user", "content": content, **fields}


def assistant(content, **fields):
    return {"role": "assistant", "content": content, **fields}


def capture(reme, messages, *flags, session="talk", **options):
    """Runs `reme-memory add`, and returns its records."""
    return reme.json("reme-memory", "add", "--session", session, *flags, stdin=messages, **options)


def dialog(reme, session="talk"):
    return records_in(reme.read(f"session/dialog/{session}.jsonl"))


def stored_texts(reme, session="talk"):
    return [record["content"][0]["text"] for record in dialog(reme, session)]


def pending(reme):
    return {record["session_id"]: record["pending"] for record in reme.json("reme-memory", "status")}


def daily(reme, *lines, day=TODAY, name="talk", **fields):
    """Writes a daily note of the user's words, or of others' where a line has a label. Returns its path."""
    path = f"daily/{day}/{name}.md"
    frontmatter = "".join(f"{key}: {value}\n" for key, value in {"name": name, **fields}.items())
    body = "".join(f"- {line}\n" if line.startswith("assistant:") else f"- user: {line}\n" for line in lines)
    reme.write(path, f"---\n{frontmatter}---\n\n{body}")
    return path


def ranked(reme, *args, **options):
    """The paths that a search finds, best first."""
    result = reme.run("reme-search", "-l", *args, expect=None, **options)
    assert result.returncode == (0 if result.stdout else 1), result.stderr
    return result.stdout.splitlines()


def found(reme, *args, **options):
    return sorted(ranked(reme, *args, **options))


def field(text, key):
    """The unquoted value of a one-line frontmatter field; None if there is none."""
    found = re.search(rf"^{key}: (.*?)\r?$", text.split("\n---")[0], re.MULTILINE)
    return found and found[1].strip("\"'")


def bullets(text):
    return re.findall(r"^- (.*?)\r?$", text, re.MULTILINE)


def section(text, title):
    """The list items under a second-level heading."""
    return bullets(text.partition(f"\n## {title}")[2].split("\n## ")[0])


def statements(text):
    """What a digest note holds to be true now."""
    return bullets(re.split(r"\n## (?:Superseded|Sources)\b", text)[0])


def sources(text):
    return [re.match(r"\[\[(.*?)\]\]", line)[1] for line in section(text, "Sources")]


def digest(reme):
    return {path: statements(reme.read(path)) for path in reme.files("digest/**/*.md")}


def subjects(reme, *revisions):
    """Commit subjects, oldest first."""
    return reme.git("log", "--reverse", "--format=%s", *revisions).splitlines()


def trailers(reme, key, *revisions):
    """The values of one trailer as git itself parses them, oldest first."""
    output = reme.git("log", "--reverse", f"--format=%(trailers:key={key},valueonly)", *revisions)
    return [line for line in output.splitlines() if line]


def review_branches(reme):
    return reme.git("for-each-ref", "--format=%(refname:short)", "refs/heads/reme/review").splitlines()


def assert_sound(reme):
    """Git finds no damage, and the digest is committed as it stands."""
    reme.git("fsck", "--strict")
    assert reme.git("status", "--porcelain", "--untracked-files=all", "--", "digest") == ""
