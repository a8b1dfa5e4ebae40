"""A workspace as years of use leave it, written directly because living through them would take hours."""

import ctypes
import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from corpus import Corpus

FIRST_DAY = date(2016, 1, 1)
TALKS_A_YEAR = 500
FACTS_A_TALK = 3  # a commit each, after one for the daily note
FACTS_A_NOTE = 8
FAVOURITE = "gateway"  # a subject that comes up all through the years
FAVOURITE_SHARE = 50  # one fact in fifty
MACHINE = "0123456789abcdef"

XXH3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
XXH3.argtypes, XXH3.restype = [ctypes.c_char_p, ctypes.c_size_t], ctypes.c_uint64


def hash_id(*parts: str) -> str:
    joined = "".join(f"{part}\0" for part in parts).encode()
    return f"{XXH3(joined, len(joined)):016x}"


def comparable(text: str) -> str:
    """The same as ReMe's, for text without markup. So is statement_id."""
    return text.lower().replace(" ", "")


def statement_id(text: str) -> str:
    return hash_id(comparable(text).strip("."))[:8]


def rare_word(corpus: Corpus) -> str:
    return corpus.random.choice(corpus.vocabulary[5000:]).lower()


def fact(corpus: Corpus, subject: str) -> str:
    return f"The {subject} server has {corpus.random.randint(2, 9999)} {rare_word(corpus)}s."


def talk(corpus: Corpus, facts: list[str]) -> list[dict[str, str]]:
    """The user states each fact, and the assistant answers at length."""
    turns = [(("user", text), ("assistant", f"{corpus.words(40).capitalize()}.")) for text in facts]
    return [{"role": role, "content": text} for turn in turns for role, text in turn]


def note_path(subject: str) -> str:
    return f"digest/wiki/{subject}-server.md"


@dataclass
class DigestNote:
    subject: str
    related: str
    facts: list[str] = field(default_factory=list)
    backed: dict[str, list[str]] = field(default_factory=dict)

    def text(self) -> str:
        name = f"{self.subject.capitalize()} server"
        head = (
            f"---\nname: {name}\ndescription: {name}\nmemory_tags: [servers]\nengine: extractive\n---\n\n# {name}\n\n"
        )
        related = f"See [[{note_path(self.related)}]].\n\n" if self.related else ""
        sources = "".join(f"- [[{path}]] <!-- backs {' '.join(ids)} -->\n" for path, ids in self.backed.items())
        return head + related + "".join(f"- {text}\n" for text in self.facts) + f"\n## Sources\n\n{sources}"


def commit(moment: datetime, message: str, path: str, text: str) -> str:
    """In the language of git fast-import. The texts are ASCII."""
    head = f"commit refs/heads/main\ncommitter ReMe <reme@localhost> {moment.timestamp():.0f} +0000\n"
    return f"{head}data {len(message)}\n{message}M 644 inline {path}\ndata {len(text)}\n{text}\n"


