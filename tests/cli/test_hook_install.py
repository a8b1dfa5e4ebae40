"""`reme-hook install` and `uninstall`, on the settings files of both hosts."""

import json
import shlex
import shutil
import stat

import pytest
import tomllib

from harness import BIN, complaint

EVENTS = {"SessionStart", "UserPromptSubmit", "Stop", "SubagentStop", "PreCompact", "SessionEnd", "SubagentStart"}
HOOKS = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}
SERVERS = {"claude": ".claude.json", "codex": ".codex/config.toml"}
CHIME = {"hooks": [{"type": "command", "command": "chime --soft"}]}
OWN_HOOKS = {"theme": "夜", "hooks": {"Stop": [CHIME], "PreCompact": [], "PreToolUse": [{"matcher": "Bash"} | CHIME]}}
OWN_SERVERS = {
    "claude": json.dumps({"startups": 7, "mcpServers": {"maps": {"command": "maps"}}}, indent=2),
    "codex": '# mine\nmodel = "small"  # cheap\n\n[mcp_servers.maps]\ncommand = "maps"\n',
}
TRUST = '[hooks.state."hooks.json:stop:0:0"]\ntrusted_hash = "sha256:0123"\n'


@pytest.fixture(params=["claude", "codex"])
def host(request):
    return request.param


def put(reme, path, content):
    return reme.write(reme.home / path, content)


def load(reme, path):
    text = (reme.home / path).read_text("utf-8-sig")
    return tomllib.loads(text) if path.endswith(".toml") else json.loads(text)


def furnish(reme, host, recode=str):
    put(reme, HOOKS[host], recode(json.dumps(OWN_HOOKS, indent=2, ensure_ascii=False) + "\n"))
    put(reme, SERVERS[host], recode(OWN_SERVERS[host]))


def home_files(reme):
    return {str(file.relative_to(reme.home)): file.read_bytes() for file in reme.home.rglob("*") if file.is_file()}


def host_files(reme):
    """All but ReMe's own folder, whose settings and queue outlive an uninstall."""
    return {path: data for path, data in home_files(reme).items() if "/reme/" not in path}


def servers(reme, host):
    return load(reme, SERVERS[host])["mcpServers" if host == "claude" else "mcp_servers"]


def commands(reme, host, event):
    return [
        shlex.split(hook["command"]) for group in load(reme, HOOKS[host])["hooks"][event] for hook in group["hooks"]
    ]


def test_install_adds_hooks_server_and_skill(reme, host):
    said = reme.run("reme-hook", "install", host).stdout
    assert set(load(reme, HOOKS[host])["hooks"]) == EVENTS | ({"PostToolUseFailure"} if host == "claude" else set())
    assert all(commands(reme, host, event) == [[str(BIN / "reme-hook"), host]] for event in EVENTS)
    server = servers(reme, host)["reme"]
    assert [server["command"], *server["args"]] == [str(BIN / "reme-serve"), "--stdio", f"--for={host}"]
    assert "name: reme-memory" in (reme.home / f".{host}/skills/reme-memory/SKILL.md").read_text()
    assert load(reme, f".{host}/reme/config.json") == {"workspace": str(reme.root)}
    assert ("/hooks" in said) == (host == "codex")
    reme.run("reme-hook", "uninstall", host)
    assert host_files(reme) == {}


def test_default_workspace_is_in_home_and_not_the_current_folder(reme):
    (reme.cwd / ".reme").mkdir()
    reme.run("reme-hook", "install", "claude", env={"REME_WORKSPACE": None})
    assert load(reme, ".claude/reme/config.json")["workspace"] == str(reme.home / ".reme")
    reme.run("reme-hook", "uninstall", "claude", env={"REME_WORKSPACE": None})
    assert (reme.home / ".reme").is_dir()


