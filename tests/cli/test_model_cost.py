"""What is sent to the model grows with new text alone."""

import json

import pytest

from notes import assistant, capture, daily, digest, user

TREES = ["Alder", "Birch", "Cedar", "Damson", "Elder"]


@pytest.mark.parametrize("resent", [False, True], ids=["new turns", "the whole conversation"])
def test_fifty_turns_added_one_by_one_send_a_linear_number_of_bytes(reme, model, resent):
    messages = []
    for number in range(10, 60):
        turn = [user(f"Shelf {number} holds the plum jam."), assistant(f"Noted: the jam is on shelf {number}.")]
        messages = messages + turn if resent else turn
        capture(reme, messages)
    sizes = [len(json.dumps(request.body)) for request in model.requests]
    assert len(sizes) == 50
    assert max(sizes) <= sizes[5] + 50


@pytest.mark.parametrize("days", [1, 5])
@pytest.mark.parametrize("projects", [1, 5])
@pytest.mark.parametrize("by_hand", [False, True], ids=["written up", "by hand"])
def test_a_dream_of_five_units_takes_at_most_seven_calls_and_the_next_none(reme, model, days, projects, by_hand):
    for number, tree in enumerate(TREES):
        text, day, project = f"{tree} grows by the gate.", f"2026-02-1{number % days}", f"garden{number % projects}"
        if by_hand:
            daily(reme, text, day=day, name=tree.lower(), project=project)
        else:
            capture(reme, [user(text)], "--date", day, "--project", project, session=tree)
    model.requests.clear()
    reme.run("reme-dream")
    assert len(digest(reme)) == 5
    assert len(model.requests) <= 7, model.tasks()

    model.requests.clear()
    reme.run("reme-memory", "flush")
    reme.run("reme-dream")
    assert model.tasks() == []


def test_a_dream_reads_only_the_lines_that_are_new(reme, model):
    lines = [f"Shelf {number} holds the plum jam." for number in range(30)]
    daily(reme, *lines)
    reme.run("reme-dream")
    daily(reme, *lines, "Alder grows by the gate.")
    model.requests.clear()
    reme.run("reme-dream")
    assert model.tasks() == ["extract", "integrate"]
    assert lines[0] not in json.dumps(model.inputs("extract"))
