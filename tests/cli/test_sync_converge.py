"""Three machines work and sync in random order, and end with one digest that has lost nothing.

REME_SYNC_SEEDS=FIRST-LAST runs other seeds. A failure prints the steps that led to it.
"""

import os
import random
import re
from collections import Counter

import pytest

from changes import apply, change, replace
from machines import all_proposed, converge, held, machines, proposed, sync
from notes import capture, daily, digest, section, sources, user

FIRST, LAST = map(int, os.environ.get("REME_SYNC_SEEDS", "1-2").split("-"))
STEPS = 40
SUBJECTS = ["Alder", "Birch", "Cedar"]
WEIGHTS = {
    "capture": 4,
    "dream": 4,
    "correct": 4,
    "add": 1,
    "reword": 2,
    "delete": 1,
    "undo": 3,
    "review": 3,
    "sync": 6,
}
SENTENCE = re.compile(rf"(?:{'|'.join(SUBJECTS)})(?: [a-z]{{6}}){{4}}\.")


def stated(machine):
    return {text for texts in digest(machine).values() for text in texts}


class Story:
    """Takes the steps, and keeps its own account of what people said, took out and put back."""

    def __init__(self, seed, group):
        self.random, self.group = random.Random(seed), group
        self.said, self.typed = set(), set()
        self.removed, self.rejected, self.restored = set(), set(), set()

    def word(self):
        return "".join(self.random.choice("bdfgklmnprtv") + self.random.choice("aiou") for _ in range(3))

    def sentence(self, like=None, subjects=SUBJECTS):
        words = like.split()[:-1] if like else [self.random.choice(subjects), self.word(), self.word(), self.word()]
        text = " ".join([*words, self.word()]) + "."
        self.said.add(text)
        return text

    def step(self, number):
        machine = self.random.choice(self.group)
        [name] = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        for one in self.group:
            one.env["REME_NOW"] = f"2026-03-02T12:{number:02}:00Z"
        before = stated(machine)
        lines = [(path, text) for path, texts in digest(machine).items() for text in texts]
        print(number, machine.root.parent.name, name, end=" ")
        if name in ("correct", "add", "reword", "delete"):
            detail = lines and getattr(self, name)(machine, *self.random.choice(lines))
        else:
            detail = getattr(self, name)(machine)
        after = stated(machine)
        print(detail or "", "+", sorted(after - before), "-", sorted(before - after))
        if name not in ("sync", "dream"):
            self.removed |= before - after
        if name in ("undo", "review"):
            self.restored |= after - before

    def capture(self, machine):
        text = self.sentence()
        capture(machine, [user(text)], session=self.word())
        return text

    def dream(self, machine):
        flags = ["--review"] if self.random.random() < 0.2 else []
        machine.run("reme-dream", *flags)
        return flags

    def correct(self, machine, path, old):
        new = self.sentence(like=old)
        source = daily(
            machine, new, name=self.random.choice(["news", self.word()]) + str(len(machine.files("daily/*/*")))
        )
        [outcome] = apply(machine, change("CORRECT", replace(old, new, source), path=path))
        return new, source, outcome["status"]

    def edit(self, machine, path, old, *new):
        self.typed |= set(new) - {old}
        machine.write(path, machine.read(path).replace(f"- {old}\n", "".join(f"- {text}\n" for text in new), 1))

    def add(self, machine, path, old):
        self.edit(machine, path, old, old, self.sentence(subjects=old.split()[:1]))

    def reword(self, machine, path, old):
        self.edit(machine, path, old, self.sentence(like=old))

    def delete(self, machine, path, old):
        self.edit(machine, path, old)

    def undo(self, machine):
        result = machine.run("reme-review", "undo", "--last", expect=None)
        assert result.returncode in (0, 1, 2)
        return (result.stdout + result.stderr).strip()

    def review(self, machine):
        if not (names := held(machine)):
            return None
        lines, name = min((proposed(machine, name), name) for name in names)
        if self.random.random() < 0.6:
            result = machine.run("reme-review", "accept", name, expect=None)
            assert result.returncode == 0 or "cannot accept" in result.stderr
            return "accept", lines, result.stderr
        machine.run("reme-review", "reject", name)
        self.rejected |= set(SENTENCE.findall("\n".join(lines)))
        return "reject", lines

    def sync(self, machine):
        report = sync(machine)
        return {key: report[key] for key in ("replayed", "held", "renamed") if report[key]}


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_three_machines_converge_and_account_for_every_statement(tmp_path, model, seed):
    group = machines(tmp_path, 3, model.env)
    story = Story(seed, group)
    for _ in range(2):
        story.capture(group[0])
    group[0].run("reme-dream")
    sync(*group)
    for number in range(STEPS):
        story.step(number)
    for machine in group:
        machine.run("reme-dream")
    notes = converge(*group)

    reader = group[0]
    counts = Counter(text for texts in notes.values() for text in texts)
    superseded = [line for path in notes for line in section(reader.read(path), "Superseded")]
    waiting = [line for machine in group for line in all_proposed(machine)]
    elsewhere = set(SENTENCE.findall("\n".join(superseded + waiting)))
    present = set(counts)
    problems = {
        "twice": {text for text, count in counts.items() if count > 1},
        "never said": present - story.said,
        "lost": story.said - present - elsewhere - story.removed - story.rejected,
        "revived": present & story.removed - story.restored - set(SENTENCE.findall(removals_held(group))),
        "without its source": {
            text
            for path, texts in notes.items()
            for text in set(texts) - story.typed
            if not any(text in reader.read(source.split("|")[0]) for source in sources(reader.read(path)))
        },
        "traced wrongly": {
            origin["quote"]
            for path in notes
            for origin in reader.json("reme-review", "why", f"{path}:1-999", expect=None)
            if origin.get("quote") and origin["quote"] not in reader.read(origin["source"]["path"])
        },
    }
    assert {kind: texts for kind, texts in problems.items() if texts} == {}

    reader.run("reme-dream")
    assert digest(reader) == notes


def removals_held(group):
    """The lines that changes which are still held would take out."""
    patches = [one.git("log", "-p", "--format=", "--branches=reme/review", "--not", "HEAD") for one in group]
    return "\n".join(re.findall(r"^-- .*", "\n".join(patches), re.MULTILINE))
