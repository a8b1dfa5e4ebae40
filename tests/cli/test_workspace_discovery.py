"""Which workspace a tool uses."""

import stat

import pytest

from harness import complaint


@pytest.fixture(autouse=True)
def unnamed(reme):
    del reme.env["REME_WORKSPACE"]


def found(reme, *args, **options):
    return reme.json("reme-index", "status", *args, **options)[0]["workspace"]


def test_each_way_to_name_a_workspace_beats_the_one_before(reme):
    deep = reme.cwd / "project/src"
    deep.mkdir(parents=True)
    for folder in (reme.home / ".reme", reme.cwd / ".reme", deep.parent / ".reme"):
        folder.mkdir()
        assert found(reme, cwd=deep) == str(folder)

    for name in ("configured", "variable", "flag"):
        (reme.home / name).mkdir()
    reme.write(reme.home / ".config/reme/config.yaml", "workspace_dir: ~/configured\n")
    assert found(reme, cwd=deep) == str(reme.home / "configured")
    reme.env["REME_WORKSPACE"] = reme.home / "variable"
    assert found(reme, cwd=deep) == str(reme.home / "variable")
    assert found(reme, "-w", "../../../home/flag", cwd=deep) == str(reme.home / "flag")


@pytest.mark.parametrize("tool", ["reme-search", "reme-traverse", "reme-note"])
def test_with_none_a_reading_tool_says_how_to_make_one(reme, tool):
    assert "reme init" in complaint(reme.run(tool, "x", expect=2))
    assert list(reme.cwd.iterdir()) == []


def test_with_none_a_writing_tool_makes_a_private_one_and_says_so(reme):
    result = reme.run("reme-memory", "remember", "Staging listens on port 8080.")
    assert result.stderr == f"reme-memory: made the workspace {reme.cwd}/.reme\n"
    assert stat.S_IMODE((reme.cwd / ".reme").stat().st_mode) == 0o700


def test_a_named_workspace_must_be_a_folder_that_exists(reme):
    (reme.cwd / "file").touch()
    assert complaint(reme.run("reme-search", "-w", "typo", "x", expect=2)).endswith("typo does not exist")
    assert complaint(reme.run("reme-search", "-w", "file", "x", expect=2)).endswith("file is not a folder")


def test_a_mistyped_name_starts_no_workspace_in_silence(reme):
    result = reme.run("reme-memory", "-q", "-w", reme.home / ".rmee", "remember", "The boiler is in the cellar.")
    assert f"made the workspace {reme.home}/.rmee" in result.stderr


def test_what_is_stored_is_private_in_a_folder_that_was_there_before(reme):
    folder = reme.home / "vault"
    folder.mkdir(0o755)
    for command in (["reme-memory", "remember", "The boiler is in the cellar."], ["reme-dream"], ["reme-index"]):
        reme.run(*command, "-w", folder)
    assert {".git", "daily", "digest", "metadata", "session"} <= {path.name for path in folder.iterdir()}
    assert [path for path in folder.iterdir() if path.stat().st_mode & 0o077] == []
