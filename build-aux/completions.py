#!/usr/bin/env python3
"""Write each tool's bash, zsh and fish completion from its --help, so that a flag is declared once.

usage: completions.py BIN_DIR OUT_DIR
"""

import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

NOTICE = "# Written by build-aux/completions.py from the tool's --help. Do not edit."
OPTION = re.compile(r" +((?:-\w, )?--[\w-]+)(?: ([A-Z][A-Z|=]*|\w+(?:\|\w+)+)(?= ))? +(.*?)(?: \[([a-z, ]+)\])?")
VERB = re.compile(r" +(\w+) +(.*?)(?: \[([\w= ]*)\])?")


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
        """A note's PATH is relative to the workspace, so only FILE is completed."""
        return "FILE" in self.usage and "FILE" in verb.about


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


def names_of(options: list[Option]) -> list[str]:
    return [name for option in options for name in option.names]


def bash_value(option: Option) -> str:
    if option.choices:
        return f"offer=(-W '{' '.join(option.choices)}')"
    return {"folder": "offer=(-d)", "file": "offer=(-f)", "": "return"}[option.takes]


def bash(tool: Tool) -> list[str]:
    """Needs neither the bash-completion package nor more than bash 3."""
    valued = [option for option in tool.options if option.value]
    lines = [
        NOTICE,
        f"{tool.function}() {{",
        "    local word=$2 before=$3 match",
        f"    local flags='{' '.join(names_of(tool.options))}'",
        "    local -a offer=()",
        "    COMPREPLY=()",
        "    # Bash makes a word of each equals sign.",
        "    if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then",
        "        word=",
        "    elif [[ $before == = ]]; then",
        "        before=${COMP_WORDS[COMP_CWORD - 2]}",
        "    fi",
    ]
    if tool.verbs:
        lines += [
            "    local i verb=",
            "    for ((i = 1; i < COMP_CWORD; i++)); do",
            "        case ${COMP_WORDS[i]} in",
            f"        {' | '.join(names_of(valued))} | =) [[ ${{COMP_WORDS[i + 1]}} == = ]] || ((i += 1)) ;;",
            "        -*) ;;",
            "        *) verb=${verb:-${COMP_WORDS[i]}} ;;",
            "        esac",
            "    done",
            "    case $verb in",
        ]
        files = " -f" if tool.takes_files(tool.verbs[0]) else ""
        lines.append(f"    '') offer=(-W '{' '.join(verb.name for verb in tool.verbs)}'{files}) ;;")
        for verb in tool.verbs:
            steps = []
            if tool.options_of(verb) != tool.options:
                steps.append(f"flags='{' '.join(names_of(tool.options_of(verb)))}'")
            if verb.keys:
                steps.append(f"offer=(-W '{' '.join(verb.keys)}')")
            if tool.takes_files(verb):
                steps.append("offer=(-f)")
            if steps:
                lines.append(f"    {verb.name}) {' '.join(steps)} ;;")
        lines.append("    esac")
    return [
        *lines,
        "    case $before in",
        *(f"    {' | '.join(option.names)}) {bash_value(option)} ;;" for option in valued),
        "    *)",
        "        [[ $3 == = || ${COMP_WORDS[COMP_CWORD]} == = ]] && return",
        '        [[ $word == -* ]] && offer=(-W "$flags")',
        "        ;;",
        "    esac",
        "    ((${#offer[@]})) || return 0",
        '    while IFS= read -r match; do COMPREPLY+=("$match"); done < <(compgen "${offer[@]}" -- "$word")',
        "    [[ ${offer[*]} == *-[df] ]] && compopt -o filenames 2>/dev/null",
        "    [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null",
        "    return 0",
        "}",
        f"complete -F {tool.function} {tool.name}",
    ]


def zsh_specs(option: Option) -> list[str]:
    about = re.sub(r"([][:\\])", r"\\\1", option.about)
    action = f"({' '.join(option.choices)})" if option.choices else ""
    action = {"folder": "_path_files -/", "file": "_files", "": action or " "}[option.takes]
    value = f":{option.value.lower()}:{action}" if option.value else ""
    count = "*" if "(repeatable)" in option.about else f"({' '.join(option.names)})"
    return [
        shlex.quote(f"{count}{name}{('=' if name.startswith('--') else '+') if value else ''}[{about}]{value}")
        for name in option.names
    ]


