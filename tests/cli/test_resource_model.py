"""reme-resource with a model: parts, pictures, outages and notes written again."""

import base64
import json

import pytest

from documents import MINED, ORCHARD, REPORT, actions, long_report, note_for, reader, resource_notes, scan
from mock_model import NAME, PICTURE, Http, refusal, settings
from notes import field, section

NOTHING = {"facts": [], "name": None, "description": None, "tags": None}


@pytest.fixture(autouse=True)
def reading(model):
    model.answer = reader


def test_the_model_names_the_note_and_is_paid_once(reme, model):
    note = note_for(reme, "q3.md", REPORT)
    assert (field(note, "name"), field(note, "engine")) == ("Copper figures", NAME)
    (reme.root / "resource/q3.md").rename(reme.root / "resource/third.md")
    scan(reme)
    [request] = model.requests
    assert MINED in request.input["text"]
    assert MINED not in request.body["messages"][0]["content"]


def test_a_long_document_goes_whole_in_parts_and_resumes_after_an_outage(reme, model):
    text = long_report(200)
    reme.write("resource/a.md", text)
    model.script, model.answer = [reader], Http(503)
    scan(reme, *settings(), expect=2)
    first = model.requests[0].input["text"]
    model.requests.clear()
    model.answer = reader
    assert "14 narwhals" in reme.read(scan(reme)["a.md"]["path"])
    assert " ".join([first, *(request.input["text"] for request in model.requests)]).split() == text.split()


def test_a_big_table_costs_few_calls_and_is_counted_whole(reme, model):
    rows = "".join(f"Kiruna pit {number},{number}\n" for number in range(30_000))
    assert "30000 rows" in note_for(reme, "a.csv", "pit,tonnes\n" + rows).replace(",", "")
    assert len(model.requests) <= 4
    assert all(request.input["text"].startswith("pit,tonnes\n") for request in model.requests)


def test_a_picture_waits_for_a_model(reme, model):
    reme.write("resource/chart.png", PICTURE)
    record = scan(reme, env=dict.fromkeys(model.env))["chart.png"]
    assert (record["action"], "vision model" in record["reason"]) == ("waiting", True)
    assert scan(reme, "--no-images") == {}
    note = reme.read(scan(reme)["chart.png"]["path"])
    assert (field(note, "kind"), section(note, "Caption")) == ("image", ["A bar chart of copper output."])
    assert base64.b64encode(PICTURE).decode() in json.dumps(model.requests[0].body)
    (reme.root / "resource/chart.png").rename(reme.root / "resource/bars.png")
    assert "![[resource/bars.png]]" in reme.read(scan(reme)["bars.png"]["path"])
    (reme.root / "resource/bars.png").unlink()
    assert actions(scan(reme)) == {"bars.png": "deleted"}


def test_an_outage_parks_nothing(reme, model):
    reme.write("resource/a.md", REPORT)
    reme.write("resource/b.md", ORCHARD)
    model.answer = Http(503)
    for _ in range(4):
        assert actions(scan(reme, *settings(), expect=2)) == {"a.md": "failed", "b.md": "waiting"}
    model.answer = reader
    assert actions(scan(reme)) == {"a.md": "created", "b.md": "created"}


def test_the_third_refusal_parks_a_file_until_a_retry(reme, model):
    reme.write("resource/a.md", REPORT)
    reme.write("resource/b.md", ORCHARD)
    model.answer = lambda request: refusal("Content filtered") if MINED in request.input["text"] else reader(request)
    reasons = [scan(reme, *settings(), expect=2)["a.md"]["reason"] for _ in range(3)]
    assert ["--retry" in reason for reason in reasons] == [False, False, True]
    assert (actions(scan(reme)), len(model.requests)) == ({"a.md": "skipped"}, 4)
    model.answer = reader
    assert actions(scan(reme, "--retry")) == {"a.md": "created"}


def test_redo_writes_only_unedited_extractive_notes_again(reme, model):
    note_for(reme, "a.md", REPORT, "--engine", "extractive")
    edited = note_for(reme, "b.md", ORCHARD, "--engine", "extractive") + "\nPrune them in March.\n"
    paths = resource_notes(reme)
    reme.write(paths["b.md"], edited)
    assert actions(scan(reme, "--redo")) == {"a.md": "updated"}
    assert (field(reme.read(paths["a.md"]), "engine"), reme.read(paths["b.md"])) == (NAME, edited)
    assert (scan(reme, "--redo"), len(model.requests)) == ({}, 1)


def test_a_model_that_finds_nothing_empties_no_note(reme, model):
    note_for(reme, "a.md", REPORT, "--engine", "extractive")
    model.answer = NOTHING
    reme.write("resource/b.md", ORCHARD)
    assert actions(scan(reme, "--redo"))["b.md"] == "skipped"
    assert MINED in reme.read(resource_notes(reme)["a.md"])


BAD_PICTURE = {
    "Could not process image": True,
    "Invalid image data.": True,
    "Unable to process input image. Please retry.": True,
    "You uploaded an unsupported image. Please make sure your image is valid.": True,
    "The image format is illegal and cannot be opened": True,
    "The model `orchard-vision` has been decommissioned and is no longer supported.": False,
}


@pytest.mark.parametrize(("message", "is_parked"), BAD_PICTURE.items())
def test_a_picture_is_parked_only_if_the_refusal_blames_it(reme, model, message, is_parked):
    reme.write("resource/chart.png", PICTURE)
    model.answer = refusal(message)
    reasons = [scan(reme, *settings(), expect=2)["chart.png"]["reason"] for _ in range(3)]
    assert ["--retry" in reason for reason in reasons] == [False, False, is_parked]
    model.answer = reader
    assert actions(scan(reme)) == {"chart.png": "skipped" if is_parked else "created"}
