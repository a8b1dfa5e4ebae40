"""The plugin in plugins/reme gives a host what `reme-hook install` does."""

import json
import re

import pytest

from harness import BIN, PROJECT

PLUGIN = PROJECT / "plugins/reme"
SKILL = "skills/reme-memory/SKILL.md"
HOOK_FILES = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}
CLAUDE = {"CLAUDE_PLUGIN_ROOT": PLUGIN}
CODEX = CLAUDE | {"PLUGIN_ROOT": PLUGIN}


def load(file):
    return json.loads(file.read_text())


def handlers_in(file):
    """The one handler of each event."""
    return {event: handler for event, [group] in load(file)["hooks"].items() for handler in group["hooks"]}


def plugin_command():
    [command] = {handler["command"] for handler in handlers_in(PLUGIN / "hooks/hooks.json").values()}
    return command


@pytest.fixture
def bare_path(reme):
    """A folder for PATH that has a shell and no ReMe."""
    folder = reme.home / "bin"
    folder.mkdir()
    (folder / "sh").symlink_to("/bin/sh")
    return folder


def test_the_marketplace_lists_the_plugin_at_the_version_of_the_tools(reme):
    [entry] = load(PROJECT / ".claude-plugin/marketplace.json")["plugins"]
    manifest = load(PROJECT / entry["source"] / ".claude-plugin/plugin.json")
    assert (entry["name"], entry["description"]) == (manifest["name"], manifest["description"])
    assert manifest["version"] in reme.run("reme-hook", "--version").stdout.split()


def test_the_plugin_has_no_links_since_hosts_copy_it_out_of_the_repository():
    assert not [path for path in PLUGIN.rglob("*") if path.is_symlink()]


@pytest.mark.parametrize("host", HOOK_FILES)
def test_hooks_and_skill_are_those_that_install_writes(reme, host):
    reme.run("reme-hook", "install", host)
    installed = handlers_in(reme.home / HOOK_FILES[host])
    expected = {event: handler | {"command": plugin_command()} for event, handler in installed.items()}
    offered = handlers_in(PLUGIN / "hooks/hooks.json")
    if host == "codex":  # which passes over an event that it does not have
        del offered["PostToolUseFailure"]
    assert offered == expected
    assert (PLUGIN / SKILL).read_text() == (reme.home / f".{host}" / SKILL).read_text(), (
        f"copy libcommon/hosts/assets/SKILL.md to plugins/reme/{SKILL}"
    )


def test_the_server_is_the_one_that_install_writes(reme):
    reme.run("reme-hook", "install", "codex")
    table = (reme.home / ".codex/config.toml").read_text()
    installed = {key: json.loads(value) for key, value in re.findall(r"(?m)^(\w+) = (.*)", table)}
    server = load(PLUGIN / ".mcp.json")["mcpServers"]["reme"]
    assert (server["command"], server["args"]) == ("reme-serve", ["--stdio", "--for=auto"])
    assert set(server.pop("env_vars")) == set(installed.pop("env_vars"))
    assert installed == server | {"command": str(BIN / "reme-serve"), "args": ["--stdio", "--for=codex"]}


@pytest.mark.parametrize(
    ("variables", "host"), [(CLAUDE, "claude"), (CODEX, "codex"), (CLAUDE | {"PLUGIN_ROOT": "/opt/vim"}, "claude")]
)
def test_a_hook_hands_the_event_to_the_right_host(reme, bare_path, variables, host):
    reme.write(bare_path / "reme-hook", '#!/bin/sh\nread -r event; echo "$* $event"\n').chmod(0o755)
    result = reme.run("/bin/sh", "-c", plugin_command(), stdin="{}\n", env=variables | {"PATH": bare_path})
    assert result.stdout == f"{host} {{}}\n"


@pytest.mark.parametrize("variables", [CLAUDE, CODEX])
def test_a_hook_is_silent_without_the_tools(reme, bare_path, variables):
    result = reme.run("/bin/sh", "-c", plugin_command(), stdin="{}\n", env=variables | {"PATH": bare_path})
    assert (result.stdout, result.stderr) == ("", "")
