"""examples/demo.sh, which `make demo` runs."""

import pytest

from harness import BIN, EXAMPLES, complaint
from notes import assert_sound, digest, trailers


def demo(reme, story, **options):
    return reme.run("/bin/sh", EXAMPLES / "demo.sh", BIN, story, reme.root, env={"REME_NOW": None}, **options)


@pytest.mark.parametrize("story", ["analyst", "coding", "second-brain"])
def test_the_demo_shows_commits_a_correction_and_an_answer_and_never_asks_a_model(reme, model, story):
    reme.root.rmdir()
    result = demo(reme, story)
    assert (result.stderr, model.requests) == ("", [])
    assert f"{reme.git('log', '-1', '--format=%h', '--', 'digest')} " in result.stdout
    assert "## Superseded" in result.stdout
    assert result.stdout.count("\n========== ") == 2
    assert f'REME_WORKSPACE="{reme.root}"' in result.stdout
    assert trailers(reme, "Reme-Action").count("CORRECT") == 1
    assert_sound(reme)


def test_the_demo_replaces_its_own_workspace(reme):
    reme.root.rmdir()
    demo(reme, "coding")
    first = digest(reme)
    reme.write("digest/wiki/scribble.md", "- Left by the last visitor.\n")
    demo(reme, "coding")
    assert digest(reme) == first


@pytest.mark.parametrize(("story", "words"), [("coding", "is not a demo's workspace"), ("opera", "no story 'opera'")])
def test_the_demo_leaves_any_other_folder_alone(reme, story, words):
    reme.write("mine.md", "Precious.\n")
    assert words in complaint(demo(reme, story, expect=2))
    assert reme.snapshot() == {"mine.md": b"Precious.\n"}
