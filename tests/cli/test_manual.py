"""The manual pages agree with the tools."""

import json
import re
import shlex

import pytest

from harness import BIN, PROJECT

MAN = PROJECT / "man"
TOOLS = sorted(file.stem for file in (PROJECT / "tools").glob("reme*.cpp"))


def flags_in_help(text):
    return {name for names in re.findall(r"^ +((?:-\w, )?--[\w-]+)", text, re.M) for name in names.split(", ")}


def items_of(page):
    return "\n".join(re.findall(r"^\.It .*", (MAN / page).read_text(), re.M))


def flags_in_page(page):
    return {"-" + name for name in re.findall(r"\bFl (\S+)", items_of(page))}


def example_commands(page):
    text = (MAN / page).read_text().partition(".Sh EXAMPLES")[2].replace(".Dl $", "$").replace("\\e", "\\")
    return re.findall(r"^\$ (.*(?:\n .*)*)", text, re.M)


@pytest.mark.parametrize("tool", TOOLS)
def test_a_page_and_the_overview_describe_exactly_the_flags_of_the_help(reme, tool):
    assert flags_in_page(f"{tool}.1") | flags_in_page("reme.7") == flags_in_help(reme.run(tool, "--help").stdout)


@pytest.mark.parametrize("tool", TOOLS)
def test_every_verb_job_key_and_choice_of_the_help_is_in_the_page(reme, tool):
    text = reme.run(tool, "--help").stdout
    verbs = set(re.findall(r"^  ([a-z_]+)  ", text, re.M))
    keys = set(re.findall(r"([a-z_]+)=", text))
    choices = {choice for found in re.findall(r"[a-z]+(?:\|[a-z]+)+", text) for choice in found.split("|")}
    assert verbs <= set(items_of(f"{tool}.1").split())
    assert keys | choices <= set(" ".join(re.findall(r"\bCm (.*)", (MAN / f"{tool}.1").read_text())).split())


def test_the_page_of_the_hooks_gives_every_setting_with_its_default():
    schemas = json.loads((PROJECT / "libcommon/hosts/assets/settings.json").read_text())
    shown = {name: str(schema["default"] or "empty").lower() for name, schema in schemas.items()}
    assert dict(re.findall(r"^\.It Ic (\w+) Bq (.*)", items_of("reme-hook.1"), re.M)) == shown


def test_every_page_is_installed():
    listed = re.findall(r"'(.*)'", (MAN / "meson.build").read_text())
    assert sorted(listed) == sorted(page.name for page in MAN.glob("*.[157]"))


@pytest.mark.parametrize("page", ["reme.7", *(f"{tool}.1" for tool in TOOLS)])
def test_the_examples_of_a_page_run(reme, page, request):
    if page == "reme-model.1":
        request.getfixturevalue("embedder")
    del reme.env["REME_WORKSPACE"]
    reme.env["REME_NOW"] = "2026-03-10T12:00:00Z"
    (reme.home / ".gitconfig").write_text("[user]\nname = Pat\nemail = pat@example.org\n")
    if page not in {"reme.7", "reme.1"}:
        reme.run("reme-memory", "remember", "--date", "2026-03-02", "Staging listens on port 8080.")
        reme.run("reme-dream")
    commands = example_commands(page)
    assert commands
    script = "\n".join([f"PATH={shlex.quote(str(BIN))}:$PATH", *commands])
    assert reme.run("/usr/bin/env", "bash", "-e", "-o", "pipefail", "-c", script).stdout


def test_the_example_job_and_plugin_run(reme):
    examples = (MAN / "reme-jobs.5").read_text().partition(".Sh EXAMPLES")[2].replace("\\e", "\\")
    jobs, plugin, _ = re.findall(r"\.Bd.*?\n(.*?)\.Ed", examples, re.S)
    reme.write(reme.home / ".config/reme/config.yaml", jobs)
    reme.write(reme.home / ".config/reme/plugins/words/plugin.yaml", plugin)
    reme.write("digest/wiki/staging.md", "Staging listens on port 8080.\n")
    assert "8080" in reme.run("reme", "recall", "topic=staging").stdout
    validated, counted = (reme.run("/bin/sh", "-c", line).stdout for line in example_commands("reme-jobs.5"))
    assert validated
    assert re.search(r"\b5\b", counted)


def test_the_overview_names_every_tool():
    assert sorted(re.findall(r"^\.It Xr (\S+) 1$", items_of("reme.7"), re.M)) == TOOLS


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("note_bytes", "A note"),
        ("source_bytes", "A note, to be dreamt or read for the agenda"),
        ("marks", "Marks in a note, to be read as Markdown"),
        ("result_rows", "Rows in a CSV file of results"),
        ("dialog_bytes", "A dialog, to be indexed"),
        ("message_bytes", "A message"),
        ("query_bytes", "A query"),
        ("input_file_bytes", "A file of messages, changes or results"),
        ("record_bytes", "A conversation of an export, or a transcript's line"),
        ("whole_file_bytes", "Any other file that is read whole"),
        ("values", "Values in JSON or YAML"),
    ],
)
def test_the_table_of_limits_has_the_figures_of_the_code(name, row):
    figure = re.search(rf"max_{name} = (.*?);", (PROJECT / "libcommon/base/limits.hpp").read_text())[1]
    shown = figure.replace("<< 20", "MiB").replace("'", ",")
    assert f".It {row} Ta {shown}" in items_of("reme.7").splitlines()


def test_the_example_of_vectors_switches_them_on(reme, embedder):
    example = re.findall(r"\.Bd.*?\n(.*?)\.Ed", (MAN / "reme-config.5").read_text(), re.S)[-1]
    local, count = re.subn(r"http://127\.0\.0\.1:\d+/v1", embedder.url, example)
    assert count == 1
    reme.write(reme.home / ".config/reme/config.yaml", local)
    reme.write("a.md", "walrus\n")
    assert reme.json("reme-index")[0]["vectors"] == 1


def test_the_example_configuration_loads(reme):
    example = (MAN / "reme-config.5").read_text().partition(".Sh EXAMPLES")[2]
    reme.write(reme.home / ".config/reme/config.yaml", re.search(r"\.Bd.*?\n(.*?)\.Ed", example, re.S)[1])
    assert reme.json("reme", "init", env={"REME_WORKSPACE": None}) == [{"workspace": str(reme.home / "vault")}]
