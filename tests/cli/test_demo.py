"""examples/demo.sh, which `make demo` runs."""

import pytest

from harness import BIN, EXAMPLES, Reme, complaint
from mock_model import MockModel
from notes import assert_sound, digest, trailers


def demo(reme, story, **options):
    return reme.run("/bin/sh", EXAMPLES / "demo.sh", BIN, story, reme.root, env={"REME_NOW": None}, **options)


# Words of a document, a loose end that is open on the last day, and something that is none.
DOCUMENT = {"analyst": "610,000 tonnes", "coding": "switch off API v2", "second-brain": "gas kiln"}
OPEN = {"analyst": "Send Tobias", "coding": "Ask Odile", "second-brain": "Send Jonas"}
JUNK = {"analyst": "Find out whether Brisamar", "coding": "  Ferrybook\n", "second-brain": "Owe him"}


@pytest.fixture(scope="module", params=DOCUMENT)
def played(request, tmp_path_factory):
    """The story, its workspace and what the demo printed. A model is configured, and must not be asked."""
    model, reme = MockModel(), Reme(tmp_path_factory.mktemp("demo"))
    request.addfinalizer(model.stop)
    reme.env |= model.env
    reme.root.rmdir()
    result = demo(reme, request.param)
    assert (result.stderr, model.requests) == ("", [])
    return request.param, reme, result.stdout


def part(output, title):
    """What the demo printed under the one title that has these words."""
    [text] = [text for text in output.split("\n== ") if title in text.partition("\n")[0]]
    return text


def test_the_demo_shows_commits_a_correction_and_an_answer(played):
    _, reme, output = played
    assert f"{reme.git('log', '-1', '--format=%h', '--', 'digest')} " in output
    assert "## Superseded" in output
    assert output.count("\n========== ") == 2
    assert f'REME_WORKSPACE="{reme.root}"' in output
    assert trailers(reme, "Reme-Action").count("CORRECT") == 1
    assert_sound(reme)


def test_the_demo_shows_the_note_of_a_document(played):
    story, _, output = played
    assert "source_resource: " in part(output, "documents")
    assert DOCUMENT[story] in part(output, "documents")


def test_the_demo_shows_an_agenda_and_a_command_that_still_gives_it_long_after(played):
    story, reme, output = played
    assert " daily/" in part(output, "agenda")
    [command] = [line.split() for line in part(output, "explore").splitlines() if "reme-proactive" in line]
    assert OPEN[story] in reme.run(*command, env={"REME_NOW": "2027-01-01T12:00:00Z"}).stdout


def test_the_agenda_of_the_demo_has_no_junk(played):
    story, _, output = played
    assert JUNK[story] not in part(output, "agenda")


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
