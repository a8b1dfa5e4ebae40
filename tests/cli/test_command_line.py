"""What the command lines of all tools have in common."""

import re
import signal

import pytest

from harness import BIN, PROJECT, complaint

TOOLS = sorted(file.stem for file in (PROJECT / "tools").glob("reme*.cpp"))

# For each tool, the words of a call that stores nothing.
READING = dict.fromkeys(TOOLS, "") | {
    "reme": "search query=walrus",
    "reme-hook": "status",
    "reme-note": "list",
    "reme-search": "walrus",
    "reme-serve": "--stdio",
    "reme-traverse": "--all",
}


@pytest.mark.parametrize("tool", TOOLS)
def test_help_and_version_need_no_workspace_and_no_configuration(reme, tool):
    reme.write(reme.home / ".config/reme/config.yaml", "[broken")
    version = re.search(r" version: '(.*)'", (PROJECT / "meson.build").read_text())[1]
    assert reme.run(tool, "--version", "-w", "nowhere").stdout == f"{tool} {version}\n"
    assert reme.run(tool, "-h", "-w", "nowhere").stdout.startswith(f"Usage: {tool} ")


@pytest.mark.parametrize("tool", TOOLS)
def test_an_unknown_flag_is_named_and_nothing_is_done(reme, tool):
    result = reme.run(tool, "--frobnicate", expect=2)
    assert complaint(result).startswith(f"{tool}: unknown option --frobnicate;")
    assert (result.stdout, reme.snapshot()) == ("", {})


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--jsno", "unknown option --jsno; did you mean --json?"),
        ("--json -w", "--workspace: the value is missing; give DIR"),
        ("--config=", "--config: the name is empty"),
        ("--set timezone", "'timezone' is not of the form key=value"),
    ],
)
def test_every_tool_has_the_same_words_for_a_mistake(reme, tool, words, said):
    result = reme.run(tool, *READING[tool].split(), *words.split(), expect=2)
    assert (result.stdout, complaint(result)) == ("", f"{tool}: {said}")


@pytest.mark.parametrize("tool", sorted(set(TOOLS) - {"reme", "reme-search", "reme-serve", "reme-traverse"}))
def test_an_unknown_verb_is_refused_with_the_nearest(reme, tool):
    assert complaint(reme.run(tool, "bogus", expect=2)).startswith(f"{tool}: 'bogus' is not a verb")
    verb = re.search(r"Verbs:\n  (\w+)", reme.run(tool, "--help").stdout)[1]
    assert complaint(reme.run(tool, verb + "x", expect=2)).endswith(f"; did you mean {verb}?")


@pytest.mark.parametrize("tool", TOOLS)
def test_an_unknown_setting_draws_a_warning_if_it_is_typed(reme, tool):
    reme.write(reme.home / ".config/reme/config.yaml", "anchors: 1\n")
    flags = "--set=bogus.deep=1", "--set=timzone=UTC", "--set=enable_logo=false"
    result = reme.run(tool, *READING[tool].split(), *flags, expect=None)
    assert result.returncode in (0, 1)
    assert sorted(line for line in result.stderr.splitlines() if "setting" in line) == [
        f"{tool}: command line: bogus: is not a setting",
        f"{tool}: command line: timzone: is not a setting; did you mean timezone?",
    ]


@pytest.mark.parametrize(
    "command",
    [
        *(f"{tool} {words}" for tool, words in READING.items() if tool not in ("reme-hook", "reme-serve")),
        *("reme-dream apply", "reme-dream tag", "reme-memory flush", "reme-memory remember", "reme-study flush"),
    ],
)
def test_with_nothing_to_store_a_mistyped_workspace_is_refused(reme, command):
    tool, *words = command.split()
    result = reme.run(tool, *words, "-w", "typo", expect=2)
    assert complaint(result) == f"{tool}: the workspace {reme.cwd}/typo does not exist"
    assert list(reme.cwd.iterdir()) == []


@pytest.mark.parametrize("command", ["reme-note write a.md", "reme-resource add absent.md", "reme-study add"])
def test_no_workspace_is_made_for_input_that_is_missing(reme, command):
    complaint(reme.run(*command.split(), "-w", "new", expect=2))
    assert list(reme.cwd.iterdir()) == []


def test_a_word_that_names_a_note_or_a_folder_is_no_unknown_verb(reme):
    reme.write("lisp.md", "Parentheses.\n")
    assert reme.run("reme-note", "lisp").stdout == "Parentheses.\n"
    assert reme.run("reme-review", "digest", expect=1).stderr == ""


