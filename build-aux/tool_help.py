"""Read a tool's verbs and options from its --help."""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

OPTION = re.compile(r" +((?:-\w, )?--[\w-]+)(?: ([A-Z][A-Z|=]*|\w+(?:\|\w+)+)(?= ))? +(.*?)(?: \[([a-z, ]+)\])?")
VERB = re.compile(r" +(\w+) +(.*?)(?: \[([\w= ]*)\])?")

# What the workspace can offer: a command, and the filter that makes one name of each line. All three shells read these.
PARENTS = """awk -F/ '{ p = $1; for (i = 2; i <= NF; i++) { if (!seen[p]++) print p; p = p "/" $i } }'"""
LISTS = {
    "notes": ("reme-note list -r", "cat"),
    "folders": ("reme-note list -r", PARENTS),
    "tags": ("reme-index tags", "sed 's/^ *[0-9]* //'"),
}
KEY_LISTS = {"path": "notes", "src_path": "notes", "dst_path": "notes", "tags": "tags"}


@dataclass(frozen=True)
class Option:
    names: list[str]  # the short one first
    value: str  # as the help names it; empty if it takes none
    about: str
    verbs: list[str]  # empty for all

    @property
    def choices(self) -> list[str]:
        return self.value.split("|") if self.value.islower() else []

    @property
    def takes(self) -> str:
        """What the file system can offer for its value: "folder", "file" or nothing."""
        return "folder" if self.value == "DIR" else "file" if "FILE" in self.value else ""

    @property
    def listed(self) -> str:
        """Which of LISTS has its values, if any."""
        if self.value == "PATH":
            return "folders" if "folder" in self.about else "notes"
        return "tags" if self.value == "TAG" else ""


@dataclass(frozen=True)
class Verb:
    """A verb, or a job of `reme`."""

    name: str
    about: str
    keys: list[str]  # each with its "="


@dataclass(frozen=True)
class Tool:
    name: str
    usage: str
    verbs: list[Verb]
    options: list[Option]

    @property
    def function(self) -> str:
        return "_" + self.name.replace("-", "_")

    def options_of(self, verb: Verb) -> list[Option]:
        return [option for option in self.options if not option.verbs or verb.name in option.verbs]

    def takes_files(self, verb: Verb) -> bool:
        return "FILE" in self.usage and ("FILE" in verb.about or "files" in verb.about)

    def listed(self, verb: Verb | None) -> str:
        """Which of LISTS has the operands, if any. Unlike a FILE, a PATH is relative to the workspace."""
        if "PATH" not in self.usage:
            return ""
        if verb and verb.name == "list":
            return "folders"
        return "notes" if not verb or "PATH" in verb.about or "|" not in self.usage else ""

    @property
    def first_listed(self) -> str:
        return self.listed(self.verbs[0] if self.verbs else None)

    @property
    def key_lists(self) -> dict[str, str]:
        return {key: kind for key, kind in KEY_LISTS.items() if any(f"{key}=" in verb.keys for verb in self.verbs)}

    @property
    def lists(self) -> dict[str, tuple[str, str]]:
        used = {self.first_listed, *map(self.listed, self.verbs), *self.key_lists.values()}
        used |= {option.listed for option in self.options}
        return {kind: command for kind, command in LISTS.items() if kind in used}


def section(help_text: str, title: str, pattern: re.Pattern[str]) -> list[tuple[str, ...]]:
    rows = []
    for line in help_text.partition(f"\n{title}:\n")[2].partition("\n\n")[0].splitlines():
        match = pattern.fullmatch(line)
        if not match:
            sys.exit(f"completions.py: cannot read this line of a --help: {line}")
        rows.append(match.groups(""))
    return rows


def read_tool(program: Path) -> Tool:
    text = subprocess.run([program, "--help"], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    verbs = section(text, "Verbs", VERB) + section(text, "Jobs", VERB)
    return Tool(
        program.name,
        text.splitlines()[0],
        [Verb(name, about, keys.split()) for name, about, keys in verbs],
        [
            Option(names.split(", "), value, about, only.replace(",", " ").split())
            for names, value, about, only in section(text, "Options", OPTION)
        ],
    )


def read_tools(folder: Path) -> list[Tool]:
    programs = [path for path in sorted(folder.absolute().iterdir()) if re.fullmatch(r"reme(-[a-z]+)?", path.name)]
    return [read_tool(program) for program in programs if program.is_file()]
