"""A project keeps its memory, and projects can be listed, renamed and merged."""

import pytest

from harness import IS_PORTABLE, complaint
from hosts import Host, repository, rules_in
from notes import assert_sound

RULE = "Never run migrations against the shared database."
OTHER = "Always write the changelog in the past tense."


def teach(reme, folder, rule=RULE):
    talk = Host(reme).conversation(folder)
    talk.start()
    talk.turn(rule)


def rules_at(reme, folder):
    return rules_in(Host(reme).conversation(folder).start())


def projects(reme):
    return [record["project"] for record in reme.json("reme-memory", "projects")]


@pytest.mark.skipif(IS_PORTABLE, reason="POSIX has no time of a file's birth")
def test_a_plain_folder_keeps_its_memory_through_git_init_a_remote_and_a_new_name(reme):
    folder, neighbour = reme.home / "thesis", reme.home / "recipes"
    for one in (folder, neighbour):
        one.mkdir()
    teach(reme, folder)
    assert RULE not in Host(reme).conversation(neighbour).start()
    for command in (
        "init",
        "remote add origin git@example.org:a/one.git",
        "remote set-url origin git@example.org:b/two.git",
    ):
        reme.git(*command.split(), cwd=folder)
        assert RULE in rules_at(reme, folder)
    assert RULE in rules_at(reme, folder.rename(reme.home / "book"))
    folder.mkdir()
    reme.git("clone", reme.home / "book", reme.home / "copy", cwd=reme.home)
    reme.git("remote", "set-url", "origin", "git@example.org:b/two.git", cwd=reme.home / "copy")
    assert RULE in rules_at(reme, reme.home / "copy")


def test_a_renamed_project_keeps_its_rules_and_takes_new_ones(reme):
    shop = repository(reme, "shop")
    teach(reme, shop)
    [listed] = reme.json("reme-memory", "projects")
    assert (listed["project"], listed["conversations"], listed["folders"]) == ("example.org/team/shop", 1, [str(shop)])
    reme.run("reme-memory", "projects", "rename", "shop", "store")
    teach(reme, shop, OTHER)
    assert projects(reme) == ["store"]
    rules = rules_at(reme, shop)
    assert RULE in rules
    assert OTHER in rules
    assert_sound(reme)


def test_merged_projects_share_their_rules(reme):
    shop, blog = repository(reme, "shop"), repository(reme, "blog")
    teach(reme, shop)
    teach(reme, blog, OTHER)
    reme.run("reme-memory", "projects", "merge", "blog", "shop")
    assert projects(reme) == ["example.org/team/shop"]
    assert RULE in rules_at(reme, blog)
    assert OTHER in rules_at(reme, shop)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("rename wiki x", "no project wiki"),
        ("rename blog example.org/team/shop", "use merge"),
        ("merge blog", "FROM INTO"),
    ],
)
def test_a_wrong_request_names_its_cause(reme, words, cause):
    for name in ("shop", "blog"):
        reme.run("reme-memory", "remember", RULE, cwd=repository(reme, name))
    assert cause in complaint(reme.run("reme-memory", "projects", *words.split(), expect=2))
