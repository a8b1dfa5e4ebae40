"""The `chat` job: it streams an answer from the memory, cites the notes, and changes none of them."""

import json

import pytest

from harness import complaint
from mock_model import HANG, KEY, PICTURE, refusal
from notes import daily, found
from service import Service, finish, text_of, wait_until

FACT = "Quince grows by the gate."
OTHER = "digest/wiki/medlar.md"
DERIVED = [".state", "metadata", "mem_session"]


@pytest.fixture
def note(reme):
    reme.write(OTHER, "- Medlar ripens in November.\n")
    return daily(reme, FACT)


def says(answer, *sources):
    return {"tool": "answer", "argument": None, "answer": answer, "sources": list(sources)}


def uses(tool, argument):
    return {"tool": tool, "argument": argument, "answer": None, "sources": None}


def chat(reme, *args, query="Where does quince grow?", **options):
    return reme.json("reme", "chat", f"query={query}", *args, **options)


def last_lookup(model):
    return model.requests[-1].input["lookups"][-1]["result"]


def test_with_no_model_it_quotes_the_best_passages(reme, note):
    text = reme.run("reme", "chat", "query=Where does quince grow?").stdout
    assert f"> - user: {FACT}" in text
    assert text.endswith(f"Sources: [[{note}]]\n")


def test_with_no_model_and_no_match_it_says_so(reme, note):
    assert text_of(chat(reme, query="zeppelin")) == "Nothing in the memory matches."


def test_the_stream_over_http(reme, model, note):
    model.script = [uses("read", OTHER), says("By the gate.\nMedlar is later.", note, OTHER, note)]
    with Service(reme) as service:
        chunks = service.stream("chat", query="quince", session_id="talk")
    kinds = [chunk["chunk_type"] for chunk in chunks if chunk["chunk_type"] != "content"]
    assert kinds == ["reply_start", *["tool_call", "tool_result"] * 2, "usage", "reply_end"]
    assert [chunk["tool_call_name"] for chunk in chunks[1:5]] == ["search", "search", "read", "read"]
    assert {chunk["session_id"] for chunk in chunks} == {"talk"}
    assert text_of(chunks) == f"By the gate.\nMedlar is later.\n\nSources: [[{note}]], [[{OTHER}]]"
    assert (chunks[-2]["input_tokens"], chunks[-2]["output_tokens"]) == (240, 60)
    assert chunks[-1]["metadata"]["sources"] == [note, OTHER]
    assert FACT in model.requests[0].input["lookups"][0]["result"]


@pytest.mark.parametrize(
    ("tool", "argument", "expected"),
    [
        ("search", "medlar", "November"),
        ("read", OTHER, "November"),
        ("list", "digest/wiki", OTHER),
        ("traverse", "digest/wiki/pear.md", OTHER),
        ("stat", "digest/wiki/pear.md", "pear.md"),
        ("frontmatter_read", "digest/wiki/pear.md", "Conference"),
        ("read", "digest/wiki/none.md", "Error"),
        ("read", None, "Error"),
        ("read", "digest/wiki/empty.md", ""),
    ],
)
def test_the_model_is_shown_what_it_looks_up(reme, model, note, tool, argument, expected):
    reme.write("digest/wiki/pear.md", f"---\nvariety: Conference\n---\n- Beside [[{OTHER}]].\n")
    reme.write("digest/wiki/empty.md", "")
    model.script = [uses(tool, argument), says("Done.")]
    assert text_of(chat(reme)) == "Done."
    assert expected in last_lookup(model)


def test_a_picture_is_attached(reme, model):
    reme.write("resource/tree.png", PICTURE)
    model.script = [uses("read_image", "resource/tree.png"), says("A tree.", "resource/tree.png")]
    assert "[[resource/tree.png]]" in text_of(chat(reme))
    assert "data:image/png;base64," in json.dumps(model.requests[-1].body)


@pytest.mark.parametrize("source", ["digest/wiki/invented.md", OTHER])
def test_a_source_that_the_lookups_did_not_give_is_sent_back(reme, model, note, source):
    model.script = [says("By the gate.", source), says("By the gate.", note)]
    assert text_of(chat(reme)).endswith(f"Sources: [[{note}]]")
    assert source in model.requests[1].objection


def test_the_model_cannot_write(reme, model, note):
    before = reme.snapshot(without=DERIVED)
    model.script = [uses("delete", note), says("I cannot.")]
    assert text_of(chat(reme)) == "I cannot."
    assert model.requests[1].objection
    assert {path: data for path, data in reme.snapshot(without=DERIVED).items() if path[0] != "."} == before


@pytest.mark.parametrize("path", ["../home/private.md", "digest/link.md", ".state/private.md"])
def test_the_model_reads_nothing_but_the_memory(reme, model, note, path):
    (reme.root / "digest/link.md").symlink_to(reme.write(reme.home / "private.md", "Walnut"))
    reme.write(".state/private.md", "Walnut")
    model.script = [uses("read", path), says("I cannot.")]
    chat(reme)
    assert "Walnut" not in json.dumps(model.requests[-1].body)


def test_a_model_that_never_answers_is_stopped(reme, model, note):
    model.answer = uses("search", "quince")
    assert "lookups" in complaint(reme.run("reme", "chat", "query=quince", expect=2))
    assert len(model.requests) <= 10


def test_a_session_goes_on_and_is_not_searched(reme, model, note):
    model.answer = says("Beside the zeppelin.")
    session = chat(reme)[0]["session_id"]
    chat(reme, f"session_id={session}", "system_prompt=Answer in Welsh.", query="And then?")
    chat(reme)
    first, second, apart = (request.input["earlier"] for request in model.requests)
    assert first == apart == []
    assert second == [{"question": "Where does quince grow?", "answer": "Beside the zeppelin."}]
    assert "Answer in Welsh." in model.requests[1].body["messages"][0]["content"]
    assert found(reme, "zeppelin") == []


@pytest.mark.parametrize("argument", ["session_id=../../daily/a", "query= "])
def test_bad_arguments_fail_before_the_model_is_asked(reme, model, argument):
    complaint(reme.run("reme", "chat", "query=quince", argument, expect=2))
    assert model.requests == []


def test_secrets_reach_neither_the_model_nor_the_transcript(reme, model):
    secret = "ghp_" + "a1B2c3D4e5F6" * 3
    daily(reme, f"The quince token is {secret}")
    model.answer = says("It is hidden.")
    chat(reme, query=f"Is the quince token {secret}?")
    assert secret not in json.dumps(model.requests[0].body)
    assert secret not in reme.read(*reme.files("mem_session/chat/*.jsonl"))


def test_a_failing_model_ends_the_stream_with_an_error(reme, model, note):
    model.answer = refusal(f"the key {KEY} is wrong", 401)
    with Service(reme) as service:
        chunks = service.stream("chat", query="quince")
    assert chunks[-1]["chunk_type"] == "error"
    assert KEY not in json.dumps(chunks)
    assert reme.files("mem_session/chat/*.jsonl") == []


def test_sigterm_ends_the_stream_with_an_error(reme, model, note):
    model.answer = HANG
    with Service(reme) as service:
        call = service.begin("POST", "/chat", {"query": "quince"})
        wait_until(lambda: model.requests)
    *_, error, last = finish(call).text.strip().split("\n\n")
    assert '"chunk_type":"error"' in error
    assert last == "data:[DONE]"
