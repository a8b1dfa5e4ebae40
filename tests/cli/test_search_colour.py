"""When reme-search colours its output, and what."""

import os
import pty
import re
import subprocess
from contextlib import suppress

import pytest

from harness import BIN, TIMEOUT


@pytest.fixture(autouse=True)
def note(reme):
    reme.write("a.md", "The Café deploys 毛利率 reports.\n")


def on_terminal(reme, *args, **variables):
    screen, terminal = pty.openpty()
    env = reme.env | {"TERM": "xterm"} | variables
    subprocess.run([BIN / "reme-search", *args], stdout=terminal, env=env, cwd=reme.cwd, timeout=TIMEOUT, check=True)
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as output, suppress(OSError):  # Linux ends a terminal's output with EIO
        while data := output.read(4096):
            shown += data
    return shown.decode().replace("\r\n", "\n")


def test_on_a_terminal_matches_are_coloured_as_the_note_spells_them(reme):
    query = "the cafe deploying 毛利率"
    shown = on_terminal(reme, query)
    assert "".join(re.findall("\033\\[1;31m(.*?)\033\\[0m", shown)) == "Cafédeploys毛利率"
    assert re.sub("\033\\[[0-9;]*m", "", shown) == reme.run("reme-search", query).stdout


@pytest.mark.parametrize(
    ("flags", "variables"),
    [(["--color=never"], {}), (["--json"], {}), (["-l"], {}), ([], {"NO_COLOR": "1"}), ([], {"TERM": "dumb"})],
)
def test_a_terminal_gets_no_colour_where_it_is_not_wanted(reme, flags, variables):
    assert "\033" not in on_terminal(reme, "cafe", *flags, **variables)


def test_a_pipe_gets_colour_only_on_request(reme):
    assert "\033" not in reme.run("reme-search", "cafe").stdout
    assert "\033[1;31mCafé" in reme.run("reme-search", "--color=always", "cafe").stdout


@pytest.mark.parametrize("flags", [[], ["--color=never"]])
def test_a_notes_own_escape_codes_do_not_reach_the_terminal(reme, flags):
    reme.write("b.md", "A pasted log: \033[2J walrus\n")
    assert "\033[2J" not in on_terminal(reme, "walrus", *flags)