@pytest.mark.parametrize(
    "command",
    [
        *(f"reme-note {verb} typo.md" for verb in ("read", "stat", "meta", "delete", "edit --old=a --new=b")),
        "reme-note move typo.md b.md",
        "reme-traverse typo.md",
        "reme-traverse a.md --to typo.md",
    ],
)
def test_a_missing_note_is_named_in_one_way(reme, command):
    reme.write("a.md", "walrus\n")
    tool, *words = command.split()
    result = reme.run(tool, "--json", *words, expect=2)
    assert (result.stdout, complaint(result)) == ("", f"{tool}: there is no note at 'typo.md'")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("reme-search x --limit", "--limit"),
        ("reme-search x -n 0", "--limit: '0' is not a whole number"),
        ("reme-search x --min-score 1.5", "'1.5' is not a number from 0 to 1"),
        ("reme-search x --since 2026-02-30", "2026-02-30"),
        ("reme-search x --workspace=", "--workspace: the name is empty"),
        ("reme-search x --in notes,mail", "'mail' is not notes, resource or session"),
        ("reme-search x --color pink", "'pink' is not auto, always or never"),
        ("reme-search x --budget 0", "--budget: '0' is not a whole number"),
        ("reme-traverse x --all", "--all takes no path"),
        ("reme-model embed x", "there is no embedding model"),
        ("reme-traverse x --direction up", "'up' is not a direction"),
        ("reme-traverse x --format png", "'png' is not a format"),
        ("reme-memory flush --queue", "--queue: goes with add, not with flush"),
        ("reme-index rebuild now", "'now' is not expected"),
        ("reme-note wirte a.md --content x", "not with read; did you mean write?"),
        ("reme-serve --port x", "--port: 'x' is not a whole number"),
        ("reme-resource watch --interval x", "--interval: 'x' is not a number"),
    ],
)
def test_bad_usage_gets_one_line_and_exit_2(reme, command, said):
    assert said in complaint(reme.run(*command.split(), expect=2))


def test_flags_go_before_or_after_the_verb(reme):
    reme.write("a.md", "one\ntwo\n")
    for words in ["--start-line 2 read a.md", "read --start-line=2 a.md", "read a.md --start-line 2"]:
        assert reme.run("reme-note", *words.split()).stdout == "two\n"


@pytest.mark.parametrize("name", ["[a, b]", "[]", "a,b", "'quoted'", "a=b", "two  spaces", "-1", "++", "%%"])
def test_an_operand_arrives_verbatim(reme, name):
    reme.write(name, "found\n")
    assert reme.json("reme-note", "read", name)[0]["path"] == name


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("reme-proactive snooze topic --until x", "--until: 'x' is not a day ahead"),
        ("reme-study graph --format x", "--format: 'x' is not table, json, dot or mermaid"),
        ("reme-hook install claude --model x", "--model: 'x' is not none, host or configured"),
    ],
)
def test_a_bad_value_is_named_with_its_flag(reme, command, said):
    assert said in complaint(reme.run(*command.split(), expect=2))


def test_the_value_of_a_flag_arrives_verbatim(reme):
    reme.write("[a, b]/note.md", "walrus\n")
    reme.write("a/note.md", "walrus\n")
    assert reme.run("reme-search", "-l", "--under", "[a, b]", "walrus").stdout == "[a, b]/note.md\n"


def test_after_two_dashes_nothing_is_a_flag_or_a_verb(reme):
    reme.write("--json", "dashes\n")
    reme.write("read", "verb\n")
    assert reme.run("reme-note", "--", "read", "--json").stdout == "verb\ndashes\n"


def test_quiet_silences_reports_and_warnings_but_not_results(reme):
    reme.write("a.md", "---\nname: [broken\n---\nwalrus\n")
    result = reme.run("reme-index", "-q")
    assert (result.stdout, result.stderr) == ("", "")
    assert reme.run("reme-search", "-ql", "walrus").stdout == "a.md\n"


def test_verbose_speaks_on_stderr_alone(reme):
    reme.write("a.md", "walrus\n")
    result = reme.run("reme-search", "-vl", "walrus")
    assert result.stdout == "a.md\n"
    assert f"the workspace is {reme.root}" in result.stderr


def test_a_closed_pipe_ends_a_tool_quietly(reme):
    reme.write("long.md", "a line\n" * 200_000)
    with reme.start("reme-note", "long.md") as process:
        assert process.stdout.readline() == b"a line\n"
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() in (0, -signal.SIGPIPE)


def test_output_that_cannot_be_written_is_an_error(reme):
    reme.write("a.md", "one\n")
    assert "No space left" in complaint(reme.run("/bin/sh", "-c", "reme-note a.md > /dev/full", expect=2))


@pytest.mark.parametrize("tool", ["reme-index", "reme-search", "reme-traverse"])
def test_a_fast_tool_links_neither_libcurl_nor_libgit2(tool):
    calls = {b"curl_easy_init", b"git_libgit2_init"}
    assert {call for call in calls if call in (BIN / "reme-dream").read_bytes()} == calls
    assert {call for call in calls if call in (BIN / tool).read_bytes()} == set()
