"""The configuration loader. A setting shows in the folder that a daily note is written to."""

import pytest

from harness import complaint


def note_path(reme, *flags, **options):
    (record,) = reme.json("reme-memory", "remember", f"Statement {len(reme.files('**/*.md'))}.", *flags, **options)
    return record["path"].removesuffix("/remembered.md")


def daily(reme, *flags, **options):
    return note_path(reme, *flags, **options).split("/")[0]


def refusal(reme, *flags):
    return complaint(reme.run("reme-index", *flags, expect=2))


def test_a_chosen_file_replaces_the_users_and_an_override_beats_both(reme):
    assert note_path(reme) == "daily/2026-03-02"
    reme.write(reme.home / ".config/reme/config.yaml", "daily_dir: own\ntimezone: Pacific/Auckland\n")
    reme.write(reme.cwd / "c.json", '{"daily_dir": "chosen"}')
    assert note_path(reme) == "own/2026-03-03"
    assert note_path(reme, "-c", "c.json") == "chosen/2026-03-02"
    assert note_path(reme, "--set", "daily_dir=first", "--set", "daily_dir=007") == "007/2026-03-03"
    assert daily(reme, "-c", "default") == "daily"


def test_xdg_config_home_moves_the_users_file(reme):
    reme.write(reme.home / "xdg/reme/config.yaml", "daily_dir: moved\n")
    assert daily(reme, env={"XDG_CONFIG_HOME": reme.home / "xdg"}) == "moved"


def test_no_configuration_is_read_from_a_workspace(reme):
    reme.write("config.yaml", "daily_dir: planted\n")
    assert daily(reme, cwd=reme.root) == "daily"


def test_a_file_beats_those_that_it_extends_which_are_found_beside_it(reme):
    reme.write(reme.home / "a.yml", "daily_dir: a\ntimezone: UTC\n")
    reme.write(reme.home / "b.json", '{"daily_dir": "b", "timezone": "Pacific/Auckland"}')
    file = reme.write(reme.home / "c.yaml", "extends: [default, a.yml, b.json]\ndaily_dir: c\n")
    assert note_path(reme, "-c", file) == "c/2026-03-03"


def test_an_override_keeps_its_siblings(reme, model):
    reme.run("reme-memory", "--set", "components.as_llm.default.model=other", stdin=[{"role": "user", "content": "Hi"}])
    assert [request.body["model"] for request in model.requests] == ["other"]


@pytest.mark.parametrize(("value", "folder"), [(None, "x-fallback"), ("", "x-fallback"), ("010", "x-010")])
def test_a_variable_is_expanded_or_its_fallback_is(reme, value, folder):
    reme.write(reme.cwd / "c.yaml", "daily_dir: x-${DAILY:-fallback}\n")
    assert daily(reme, "-c", "c.yaml", env={"DAILY": value}) == folder


def test_an_overridden_setting_needs_no_variable(reme):
    reme.write(reme.cwd / "c.yaml", "daily_dir: ${DAILY}\n")
    assert daily(reme, "-c", "c.yaml", "--set", "daily_dir=given") == "given"


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("c.yaml", "language: en\ndaily_dir: ${DAILY}\n", "c.yaml:2: daily_dir: ${DAILY} is not set"),
        ("c.yaml", "language: en\nlinks:\n  resolve: fuzzy\n", "c.yaml:3: links.resolve: must be path or name"),
        ("c.yaml", "\nsession_dir: ../out\n", "c.yaml:2: session_dir: must name a folder inside the workspace"),
        ("c.yaml", "digest_dir: daily/digest\n", "c.yaml:1: digest_dir: daily/digest overlaps"),
        ("c.yaml", "daily_dir: [a, b]\n", "c.yaml:1: daily_dir: must be text"),
        ("c.yaml", "\ntimezone: Mars/Olympus\n", "c.yaml:2: timezone:"),
        ("c.yaml", "language: en\ndaily_dir: a: b\n", "c.yaml:2: not valid YAML"),
        ("c.json", '{\n"language": "en",\n}', "c.json:3: not valid JSON"),
        ("c.yaml", "- a list\n", "c.yaml: a configuration is a map"),
        ("c.yaml", "extends: c.yaml\n", "c.yaml: extends itself"),
        ("c.yaml", "extends: gone.yaml\n", "c.yaml: extends: the configuration file gone.yaml does not exist"),
    ],
)
def test_an_error_names_the_file_and_the_place(reme, name, text, said):
    reme.write(reme.cwd / name, text)
    assert said in refusal(reme, "-c", name)


def test_an_error_on_the_command_line_is_not_blamed_on_a_file(reme):
    assert "command line: links.resolve:" in refusal(reme, "--set", "links.resolve=fuzzy")
    assert "not of the form key=value" in refusal(reme, "--set", "links.resolve")
    assert "no configuration is named 'nameless'" in refusal(reme, "-c", "nameless")
