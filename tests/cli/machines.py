"""Several machines, each with a home and a workspace of its own, which share a bare repository."""

from harness import Reme
from notes import assert_sound, digest, review_branches

MARKERS = ("<<<<<<<", "=======", ">>>>>>>")


def machines(folder, count, env=None):
    """They have synced once. The repository refuses any push that is not a fast-forward."""
    group = [Reme(folder / f"machine{number}") for number in range(count)]
    first, hub = group[0], folder / "hub.git"
    for machine in group:
        machine.env |= env or {}
    first.git("init", "--bare", "--initial-branch=main", hub)
    first.git("config", "receive.denyNonFastForwards", "true", cwd=hub)
    first.write("daily/2026-01-05/start.md", "---\nname: start\n---\n")
    first.run("reme", "sync", hub)
    for machine in group[1:]:
        machine.run("reme", "init", "--from", hub)
    return group


def sync(*group):
    """Each in turn. Returns the last one's report."""
    return [machine.json("reme", "sync")[0] for machine in group][-1]


def notes_of(machine):
    return {path: machine.read(path) for path in machine.files("digest/**/*.md") + machine.files("daily/**/*.md")}


def converge(*group):
    """Syncs until all have the same notes, and returns the digest. The first to be named pushes first."""
    sync(*group, *group[:-1])
    notes = notes_of(group[0])
    for machine in group:
        assert notes_of(machine) == notes
        assert_sound(machine)
    assert [path for path, text in notes.items() if any(marker in text for marker in MARKERS)] == []
    return digest(group[0])


def held(machine):
    return [entry["change"] for entry in machine.json("reme-review", "pending", expect=None)]


def proposed(machine, name):
    """The lines that a held change would add."""
    patch = machine.git("show", "--format=", f"reme/review/{name}", "--", "digest")
    return [line[3:] for line in patch.splitlines() if line.startswith("+- ")]


def all_proposed(machine):
    return [line for branch in review_branches(machine) for line in proposed(machine, branch.split("/")[-1])]


def why(machine, path, text):
    """The origins of the first list item that begins with the text."""
    lines = machine.read(path).splitlines()
    number = next(i for i, line in enumerate(lines, 1) if line.startswith(f"- {text}"))
    return machine.json("reme-review", "why", f"{path}:{number}")
