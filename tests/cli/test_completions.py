"""The completions are those that --help gives, and real shells complete with them."""

import os
import pty
import select
import shlex
import subprocess
import sys

import pytest

from harness import BIN, PROJECT, TIMEOUT

COMPLETIONS = PROJECT / "completions"

# What is typed before the tab key, and what the last word then is.
CASES = {
    "reme-index reb": "rebuild",
    "reme-index -w status reb": "rebuild",
    "reme-index --workspace=status reb": "rebuild",
    "reme-index wat": "watch",
    "reme-model em": "embed",
    "reme-search --color al": "always",
    "reme-search --in se": "session",
    "reme-search --no-r": "--no-refresh",
    "reme-search --workspace fo": "folder",
    "reme-search -w fi": "fi",
    "reme-search --config fi": "file.yaml",
    "reme-search fi": "fi",
    "reme-search --tag fi": "fi",
    "reme-traverse --direction o": "out",
    "reme-traverse --direction=b": "--direction=both",
    "reme-traverse -f m": "mermaid",
    "reme-memory add --que": "--queue",
    "reme-memory --que": "--queue",
    "reme-memory flush --que": "--que",
    "reme-memory add fi": "file.yaml",
    "reme-memory status fi": "fi",
    "reme-dream apply fi": "file.yaml",
    "reme-dream apply --rev": "--review",
    "reme-dream extract --rev": "--rev",
    "reme-dream --engine ex": "extractive",
    "reme-note re": "read",
    "reme auto_d": "auto_dream",
    "reme search qu": "query=",
    "reme search query=x li": "limit=",
    "reme read qu": "qu",
    "reme study_w": "study_weekly",
    "reme read path=wiki/s": "path=wiki/staging.md",
    "reme search tags=op": "tags=ops",
    "reme-note wiki/s": "wiki/staging.md",
    "reme-note edit wiki/t": "wiki/two $(words).md",
    "reme-note list wi": "wiki",
    "reme-note read fi": "fi",
    "reme-note -w folder read el": "elsewhere.md",
    "reme-note --workspace=folder read el": "elsewhere.md",
    "reme-note -w nowhere read wi": "wi",
    "reme-review why wiki/s": "wiki/staging.md",
    "reme-review accept wi": "wi",
    "reme-traverse wiki/s": "wiki/staging.md",
    "reme-traverse --to wiki/s": "wiki/staging.md",
    "reme-search --tag op": "ops",
    "reme-search --under wi": "wiki",
    "reme-memory import fi": "file.yaml",
    "reme-resource add fi": "file.yaml",
    "reme-study add fi": "file.yaml",
    "reme-study graph --format m": "mermaid",
    "reme-proactive sn": "snooze",
    "reme-hook install --model h": "host",
    "reme-serve --for cl": "claude",
}
TOOLS = sorted({line.split()[0] for line in CASES})


def contents(folder):
    return {str(file.relative_to(folder)): file.read_text() for file in folder.glob("*/*")}


@pytest.fixture
def place(reme):
    reme.write(reme.cwd / "folder/elsewhere.md", "")
    reme.write("wiki/staging.md", "---\ntags: [ops]\n---\nPort 8080.\n")
    reme.write("wiki/two $(words).md", "")
    (reme.cwd / "file.yaml").touch()
    return {"cwd": reme.cwd, "env": reme.env | {"TERM": "dumb"}}


def type_into(shell, setup, place):
    """Types each case and a tab at a terminal. The tools are functions there, which record their last argument."""
    record = place["cwd"].parent / "typed"
    stubs = [f'{tool}() {{ printf "%s\\n" "${{@: -1}}" >> {shlex.quote(str(record))}; }}' for tool in TOOLS]
    (place["cwd"] / ".setup").write_text("\n".join([*setup, *stubs, "PS1='ready> '\n"]))
    keyboard, terminal = pty.openpty()
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen(shell, **streams, start_new_session=True, **place) as process:
        try:
            for count, keys in enumerate([". ./.setup", *(f"{line}\t" for line in CASES)]):
                os.write(keyboard, f"{keys}\n".encode())
                shown = b""
                while not shown.rpartition(b"\n")[2].count(b"ready> ") or len(recorded(record)) < count:
                    assert select.select([keyboard], [], [], TIMEOUT)[0], shown
                    shown += os.read(keyboard, 4096)
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)
    return dict(zip(CASES, recorded(record), strict=True))


def recorded(file):
    return [word.rstrip("/") for word in file.read_text().splitlines()] if file.exists() else []


def test_the_committed_completions_are_the_generated_ones(tmp_path):
    subprocess.run([sys.executable, "-B", PROJECT / "build-aux/completions.py", BIN, tmp_path], check=True)
    assert contents(COMPLETIONS) == contents(tmp_path), f"run: build-aux/completions.py {BIN} completions"


def test_bash_completes_verbs_flags_and_values(place):
    setup = [f". {shlex.quote(str(COMPLETIONS / 'bash' / tool))}" for tool in TOOLS]
    assert type_into(["bash", "--norc", "--noprofile", "-i"], setup, place) == CASES


def test_zsh_completes_verbs_flags_and_values(place):
    setup = [f"fpath=({shlex.quote(str(COMPLETIONS / 'zsh'))} $fpath)", "autoload -U compinit", "compinit -u -D"]
    assert type_into(["zsh", "-f", "-i"], setup, place) == CASES


def test_fish_completes_verbs_flags_and_values(place):
    script = [f"source {shlex.quote(str(COMPLETIONS / 'fish' / tool))}.fish" for tool in TOOLS]
    script += [f"echo (complete -C '{line}' | string split -f1 \\t | string join '|')" for line in CASES]
    result = subprocess.run(["fish", "--no-config", "-c", "\n".join(script)], capture_output=True, text=True, **place)
    found = {}
    for line, offers in zip(CASES, result.stdout.splitlines(), strict=True):
        typed = line.split()[-1]
        found[line] = " ".join(offer.rstrip("/") for offer in offers.split("|") if offer.startswith(typed)) or typed
    assert (found, result.stderr) == (CASES, "")
