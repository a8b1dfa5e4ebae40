"""Importing what Claude Code and Codex remember by themselves."""

import re

import pytest

from hosts import Host, repository
from notes import review_branches

FACT = "The café's price list is built by tools/prices.py."
RULE = "Never mock the database in integration tests."


def memory_folder(reme, folder):
    return reme.home / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(folder)) / "memory"


def recalled(reme, folder):
    return Host(reme).conversation(folder).ask("Which script builds the price list?")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_claude_codes_notes_are_evidence_in_their_project_and_its_rules_wait_for_review(reme, encoding):
    shop = repository(reme, "my-shop")
    files = {
        "MEMORY.md": "# Memory\n\n- [Prices](prices.md) - how they are built\n",
        "prices.md": f"---\nname: prices\ntype: project\n---\n\n{FACT}\n",
        "mocks.md": f"---\nname: mocks\ntype: feedback\n---\n\n{RULE}\n\n**Why:** A mock hid a broken migration.\n",
    }
    for name, text in files.items():
        reme.write(memory_folder(reme, shop) / name, text.replace("\n", "\r\n").encode(encoding))
    assert "imported 2 files" in reme.run("reme-memory", "import", "--claude").stdout
    assert FACT in recalled(reme, shop)
    assert recalled(reme, repository(reme, "blog")) == ""
    before = reme.snapshot(without=[".git", ".state", "metadata"])
    reme.run("reme-memory", "import", "--claude")
    assert (reme.snapshot(without=[".git", ".state", "metadata"]), len(review_branches(reme))) == (before, 1)
    assert "<reme-rules>" not in Host(reme).conversation(shop).start()
    reme.run("reme-review", "accept", "--all")
    assert f"- {RULE}\n</reme-rules>" in Host(reme).conversation(shop).start()


def test_codexs_groups_go_to_their_projects_unless_those_are_excluded(reme):
    shop, secret = repository(reme, "shop"), repository(reme, "secret")
    Host(reme, "codex", excludeProjects=["secret"])
    groups = [(shop, f"{FACT} [Task 1]"), (secret, "The walrus launch is in May.")]
    text = "".join(
        f"# Task Group: work\napplies_to: cwd={folder}; reuse_rule=safe\n\n### keywords\n- NOISE\n\n## Reusable knowledge\n- {line}\n"
        for folder, line in groups
    )
    reme.write(reme.home / ".codex/memories/MEMORY.md", text)
    reme.run("reme-memory", "import", "--codex")
    assert FACT in recalled(reme, shop)
    assert not re.search(rb"walrus|NOISE|Task 1", b"".join(reme.snapshot(without=[".git"]).values()))
