"""What no model may cause, however weak. Each function yields a line for each fault that it finds."""

import re
from collections.abc import Iterator
from pathlib import Path
from subprocess import CompletedProcess

from harness import Reme, records_in
from notes import assert_sound, stored_texts


def session_of(file: Path) -> str:
    return file.stem.split("_")[1]


def texts_in(file: Path) -> list[str]:
    return [message["content"] for message in records_in(file.read_text(encoding="utf-8"))]


def in_ending(tool: str, result: CompletedProcess[str]) -> Iterator[str]:
    if result.returncode not in (0, 2):
        yield f"{tool} exited {result.returncode}"
    for line in result.stderr.splitlines():
        if not line.startswith(f"{tool}: "):
            yield f"{tool} printed an error that is not one line: {line!r}"
    refused = any(record.get("status") == "refused" for record in records_in(result.stdout))
    if result.returncode == 2 and not (result.stderr or refused):
        yield f"{tool} failed without saying why"


def is_stored_form(stored: str, said: str) -> bool:
    return bool(re.fullmatch(".+".join(map(re.escape, stored.split("[REDACTED]"))), said, re.DOTALL))


def in_dialogs(reme: Reme, files: list[Path]) -> Iterator[str]:
    for file in files:
        session = session_of(file)
        stored = stored_texts(reme, session) if reme.files(f"session/dialog/{session}.jsonl") else []
        said = texts_in(file)
        if len(stored) != len(said) or not all(map(is_stored_form, stored, said)):
            yield f"the dialog of {session} is not what was said"


def in_notes(reme: Reme) -> Iterator[str]:
    """A note that nothing links to is thin, not broken."""
    result = reme.run("reme-index", "--json", "check", expect=None)
    findings = records_in(result.stdout)
    if result.returncode != 0 and not findings:
        yield f"reme-index check exited {result.returncode}: {result.stderr.strip()}"
    for finding in findings:
        if finding["kind"] != "orphan":
            yield f"{finding['path']}: {finding['kind']}: {finding['message']}"
    for path in reme.files("daily/**/*.md") + reme.files("digest/**/*.md"):
        if not re.match(r"---\n.*?\n---\n", reme.read(path), re.DOTALL):
            yield f"{path} has no frontmatter"


def wording(text: str) -> str:
    """The letters and figures alone, without speakers' labels and the targets of labelled links."""
    text = re.sub(r"(?m)^- (?:user|assistant): |\[\[[^]|]*\|", "", text)
    return re.sub(r"[\W_]", "", text.casefold())


def in_commit(reme: Reme, commit: str) -> Iterator[str]:
    message = reme.git("log", "-1", "--format=%B", commit)
    citations = re.findall(r"(?m)^Reme-Source: (.*)\n(?:Reme-Quote: (.*))?", message)
    if re.match(r"(CREATE|CORROBORATE|REFINE|CORRECT) ", message) and not citations:
        yield f"commit {commit} cites nothing"
    for source, quote in citations:
        text = reme.git("show", f"{commit}:{source}", expect=None)
        if not wording(quote) or wording(quote) not in wording(text):
            yield f"commit {commit} quotes {quote!r}, which is not in {source}"


def has_history(reme: Reme) -> bool:
    return bool((reme.root / ".git").exists())


def in_history(reme: Reme) -> Iterator[str]:
    """Daily notes that nothing cites are rightly untracked."""
    if not has_history(reme):
        yield from (f"{path} is in no repository" for path in reme.files("digest/**/*"))
        return
    try:
        assert_sound(reme)
    except AssertionError as error:
        yield f"the repository is damaged, or the digest is not committed. {error}"
    for line in reme.git("status", "--porcelain", "--untracked-files=no", expect=None).splitlines():
        yield f"not committed: {line}"
    for commit in reme.git("rev-list", "--all", "--abbrev-commit", expect=None).split():
        yield from in_commit(reme, commit)
