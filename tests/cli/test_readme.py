"""The README's examples run and print what it shows, and the pages refer only to what exists."""

import re

import pytest

from harness import PROJECT

README = (PROJECT / "README.md").read_text()
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


@pytest.fixture
def shell(reme):
    """Runs a line as a new user would, with no workspace named."""
    del reme.env["REME_WORKSPACE"]
    return lambda line: reme.run("/usr/bin/env", "bash", "-e", "-o", "pipefail", "-c", line).stdout


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", README, re.M | re.S)


def lines_of_block_with(words):
    (block,) = (block for block in blocks("sh") if words in block)
    return block.splitlines()


def transcript():
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks("console")), re.M)


def without_commits(text):
    return re.sub(r"^[0-9a-f]{7} ", "", text, flags=re.M).rstrip()


def test_the_transcript_is_real_output(shell):
    assert transcript()
    for command, shown in transcript():
        assert without_commits(shell(command)) == without_commits(shown), command


def test_the_shell_examples_run_after_the_transcript(reme, shell):
    reme.write(reme.cwd / "notes.txt", "The backup runs every night at two.\n")
    reme.write(reme.cwd / "prices.csv", "item,price\ntea,3\n")
    reme.write(reme.cwd / "results.csv", "date,topic,result,error\n2026-03-01,fractions,wrong,sign\n")
    remote = reme.home / "memory.git"
    reme.git("init", "--bare", remote)
    for command, _ in transcript():
        shell(command)
    for line in lines_of_block_with("reme doctor"):
        assert shell(line.replace("git@host:me/memory.git", str(remote))) or "nightly" in line, line


def test_the_hosts_example_imports_into_the_workspace_of_the_hooks(reme, shell):
    message = '{"role": "user", "content": "Staging listens on port 8080."}'
    turn = f'{{"type": "user", "uuid": "u1", "sessionId": "s1", "timestamp": "2026-03-01T09:00:00Z", "message": {message}}}'
    reme.write(reme.home / ".claude/projects/shop/s1.jsonl", turn + "\n")
    for line in lines_of_block_with("reme-hook install"):
        assert shell(line), line
    assert "8080" in shell("reme-search -w ~/.reme staging")


def test_every_block_of_commands_is_run_here_or_needs_more_than_the_tools():
    assert [block.split()[0] for block in blocks("sh")] == ["make", "reme-hook", "claude", "reme-review", "reme-model"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_make_targets_exist(page):
    text = page.read_text()
    links = re.findall(r"\]\((?!https?:)([^)#]+)", re.sub(r"`[^`\n]*`", "", text))
    assert [link for link in links if not (page.parent / link).exists()] == []
    targets = re.search(r"^\.PHONY:(.*)", (PROJECT / "Makefile").read_text(), re.M)[1].split()
    assert set(re.findall(r"`make ([a-z-]+)", text)) <= set(targets)


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in README] == []