@pytest.mark.parametrize(
    "recode",
    [str, lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n"), lambda text: text.replace("  ", "\t")],
    ids=["plain", "bom", "crlf", "tabs"],
)
def test_other_settings_are_kept_and_uninstall_is_exact(reme, host, recode):
    furnish(reme, host, recode)
    before = home_files(reme)
    reme.run("reme-hook", "install", host)
    assert load(reme, HOOKS[host])["theme"] == "夜"
    assert commands(reme, host, "Stop") == [["chime", "--soft"], [str(BIN / "reme-hook"), host]]
    assert list(servers(reme, host)) == ["maps", "reme"]
    installed = home_files(reme)
    assert "nothing to change" in reme.run("reme-hook", "install", host).stdout
    assert home_files(reme) == installed
    reme.run("reme-hook", "uninstall", host)
    assert host_files(reme) == before
    assert "nothing to change" in reme.run("reme-hook", "uninstall", host).stdout


@pytest.mark.parametrize(
    "value",
    [
        "[0.1, 1e-7, 1.0, 1766678400123]",
        r'["a\r\nb", "\u0000", "007", "null"]',
        r'"cut \ud83d"',
    ],
    ids=["numbers", "strings", "half an emoji"],
)
def test_values_in_the_state_of_claude_code_survive(reme, value):
    put(reme, ".claude.json", f'{{"kept": {value}}}')
    reme.run("reme-hook", "install", "claude")
    assert load(reme, ".claude.json")["kept"] == json.loads(value)


def test_dry_run_changes_nothing(reme, host):
    planned = reme.json("reme-hook", "install", host, "--dry-run", "-w", reme.home / "new")
    assert {change["what"] for change in planned} == {"the hooks", "the MCP server", "the skill", "the settings"}
    assert list(reme.home.iterdir()) == []
    assert reme.json("reme-hook", "install", host, "-w", reme.home / "new") == planned
    installed = home_files(reme)
    assert "would remove the hooks" in reme.run("reme-hook", "uninstall", host, "-n").stdout
    assert home_files(reme) == installed


@pytest.mark.parametrize(
    ("host", "path", "text"),
    [
        ("claude", HOOKS["claude"], '{"theme": "dark",'),
        ("claude", HOOKS["claude"], '{\n  // mine\n  "theme": "dark"\n}'),
        ("claude", HOOKS["claude"], "[]"),
        ("claude", HOOKS["claude"], '{"hooks": {"Stop": {}}}'),
        ("claude", SERVERS["claude"], "{} {}"),
        ("claude", SERVERS["claude"], '{"mcpServers": {"reme": {"url": "http://127.0.0.1:1/mcp"}}}'),
        ("claude", ".claude/reme/config.json", "{"),
        ("codex", HOOKS["codex"], '{"hooks": []}'),
        ("codex", SERVERS["codex"], "model = small"),
        ("codex", SERVERS["codex"], '[mcp_servers.reme]\ncommand = "other"\n'),
        ("codex", SERVERS["codex"], 'mcp_servers = {maps = {command = "maps"}}\n'),
    ],
)
def test_a_file_that_cannot_be_edited_stops_everything(reme, host, path, text):
    file = put(reme, path, text)
    assert str(file) in complaint(reme.run("reme-hook", "install", host, expect=2))
    assert home_files(reme) == {path: text.encode()}
    assert list(reme.root.iterdir()) == []


def test_uninstall_refuses_an_unparsable_file_too(reme, host):
    reme.run("reme-hook", "install", host)
    put(reme, SERVERS[host], "{ broken")
    before = home_files(reme)
    reme.run("reme-hook", "uninstall", host, expect=2)
    assert home_files(reme) == before


def test_links_and_permissions_are_kept(reme, host):
    furnish(reme, host)
    links = [reme.home / HOOKS[host], reme.home / SERVERS[host]]
    for link in links:
        link.chmod(0o600)
        link.symlink_to(link.rename(reme.cwd / link.name))
    for verb in ("install", "uninstall"):
        reme.run("reme-hook", verb, host)
        for link in links:
            assert link.is_symlink()
            assert stat.S_IMODE(link.stat().st_mode) == 0o600
            assert (str(BIN) in link.read_text()) == (verb == "install")


def test_a_moved_program_replaces_its_entries_where_they_stand(reme, host):
    reme.run("reme-hook", "install", host)
    settings = load(reme, HOOKS[host])
    settings["hooks"]["Stop"].append(CHIME)
    put(reme, HOOKS[host], json.dumps(settings))
    folder = reme.cwd / "Pat's own tools"
    folder.mkdir()
    program = shutil.copy(BIN / "reme-hook", folder)
    reme.run(program, "install", host, "-w", "my notes")
    assert commands(reme, host, "Stop") == [[program, host], ["chime", "--soft"]]
    assert servers(reme, host)["reme"]["command"] == str(folder / "reme-serve")
    assert load(reme, f".{host}/reme/config.json")["workspace"] == str(reme.cwd / "my notes")
    reme.run("reme-hook", "uninstall", host)
    assert host_files(reme).keys() == {HOOKS[host]}
    assert load(reme, HOOKS[host]) == {"hooks": {"Stop": [CHIME]}}


def test_the_folder_variable_of_the_host_is_followed(reme, host):
    folder = reme.cwd / "other profile"
    reme.run("reme-hook", "install", host, env={"CLAUDE_CONFIG_DIR" if host == "claude" else "CODEX_HOME": folder})
    assert (folder / SERVERS[host].split("/")[-1]).exists()
    assert home_files(reme) == {}


def test_an_edited_skill_is_left_alone(reme):
    reme.run("reme-hook", "install", "claude")
    skill = put(reme, ".claude/skills/reme-memory/SKILL.md", "My own words.\n")
    for verb in ("install", "uninstall"):
        assert "left alone" in reme.run("reme-hook", verb, "claude").stderr
        assert skill.read_text() == "My own words.\n"


def test_codex_trust_is_neither_given_nor_taken(reme):
    reme.run("reme-hook", "install", "codex")
    assert set(load(reme, SERVERS["codex"])) == {"mcp_servers"}
    # Codex adds its tables before a comment that ends the file.
    *lines, last = (reme.home / SERVERS["codex"]).read_text().splitlines(keepends=True)
    put(reme, SERVERS["codex"], "".join([*lines, "\n", TRUST, last]))
    reme.run("reme-hook", "install", "codex")
    assert load(reme, SERVERS["codex"])["hooks"] == tomllib.loads(TRUST)["hooks"]
    reme.run("reme-hook", "uninstall", "codex")
    assert load(reme, SERVERS["codex"]) == tomllib.loads(TRUST)


def test_codex_server_is_known_without_its_comments(reme):
    furnish(reme, "codex")
    reme.run("reme-hook", "install", "codex")
    lines = (reme.home / SERVERS["codex"]).read_text().splitlines(keepends=True)
    for verb, left in [("install", ["maps", "reme"]), ("uninstall", ["maps"])]:
        put(reme, SERVERS["codex"], "".join(line for line in lines if not line.startswith("#")))
        reme.run("reme-hook", verb, "codex")
        assert list(servers(reme, "codex")) == left


def test_model_and_workspace_stay_until_others_are_named(reme, host):
    config = f".{host}/reme/config.json"
    put(reme, config, '{"searchLimit": 3}')
    chosen = {"searchLimit": 3, "workspace": str(reme.home / "notes"), "model": "host"}
    assert "no model" not in reme.run("reme-hook", "install", host, "--model", "host", "-w", reme.home / "notes").stdout
    reme.run("reme-hook", "install", host)
    assert "none, host or configured" in complaint(reme.run("reme-hook", "install", host, "--model=big", expect=2))
    assert load(reme, config) == chosen
    assert "no model" in reme.run("reme-hook", "install", host, "--model", "none").stdout


@pytest.mark.parametrize("hosts", [[], ["emacs"], ["claude", "codex"]])
def test_one_known_host_must_be_named(reme, hosts):
    assert "claude or codex" in complaint(reme.run("reme-hook", "install", *hosts, expect=2))
    assert home_files(reme) == {}


def install_at_terminal(reme, typed):
    """Returns what the terminal showed. The embedding model is declined."""
    return reme.at_terminal("reme-hook", "install", "claude", typed=typed + "\x04")


@pytest.mark.parametrize(("typed", "chosen"), [("\n", "host"), ("what\nnone\n", "none")])
def test_a_terminal_is_asked_once_for_the_model_and_told_the_cost(reme, typed, chosen):
    reme.run("reme-hook", "install", "claude")
    assert "model" not in load(reme, ".claude/reme/config.json")
    assert "tokens" in install_at_terminal(reme, typed)
    assert "Model [host]" not in install_at_terminal(reme, "configured\n")
    assert load(reme, ".claude/reme/config.json")["model"] == chosen


def test_status_knows_when_the_host_has_all_hooks_switched_off(reme, host):
    file, text = (HOOKS, '{"disableAllHooks": true}') if host == "claude" else (SERVERS, "[features]\nhooks = false\n")
    put(reme, file[host], text)
    assert "runs no hook" in reme.run("reme-hook", "install", host).stderr
    assert "runs no hook" in reme.run("reme-hook", "status", host).stdout