class Years:
    def __init__(self, root: Path, corpus: Corpus) -> None:
        self.root, self.corpus = root, corpus
        self.notes: dict[str, DigestNote] = {}
        self.subjects = [FAVOURITE]
        self.facts = 0
        self.dreamt: list[str] = []
        self.listed: dict[date, list[str]] = {}

    def write(self, path: str, text: str) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="ascii")

    def next_subject(self) -> str:
        self.facts += 1
        if self.facts % FAVOURITE_SHARE == 1:
            return FAVOURITE
        if self.facts % FACTS_A_NOTE == 2:
            self.subjects.append(rare_word(self.corpus))
            return self.subjects[-1]
        return self.corpus.random.choice(self.subjects)

    def capture(self, session: str, moment: datetime, facts: list[str]) -> tuple[str, str]:
        """Writes the dialog, and returns the path and text of its daily note."""
        day, dialog = moment.date(), ""
        for number, message in enumerate(talk(self.corpus, facts)):
            role, text, message_id = message["role"], message["content"], hash_id(session, str(number))
            record = {"name": role, "role": role, "content": [{"type": "text", "text": text}], "id": message_id}
            dialog += json.dumps(record | {"created_at": moment.isoformat(), "metadata": {"reme_day": str(day)}}) + "\n"
        key = hash_id(message_id, role, text)
        self.write(f"session/dialog/{session}.jsonl", dialog)
        queue = {"settled_bytes": len(dialog), "written_through": {str(day): key}}
        self.write(f".state/local/queue/{session}.json", json.dumps(queue))

        lines = [f"user: {text}" for text in facts]
        self.dreamt += [hash_id(str(day), session, comparable(line), statement_id(line)) for line in lines]
        path, name = f"daily/{day}/{session}.md", session.capitalize()
        self.listed.setdefault(day, []).append(f"- [[{path}]] name: {name} description: {facts[0]}\n")
        return path, (
            f"---\nname: {name}\ndescription: {facts[0]}\nsession_id: {session}\n"
            f'source_conversation: "[[session/dialog/{session}.jsonl]]"\nstarted_at: "{moment.isoformat()}"\n'
            f'memory_tags: [servers]\nengine: extractive\nwritten_through: "{key}"\n---\n\n# {name}\n\n'
        ) + "".join(f"- {line}\n" for line in lines)

    def change(self, moment: datetime, subject: str, text: str, source: str) -> str:
        action = "REFINE" if subject in self.notes else "CREATE"
        if action == "CREATE":
            self.notes[subject] = DigestNote(subject, self.corpus.random.choice(list(self.notes) or [""]))
        note, path = self.notes[subject], note_path(subject)
        note.facts.append(text)
        note.backed.setdefault(source, []).append(statement_id(text))
        message = (
            f"{action} {path}: {text}\n\nReme-Action: {action}\nReme-Source: {source}\nReme-Quote: {text}\n"
            f"Reme-Statement: {statement_id(text)}\nReme-Model: extractive\n"
            f"Reme-Run: {moment.date()}-000000\nReme-Change: {hash_id(source, text)[:12]}\n"
        )
        return commit(moment, message, path, note.text())

    def commits(self, years: int) -> Iterator[str]:
        for number in range(years * TALKS_A_YEAR):
            moment = datetime.combine(FIRST_DAY, time(), UTC) + timedelta(days=365 * number / TALKS_A_YEAR)
            subjects = [self.next_subject() for _ in range(FACTS_A_TALK)]
            facts = [fact(self.corpus, subject) for subject in subjects]
            source, note = self.capture(f"talk-{number}", moment.replace(microsecond=0), facts)
            yield commit(moment, f"Record {source} as evidence\n", source, note)
            for subject, text in zip(subjects, facts, strict=True):
                yield self.change(moment, subject, text, source)

    def live(self, years: int, env: dict[str, str]) -> None:
        def git(*arguments: str, stdin: str = "") -> None:
            subprocess.run(["git", *arguments], input=stdin.encode(), cwd=self.root, env=env, check=True)

        self.write(".state/format", "1\n")
        git("init", "--quiet", "--initial-branch=main")
        git("config", "reme.created", "true")
        git("fast-import", "--quiet", stdin="".join(self.commits(years)))
        git("reset", "--quiet", "--hard")
        for day, lines in self.listed.items():
            head = f'---\nname: "{day}"\ndescription: "{len(lines)} note(s) today."\n---\n\n'
            self.write(f"daily/{day}.md", f"{head}<!-- notes:auto -->\n{''.join(lines)}<!-- /notes:auto -->\n")
        for folder in ("session", ".state/local"):
            self.write(f"{folder}/.gitignore", "*\n")
        self.write(".state/local/machine", f"{MACHINE}\n")
        self.write(f".state/dreamt/{MACHINE}", "".join(f"{block}\n" for block in self.dreamt))
