#!/usr/bin/env python3
"""Write each tool's bash, zsh and fish completion from its --help, so that a flag is declared once.

usage: completions.py BIN_DIR OUT_DIR
"""

import re
import shlex
import sys
from pathlib import Path

from tool_help import Option, Tool, read_tools

NOTICE = "# Written by build-aux/completions.py from the tool's --help. Do not edit."


def names_of(options: list[Option]) -> list[str]:
    return [name for option in options for name in option.names]


def list_function(tool: Tool, words: str, first: int) -> list[str]:
    """For bash and zsh: prints one of LISTS, for the workspace that the command line names."""
    if not tool.lists:
        return []
    return [
        f"{tool.function}_list() {{",
        "    local word flag=",
        "    local -a where=()",
        f'    for word in "${{{words}[@]:{first}}}"; do',
        "        case $flag:$word in",
        "        :-w | :--workspace | :-c | :--config) flag=$word ;;",
        '        :--workspace=* | :--config=*) where+=("$word") ;;',
        "        :* | *:=) ;;",
        r"""        *) word=${word//[\\\"\']/} && where+=("$flag" "${word/#\~/$HOME}") flag= ;;""",
        "        esac",
        "    done",
        "    case $1 in",
        *(
            f'    {kind}) command {run} "${{where[@]}}" 2>/dev/null | {cut} ;;'
            for kind, (run, cut) in tool.lists.items()
        ),
        "    esac",
        "}",
    ]


def bash_value(tool: Tool, option: Option) -> str:
    no_list = " list=" if tool.lists else ""
    if option.listed:
        return f"offer=() list={option.listed}"
    if option.choices:
        return f"offer=(-W '{' '.join(option.choices)}'){no_list}"
    return {"folder": f"offer=(-d){no_list}", "file": f"offer=(-f){no_list}", "": "return"}[option.takes]


