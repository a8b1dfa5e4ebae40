"""Vectors in the index: when passages are embedded, and what a search gains by them."""

import pytest

from mock_model import HANG, Http
from notes import found, ranked

NOTES = {"a.md": "The car needs new tyres.", "b.md": "The doctor moved to Leeds.", "c.md": "Invoice 4471 is paid."}


@pytest.fixture(autouse=True)
def notes(reme, embedder):
    for path, text in NOTES.items():
        reme.write(path, text + "\n")


def coverage(reme, *args):
    (record,) = reme.json("reme-index", *args)
    return record["vectors"], record["without_vector"]


@pytest.mark.parametrize("backend", ["openai", "ollama", "gemini"])
def test_a_passage_is_found_with_no_word_in_common(reme, embedder, backend):
    embedder.configure(backend=backend)
    assert coverage(reme) == (3, 0)
    (hit,) = reme.json("reme-search", "--explain", "automobile")
    assert (hit["path"], hit["keyword"]) == ("a.md", 0)
    assert hit["vector"] > 0.9
    assert hit["signals"]["meaning"] > 0


def test_words_and_meaning_both_count(reme):
    reme.write("d.md", "The doctor sent invoice 4471.\n")
    reme.run("reme-index")
    best, *rest = ranked(reme, "physician 4471")
    assert (best, sorted(rest)) == ("d.md", ["b.md", "c.md"])


def test_filters_hold_for_hits_by_meaning(reme):
    reme.write("garage/d.md", "Sell the car.\n")
    reme.run("reme-index")
    assert found(reme, "--under", "garage", "automobile") == ["garage/d.md"]


def test_the_search_job_uses_vectors_too(reme):
    reme.run("reme-index")
    (envelope,) = reme.json("reme", "search", "query=automobile")
    assert [result["path"] for result in envelope["metadata"]["results"]] == ["a.md"]


def test_nothing_is_sent_with_vectors_off_or_declined(reme, embedder):
    assert "vectors" not in reme.json("reme-index", "--set", "components.file_store.default.embedding_store=")[0]
    assert embedder.take_texts() == []
    reme.run("reme-index")
    embedder.take_texts()
    assert found(reme, "--no-vectors", "automobile") == []
    assert embedder.take_texts() == []


def test_a_search_embeds_only_its_query_and_finds_a_new_note_by_its_words(reme, embedder):
    reme.run("reme-index")
    embedder.take_texts()
    reme.write("d.md", "The dog is called Biscuit.\n")
    assert ranked(reme, "Biscuit")[0] == "d.md"
    assert coverage(reme, "status") == (3, 1)
    assert embedder.take_texts() == ["Biscuit"]


def test_passages_go_in_batches_and_only_new_text_goes_again(reme, embedder):
    embedder.configure({"max_batch_size": 2})
    reme.run("reme-index")
    assert [len(batch) for batch in embedder.take_batches()] == [2, 1]
    reme.write("old/b.md", reme.read("b.md"))
    (reme.root / "b.md").unlink()
    reme.write("a.md", "The dog needs a walk.\n")
    assert coverage(reme) == coverage(reme, "rebuild") == (3, 0)
    sent, probe = embedder.take_texts()  # a rebuild asks how long the model's vectors are
    assert probe == "memory"
    assert "The dog needs a walk." in sent
    assert (found(reme, "puppy"), found(reme, "physician")) == (["a.md"], ["old/b.md"])
    assert found(reme, "automobile") == []


@pytest.mark.parametrize("change", [{"model": "other"}, {"dimensions": 48}])
def test_another_model_or_length_has_everything_embedded_again(reme, embedder, change):
    reme.run("reme-index")
    old = set(reme.files("metadata/**/*.vectors"))
    embedder.configure(**change)
    assert coverage(reme, "status") == (0, 3)
    assert "keywords alone" in reme.run("reme-search", "tyres").stderr
    embedder.take_texts()
    assert coverage(reme) == (3, 0)
    assert len(embedder.take_texts()) == 3
    assert old.isdisjoint(reme.files("metadata/**/*.vectors"))
    assert found(reme, "automobile") == ["a.md"]


def test_a_model_that_changes_length_under_the_same_name_is_noticed(reme, embedder):
    reme.run("reme-index")

    def longer(request):
        request.body["dimensions"] = 48
        return embedder.embed(request)

    embedder.answer = longer
    reme.run("reme-index", "rebuild")
    result = reme.run("reme-search", "-l", "automobile")
    assert (result.stdout, result.stderr) == ("a.md\n", "")


def test_an_over_long_passage_does_not_cost_the_others_their_vectors(reme, embedder):
    embedder.longest = 300
    reme.write("d.md", "The dog " + "barks and " * 2000 + "sleeps.\n")
    assert coverage(reme) == (4, 0)
    assert found(reme, "puppy") == ["d.md"]


def test_a_passage_that_the_endpoint_refuses_does_not_cost_the_others_their_vectors(reme, embedder):
    refusal = Http(400, {"error": {"message": "the input was rejected by the content filter"}})
    embedder.answer = lambda request: refusal if "4471" in str(request.body) else embedder.embed(request)
    assert coverage(reme) == (2, 1)


def test_indexing_outlasts_a_failing_endpoint_and_catches_up_later(reme, embedder):
    embedder.answer = Http(503, "loading the model")
    assert "HTTP 503" in reme.run("reme-index").stderr
    assert coverage(reme, "status") == (0, 3)
    assert found(reme, "tyres") == ["a.md"]
    embedder.answer = embedder.embed
    assert coverage(reme) == (3, 0)


@pytest.mark.parametrize("trouble", ["down", "failing", "silent"])
def test_a_search_warns_of_a_bad_endpoint_and_gives_the_keyword_results(reme, embedder, trouble):
    reme.run("reme-index")
    embedder.configure({"timeout": 0.2})
    embedder.answer = HANG if trouble == "silent" else Http(500, "out of memory")
    if trouble == "down":
        embedder.stop()
    result = reme.run("reme-search", "--json", "tyres")
    assert result.stdout == reme.run("reme-search", "--json", "--no-vectors", "tyres").stdout
    assert result.stderr.startswith("reme-search: searching by keywords alone: ")


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-7], lambda data: data[:40] + b"\x55" * (len(data) - 40)],
    ids=["emptied", "cut short", "scribbled on"],
)
def test_a_damaged_vector_file_is_passed_over_and_then_replaced(reme, damage):
    reme.run("reme-index")
    (path,) = reme.files("metadata/**/*.vectors")
    reme.write(path, damage((reme.root / path).read_bytes()))
    assert reme.json("reme-search", "tyres") == reme.json("reme-search", "--no-vectors", "tyres")
    assert coverage(reme) == (3, 0)
    assert path not in reme.files("metadata/**/*.vectors")
    assert found(reme, "automobile") == ["a.md"]


def test_a_secret_in_a_note_or_a_query_is_not_sent(reme, embedder):
    token = "ghp_" + "a1B2c3D4e5" * 4
    reme.write("d.md", f"Deploys use {token}.\n")
    reme.run("reme-index")
    reme.run("reme-search", "deploys", token)
    sent = embedder.take_texts()
    assert len(sent) == 5
    assert token not in "".join(sent)
