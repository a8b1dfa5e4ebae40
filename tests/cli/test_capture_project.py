"""Which project a daily note belongs to. No remote is ever contacted."""

import pytest

from notes import capture, field, user

pytestmark = pytest.mark.usefixtures("model")


def project_from(reme, folder, *flags):
    [note] = capture(reme, [user("Staging is up.")], *flags, session=folder.name, cwd=folder)
    return field(reme.read(note["path"]), "project")


@pytest.fixture
def checkout(reme):
    folder = reme.cwd / "ferrybook"
    reme.git("init", folder)
    reme.git("commit", "--allow-empty", "-m", "Start", cwd=folder)
    return folder


@pytest.mark.parametrize(
    "url",
    [
        "git@git.example:boats/ferrybook.git",
        "ssh://git@git.example:2222/boats/ferrybook.git",
        "https://git.example/boats/ferrybook",
        "https://pat:made-up-password@Git.Example/boats/ferrybook.git/",
    ],
)
def test_ssh_and_https_remotes_name_the_same_project(reme, checkout, url):
    reme.git("remote", "add", "fork", "https://git.example/pat/fork.git", cwd=checkout)
    reme.git("remote", "add", "origin", url, cwd=checkout)
    (checkout / "src").mkdir()
    assert project_from(reme, checkout / "src") == "git.example/boats/ferrybook"


def test_worktrees_of_a_repository_with_no_remote_share_a_project(reme, checkout):
    reme.git("worktree", "add", reme.cwd / "hotfix", cwd=checkout)
    assert project_from(reme, reme.cwd / "hotfix") == project_from(reme, checkout) == str(checkout / ".git")


def test_outside_a_repository_there_is_no_project(reme):
    assert project_from(reme, reme.cwd) is None


def test_the_workspaces_own_repository_is_not_a_project(reme):
    reme.git("init")
    assert project_from(reme, reme.root) is None


@pytest.mark.parametrize(("given", "project"), [("harbour", "harbour"), ("", None)])
def test_the_flag_overrides_the_repository(reme, checkout, given, project):
    assert project_from(reme, checkout, f"--project={given}") == project


def test_a_queued_message_keeps_its_project_wherever_it_is_flushed(reme, checkout):
    capture(reme, [user("Staging is up.")], "--queue", cwd=checkout)
    [note] = reme.json("reme-memory", "flush")
    assert field(reme.read(note["path"]), "project") == str(checkout / ".git")