def zsh(tool: Tool) -> list[str]:
    lines = [f"#compdef {tool.name}", NOTICE, "local -a specs=("]
    lines += [f"  {spec}" for option in tool.options if not option.verbs for spec in zsh_specs(option)]
    lines.append(")")
    if not tool.verbs:
        return [*lines, "_arguments -S $specs '*:operand:()'"]
    lines += [
        "local -a verbs=(",
        *(f"  {shlex.quote(f'{verb.name}:{verb.about}')}" for verb in tool.verbs),
        ")",
        "local i verb=",
        "for ((i = 2; i < CURRENT; i++)); do",
        "  case $words[i] in",
        f"    {'|'.join(names_of([option for option in tool.options if option.value]))}) ((i += 1)) ;;",
        "    -*) ;;",
        "    *) verb=${verb:-$words[i]} ;;",
        "  esac",
        "done",
    ]
    for option in tool.options:
        if option.verbs:
            lines.append(f"[[ $verb == (|{'|'.join(option.verbs)}) ]] && specs+=({' '.join(zsh_specs(option))})")
    for verb in tool.verbs:
        if verb.keys:
            lines.append(
                f"[[ $verb == {verb.name} ]] && specs+=('*:argument:compadd -S \"\" -Q {' '.join(verb.keys)}')"
            )
        if tool.takes_files(verb):
            lines.append(f"[[ $verb == {verb.name} ]] && specs+=('*:file:_files')")
    files = "; _files" if tool.takes_files(tool.verbs[0]) else ""
    return [*lines, f"_arguments -S $specs '1:verb:{{_describe verb verbs{files}}}'"]


def fish(tool: Tool) -> list[str]:
    complete = f"complete -c {tool.name}"
    lines = [NOTICE, f"{complete} -f"]

    def when(*verbs: str) -> str:
        return f' -n "_{tool.function}_verb_is {" ".join(verbs)}"'

    if tool.verbs:
        lines += [
            f"function _{tool.function}_verb_is",
            "    set -l skip 1",
            "    for word in (commandline -opc)",
            "        if test $skip = 1",
            "            set skip 0",
            f"        else if contains -- $word {' '.join(names_of([each for each in tool.options if each.value]))}",
            "            set skip 1",
            "        else if not string match -q -- '-*' $word",
            "            contains -- $word $argv",
            "            return",
            "        end",
            "    end",
            "    contains none $argv",
            "end",
        ]
    for verb in tool.verbs:
        lines.append(f"{complete}{when('none')} -a {verb.name} -d {shlex.quote(verb.about)}")
        if verb.keys:
            lines.append(f"{complete}{when(verb.name)} -a '{' '.join(verb.keys)}'")
        if tool.takes_files(verb):
            lines.append(f"{complete}{when('none', verb.name) if verb == tool.verbs[0] else when(verb.name)} -F")
    for option in tool.options:
        names = " ".join(f"-l {name[2:]}" if name.startswith("--") else f"-s {name[1:]}" for name in option.names)
        value = f" -x -a '{' '.join(option.choices)}'" if option.choices else " -x" if option.value else ""
        value = {"folder": " -x -a '(__fish_complete_directories)'", "file": " -r -F", "": value}[option.takes]
        condition = when("none", *option.verbs) if option.verbs else ""
        lines.append(f"{complete}{condition} {names}{value} -d {shlex.quote(option.about)}")
    return lines


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    tools = read_tools(Path(sys.argv[1]))
    if not tools:
        sys.exit(f"completions.py: there are no tools in {sys.argv[1]}")
    for tool in tools:
        for name, write in [("bash/{}", bash), ("zsh/_{}", zsh), ("fish/{}.fish", fish)]:
            file = Path(sys.argv[2], name.format(tool.name))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("\n".join(write(tool)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