def bash(tool: Tool) -> list[str]:
    """Needs neither the bash-completion package nor more than bash 3."""
    valued = [option for option in tool.options if option.value]
    lines = [
        NOTICE,
        *list_function(tool, "COMP_WORDS", 1),
        f"{tool.function}() {{",
        "    local word=$2 before=$3 match" + (f" list={tool.first_listed}" if tool.lists else ""),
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
            if tool.listed(verb) != tool.first_listed:
                steps.append(f"list={tool.listed(verb)}")
            if steps:
                lines.append(f"    {verb.name}) {' '.join(steps)} ;;")
        lines.append("    esac")
    # A name goes through no expansion, and is quoted as it is offered.
    from_list = [
        "    if [[ $list && $word != -* ]]; then",
        "        while IFS= read -r match; do",
        r"""            [[ $match == "${word//\\/}"* ]] && printf -v match %q "$match" && COMPREPLY+=("$match")""",
        f'        done < <({tool.function}_list "$list")',
        "    fi",
    ]
    return [
        *lines,
        "    case $before in",
        *(f"    {' | '.join(option.names)}) {bash_value(tool, option)} ;;" for option in valued),
        *(f"    {key}) offer=() list={kind} ;;" for key, kind in tool.key_lists.items()),
        "    *)",
        "        [[ $3 == = || ${COMP_WORDS[COMP_CWORD]} == = ]] && return",
        '        [[ $word == -* ]] && offer=(-W "$flags")',
        "        ;;",
        "    esac",
        *(from_list if tool.lists else []),
        "    ((${#offer[@]})) || return 0",
        '    while IFS= read -r match; do COMPREPLY+=("$match"); done < <(compgen "${offer[@]}" -- "$word")',
        "    [[ ${offer[*]} == *-[df] ]] && compopt -o filenames 2>/dev/null",
        "    [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null",
        "    return 0",
        "}",
        f"complete -F {tool.function} {tool.name}",
    ]


def zsh_specs(tool: Tool, option: Option) -> list[str]:
    about = re.sub(r"([][:\\])", r"\\\1", option.about)
    action = f"({' '.join(option.choices)})" if option.choices else ""
    action = f"{{{tool.function}_add {option.listed}}}" if option.listed else action
    action = {"folder": "_path_files -/", "file": "_files", "": action or " "}[option.takes]
    value = f":{option.value.lower()}:{action}" if option.value else ""
    count = "*" if "(repeatable)" in option.about else f"({' '.join(option.names)})"
    return [
        shlex.quote(f"{count}{name}{('=' if name.startswith('--') else '+') if value else ''}[{about}]{value}")
        for name in option.names
    ]


def zsh(tool: Tool) -> list[str]:
    lines = [f"#compdef {tool.name}", NOTICE, *list_function(tool, "line_words", 1)]
    add = f"{tool.function}_add"
    if tool.lists:
        lines += [
            'local -a line_words=("${words[@]}")',
            f'{add}() {{ compadd -- ${{(f)"$({tool.function}_list $1)"}} }}',
        ]
    for key, kind in tool.key_lists.items():
        lines.append(f"compset -P '{key}=' && {{ {add} {kind}; return }}")
    lines.append("local -a specs=(")
    lines += [f"  {spec}" for option in tool.options if not option.verbs for spec in zsh_specs(tool, option)]
    lines.append(")")
    if not tool.verbs:
        action = f"{{{add} {tool.first_listed}}}" if tool.first_listed else "()"
        return [*lines, f"_arguments -S $specs '*:operand:{action}'"]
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
            lines.append(f"[[ $verb == (|{'|'.join(option.verbs)}) ]] && specs+=({' '.join(zsh_specs(tool, option))})")
    for verb in tool.verbs:
        if verb.keys:
            lines.append(
                f"[[ $verb == {verb.name} ]] && specs+=('*:argument:compadd -S \"\" -Q {' '.join(verb.keys)}')"
            )
        if tool.takes_files(verb):
            lines.append(f"[[ $verb == {verb.name} ]] && specs+=('*:file:_files')")
        if tool.listed(verb):
            lines.append(f"[[ $verb == {verb.name} ]] && specs+=('*:path:{{{add} {tool.listed(verb)}}}')")
    files = "; _files" if tool.takes_files(tool.verbs[0]) else ""
    files += f"; {add} {tool.first_listed}" if tool.first_listed else ""
    return [*lines, f"_arguments -S $specs '1:verb:{{_describe verb verbs{files}}}'"]


def fish_list_function(tool: Tool) -> list[str]:
    lines = [
        f"function _{tool.function}_list",
        "    set -l where",
        "    set -l before",
        "    for word in (commandline -opc)",
        '        if contains -- "$before" -w --workspace -c --config',
        "            set -a where $before (string replace -r -- '^~' $HOME $word)",
        "        else if string match -qr -- '^--(workspace|config)=' $word",
        "            set -a where $word",
        "        end",
        "        set before $word",
        "    end",
        "    switch $argv[1]",
    ]
    for kind, (run, cut) in tool.lists.items():
        lines += [f"        case {kind}", f"            command {run} $where 2>/dev/null | {cut}"]
    return [*lines, "    end", "end"] if tool.lists else []


def fish(tool: Tool) -> list[str]:
    complete = f"complete -c {tool.name}"
    lines = [NOTICE, f"{complete} -f", *fish_list_function(tool)]

    def offer(kind: str, prefix: str = "") -> str:
        return f" -a '{prefix}(_{tool.function}_list {kind})'"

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
    if tool.first_listed:
        lines.append(f"{complete}{when('none') if tool.verbs else ''}{offer(tool.first_listed)}")
    for key, kind in tool.key_lists.items():
        lines.append(f"""{complete} -n 'string match -q -- "{key}=*" (commandline -ct)'{offer(kind, f"{key}=")}""")
    for verb in tool.verbs:
        if tool.listed(verb):
            lines.append(f"{complete}{when(verb.name)}{offer(tool.listed(verb))}")
        lines.append(f"{complete}{when('none')} -a {verb.name} -d {shlex.quote(verb.about)}")
        if verb.keys:
            lines.append(f"{complete}{when(verb.name)} -a '{' '.join(verb.keys)}'")
        if tool.takes_files(verb):
            lines.append(f"{complete}{when('none', verb.name) if verb == tool.verbs[0] else when(verb.name)} -F")
    for option in tool.options:
        names = " ".join(f"-l {name[2:]}" if name.startswith("--") else f"-s {name[1:]}" for name in option.names)
        value = f" -x -a '{' '.join(option.choices)}'" if option.choices else " -x" if option.value else ""
        value = {"folder": " -x -a '(__fish_complete_directories)'", "file": " -r -F", "": value}[option.takes]
        value += offer(option.listed) if option.listed else ""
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
