"""Plugins: folders with a plugin.yaml, whose steps are programs with JSON on stdio."""

import json
import sys

import pytest

from changes import STAGING
from harness import complaint
from notes import assert_sound

MANIFEST = """\
version: 1.2.0
description: Answers with what it was sent
steps:
  echo_step: step.py
application_defaults:
  language: fr
  jobs:
    echo:
      parameters:
        type: object
        properties:
          text: {type: string}
      steps:
        - {backend: echo_step, colour: blue}
"""
ECHO = "print(json.dumps({'answer': request}))"


def install(reme, name="echo", manifest=MANIFEST, code=ECHO, folder=".config/reme/plugins"):
    """`code` is Python that finds what the step was sent in `request`."""
    folder = reme.home / folder / name
    reme.write(folder / "plugin.yaml", manifest)
    script = f"#!{sys.executable} -S\nimport json, os, sys, time\nrequest = json.load(sys.stdin)\n{code}\n"
    reme.write(folder / "step.py", script).chmod(0o755)
    return folder


def configure(reme, text="plugins: [echo]\n"):
    return reme.write(reme.home / ".config/reme/config.yaml", text)


def answer(reme, *words, **options):
    return reme.json("reme", *words, **options)[0]["answer"]


def test_a_plugin_brings_its_jobs_only_once_it_is_enabled(reme):
    install(reme)
    assert "no job 'echo'" in complaint(reme.run("reme", "echo", expect=2))
    assert answer(reme, "echo", "text=钴 007", 'plugins=["echo"]') == {
        "step": "echo_step",
        "settings": {"colour": "blue"},
        "data": {"text": "钴 007"},
        "answer": "",
        "workspace": str(reme.root),
    }


def test_its_defaults_lose_to_the_file_which_loses_to_the_command_line(reme):
    install(reme)
    configure(reme)
    assert answer(reme, "app_config")["language"] == "fr"
    configure(reme, "plugins: [echo]\nlanguage: de\njobs: {echo: {text: preset}}\n")
    assert answer(reme, "app_config")["language"] == "de"
    assert answer(reme, "app_config", "language=zh")["language"] == "zh"
    assert answer(reme, "echo")["data"] == {"text": "preset"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_manifest_saved_on_windows_works_and_keeps_its_line_numbers(reme, encoding):
    def saved(text):
        return (("\ufeff" if encoding == "utf-16-be" else "") + text.replace("\n", "\r\n")).encode(encoding)

    install(reme, manifest=saved(MANIFEST))
    reme.run("reme", "plugins", "validate", "echo")
    assert answer(reme, "echo", "text=hi", "plugins=echo")["settings"] == {"colour": "blue"}
    install(reme, manifest=saved(MANIFEST.replace("step.py", "./gone.py")))
    assert "plugin.yaml:4: steps.echo_step" in complaint(reme.run("reme", "plugins", "validate", "echo", expect=2))


def test_plugins_are_looked_for_in_order(reme):
    for folder in (".local/share/reme/plugins", ".config/reme/plugins", "more"):
        path = install(reme, folder=folder)
        [record] = reme.json("reme", "plugins", "list", env={"REME_PLUGIN_PATH": reme.home / "more"})
        assert record["path"] == str(path)


def test_a_relative_path_is_from_the_configuration_that_names_it(reme):
    install(reme, folder="my setup")
    file = reme.write(reme.home / "my setup/app.yaml", "plugins: [./echo]\n")
    assert answer(reme, "echo", f"config={file}")["step"] == "echo_step"


def test_a_dotenv_found_in_a_project_cannot_enable_a_plugin(reme):
    install(reme)
    install(reme, "plain", "version: 1\n")
    configure(reme, 'plugins: ["${EXTRA:-plain}"]\n')
    reme.write(reme.cwd / ".env", "EXTRA=echo\n")
    reme.run("reme", "trust")
    reme.run("reme", "echo", expect=2)
    reme.run("reme", "echo", env={"EXTRA": "echo"})


def test_a_step_hands_data_to_the_next(reme):
    install(reme, code="print(json.dumps({'data': {'a': 2, 'b': 5}, 'metadata': {'by': 'echo'}}))")
    configure(reme, "plugins: [echo]\njobs: {sum: {steps: [echo_step, add_step]}}\n")
    [response] = reme.json("reme", "sum")
    assert (response["answer"], response["metadata"]["by"]) == ("7", "echo")


def test_a_step_may_be_an_interpreter_and_a_script(reme):
    folder = install(reme, manifest=MANIFEST.replace("step.py", f"[{sys.executable}, -S, step.py]"))
    (folder / "step.py").chmod(0o644)
    assert answer(reme, "echo", "plugins=echo")["step"] == "echo_step"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("sys.exit('no such feed')", "status 1: no such feed"),
        ("print('hello')", "printed no JSON object: hello"),
        ("print('[]')", "printed no JSON object"),
        ("print(json.dumps({'data': 3}))", '"data" that is no object'),
        ("print(json.dumps({'success': False, 'answer': 'the feed is empty'}))", "the feed is empty"),
    ],
)
def test_a_step_that_fails_ends_the_job(reme, code, said):
    install(reme, code=code)
    configure(reme, "plugins: [echo]\njobs: {two: {steps: [echo_step, write_step]}}\n")
    assert said in complaint(reme.run("reme", "two", "path=daily/a.md", "content=x", expect=2))
    assert reme.files("daily/*") == []


