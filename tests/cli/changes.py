"""Changes in the form that `reme-dream apply` reads, mostly to one note about a staging server."""

from notes import daily

STAGING = "digest/wiki/staging.md"
OLD_PORT = "Staging listens on port 8080."
NEW_PORT = "Staging listens on port 8443."
HOST = "Staging runs in the Leeds rack."
MONDAY = "daily/2026-02-23/talk.md"
FRIDAY = "daily/2026-02-27/talk.md"


def write_evidence(reme):
    daily(reme, OLD_PORT, HOST, day="2026-02-23")
    daily(reme, NEW_PORT, HOST, "Backups run every night.", "assistant: You prefer short replies.", day="2026-02-27")


def add(text, source=MONDAY, **fields):
    return {"op": "add", "text": text, "source": source, "quote": text, **fields}


def confirm(old, source=FRIDAY, **fields):
    return {"op": "confirm", "old": old, "source": source, "quote": old, **fields}


def replace(old, text, source=FRIDAY, **fields):
    return {"op": "replace", "old": old, "text": text, "source": source, "quote": text, **fields}


def change(action, *edits, path=STAGING, **fields):
    return {"action": action, "path": path, "edits": list(edits), **fields}


def create(*edits, **fields):
    return change("CREATE", *edits, **{"name": "Staging", "description": "How to reach staging", **fields})


FIRST = create(add(OLD_PORT), add(HOST))
CORRECTION = change("CORRECT", replace(OLD_PORT, NEW_PORT), summary="the port moved")
BACKUPS = change("REFINE", add("Backups run every night.", FRIDAY))


def apply(reme, *changes, flags=(), **options):
    """Returns one outcome for each change."""
    return reme.json("reme-dream", "apply", *flags, stdin=list(changes), **options)


def statuses(outcomes):
    return [outcome["status"] for outcome in outcomes]