def test_a_step_that_hangs_is_stopped(reme):
    install(reme, manifest=MANIFEST.replace("colour: blue", "timeout: 0.2"), code="time.sleep(600)")
    assert "did not end within 0.2 s" in complaint(reme.run("reme", "echo", "plugins=echo", expect=2))


@pytest.mark.parametrize("has_history", [True, False])
def test_what_a_step_writes_to_the_digest_is_committed(reme, request, has_history):
    if has_history:
        request.getfixturevalue("staging")
    (reme.root / STAGING).parent.mkdir(parents=True, exist_ok=True)
    install(reme, code=f"print('- More.', file=open(os.environ['REME_WORKSPACE'] + '/{STAGING}', 'a'))")
    reme.run("reme", "echo", "plugins=echo")
    assert (reme.root / ".git").exists()
    assert reme.git("show", f"HEAD:{STAGING}").endswith("- More.")
    assert_sound(reme)


def test_list_says_which_are_enabled_and_goes_on_past_a_broken_one(reme):
    assert reme.json("reme", "plugins", "list") == []
    install(reme)
    install(reme, "idle", "version: 1.10\n")
    install(reme, "broken", "steps: [\n")
    configure(reme)
    result = reme.run("reme", "plugins", "list", expect=2)
    rows = [line.split()[:3] for line in result.stdout.splitlines()]
    assert rows[-2:] == [["echo", "1.2.0", "yes"], ["idle", "1.10", "no"]]
    assert "broken/plugin.yaml" in complaint(result)


def test_show_gives_steps_and_jobs_but_no_secret(reme):
    install(reme, manifest=MANIFEST + "      app_secret: walnut\n")
    [record] = reme.json("reme", "plugins", "show", "echo")
    assert (record["steps"], record["jobs"], record["enabled"]) == (["echo_step"], ["echo"], False)
    assert "walnut" not in json.dumps(record) + reme.run("reme", "plugins", "show", "echo").stdout
    assert "did you mean echo?" in complaint(reme.run("reme", "plugins", "show", "ecko", expect=2))


def test_validate_takes_a_folder_or_its_manifest_and_runs_nothing(reme):
    folder = install(reme, folder="work", code="open('ran', 'w')")
    for name, cwd in [(folder, None), (folder / "plugin.yaml", None), ("echo", folder.parent), (".", folder)]:
        assert reme.json("reme", "plugins", "validate", name, cwd=cwd)[0]["valid"]
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "place", "said"),
    [
        ("application_defaults", "aplication_defaults", ":5:", "mean application_defaults?"),
        ("language: fr", "langauge: fr", ":6:", "mean language?"),
        ("language: fr", "timezone: Mars/Olympus", ":6:", "timezone"),
        ("language: fr", "plugins: [other]", ":6:", "cannot set"),
        ("backend: echo_step", "backend: ecko_step", "jobs.echo.steps", "mean echo_step?"),
        ("step.py", "package.module:EchoStep", ":4:", "Python class"),
        ("step.py", "plugin.yaml", ":4:", "chmod +x"),
        ("step.py", "[]", ":4:", "must be a program"),
    ],
)
def test_validate_names_the_place_of_a_mistake(reme, old, new, place, said):
    install(reme, manifest=MANIFEST.replace(old, new))
    line = complaint(reme.run("reme", "plugins", "validate", "echo", expect=2))
    assert "echo/plugin.yaml:" in line and place in line and said in line


def test_two_plugins_cannot_have_the_same_step(reme):
    install(reme)
    install(reme, "twin")
    configure(reme, "plugins: [echo, twin]\n")
    assert "echo and twin both have a step echo_step" in complaint(reme.run("reme", "version", expect=2))


def test_the_cookbook_names_only_the_plugins_that_it_still_lacks(reme):
    install(reme, "auto-fin")
    assert "lacks daily-paper, dingtalk;" in complaint(reme.run("reme", "app_config", "config=cookbook", expect=2))
    for name in ("daily-paper", "dingtalk"):
        install(reme, name, "version: 1\n")
    config = answer(reme, "app_config", "config=cookbook")
    assert config["components"]["as_embedding"]["default"]["model"] == "text-embedding-v4"
    assert config["components"]["as_llm"]["default"]["model"] == "qwen3.8-max"
    assert {"echo", "search"} <= config["jobs"].keys()


def test_a_step_need_not_read_what_it_is_sent(reme):
    folder = install(reme)
    reme.write(folder / "step.py", """#!/bin/sh\necho '{"answer": "done"}'\n""")
    assert answer(reme, "echo", "plugins=echo", "text=" + "x" * 100_000) == "done"


def test_the_doctor_finds_a_step_that_cannot_run(reme):
    (install(reme) / "step.py").chmod(0o644)
    configure(reme)
    assert "chmod +x" in reme.run("reme", "doctor", expect=2).stdout
    assert "step.py" in complaint(reme.run("reme", "echo", expect=2))
