"""reme-model embed: what each back end is sent, and what comes of its answers."""

import pytest

from harness import complaint
from mock_embedder import vector_of
from mock_model import KEY, Http

TEXTS = ["a car", "a doctor", "a dog", "a walrus", "a dog in a car"]


def embed(reme, *args, **options):
    return [record["embedding"] for record in reme.json("reme-model", "embed", *args, **options)]


@pytest.mark.parametrize(
    ("backend", "path", "header", "value"),
    [
        ("openai", "/v1/embeddings", "Authorization", f"Bearer {KEY}"),
        ("dashscope", "/v1/embeddings", "Authorization", f"Bearer {KEY}"),
        ("ollama", "/api/embed", "Authorization", f"Bearer {KEY}"),
        ("gemini", "/v1/models/mock-embedder:batchEmbedContents", "x-goog-api-key", KEY),
    ],
)
def test_each_back_end_is_asked_in_batches_and_in_its_own_shape(reme, embedder, backend, path, header, value):
    embedder.configure({"max_batch_size": 2}, backend=backend, dimensions=6)
    assert embed(reme, *TEXTS) == [vector_of(text, 6) for text in TEXTS]
    assert {(request.path, request.headers[header]) for request in embedder.requests} == {(path, value)}
    assert embedder.take_batches() == [TEXTS[:2], TEXTS[2:4], TEXTS[4:]]


@pytest.mark.parametrize("ending", ["/v1", "/api/"])
def test_ollamas_address_may_be_given_as_for_chat(reme, embedder, ending):
    embedder.configure(backend="ollama", credential={"base_url": embedder.url.removesuffix("/v1") + ending})
    assert embed(reme, "a car") == [vector_of("a car")]
    assert [request.path for request in embedder.requests] == ["/api/embed"]


def test_texts_may_come_on_stdin_and_a_vector_is_a_line_of_numbers(reme, embedder):
    assert reme.run("reme-model", "embed", stdin=["a car", {"text": "a dog"}]).stdout == "1 0 0 0\n0 0 1 0\n"
    assert "a record is" in complaint(reme.run("reme-model", "embed", stdin=[{"words": "a car"}], expect=2))


def test_parameters_are_sent_and_dimensions_only_if_set(reme, embedder):
    embedder.configure(parameters={"encoding_format": "float"})
    embed(reme, "a car")
    assert embedder.requests[0].body == {"model": "mock-embedder", "input": ["a car"], "encoding_format": "float"}


def test_a_long_text_is_cut_between_characters(reme, embedder):
    embedder.configure({"max_input_length": 100})
    embed(reme, "茶" * 500)
    (sent,) = embedder.take_texts()
    assert set(sent) == {"茶"}
    assert len(sent.encode()) <= 100


def test_a_text_that_the_endpoint_finds_too_long_is_shortened_and_the_others_are_kept(reme, embedder):
    embedder.longest = 200
    texts = ["a car", "a dog " + "barks " * 500, "a doctor"]
    assert embed(reme, *texts) == [vector_of(text) for text in texts]


def test_a_busy_endpoint_is_asked_again_unless_in_a_hurry(reme, embedder):
    embedder.script = [Http(429, "slow down")]
    assert embed(reme, "a car") == [vector_of("a car")]
    embedder.script = [Http(429, "slow down")]
    assert "HTTP 429" in complaint(reme.run("reme-model", "embed", "--hurry", "a car", expect=2))


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Http(200, "<html>"), "did not send an embedding"),
        (Http(200, {"data": []}), "did not send an embedding"),
        (Http(200, {"data": [{"index": 0, "embedding": [1, 0]}]}), "gives 2 dimensions, not 4"),
        (Http(401, {"error": {"message": f"bad key {KEY}"}}), "HTTP 401"),
    ],
)
def test_a_bad_answer_is_an_error_that_does_not_show_the_key(reme, embedder, reply, said):
    embedder.configure(dimensions=4)
    embedder.answer = reply
    result = reme.run("reme-model", "embed", "a car", expect=2)
    assert said in complaint(result)
    assert KEY not in result.stderr
    assert result.stdout == ""


def test_an_unknown_back_end_is_named(reme, embedder):
    embedder.configure(backend="word2vec")
    assert "'word2vec' is not a back end" in complaint(reme.run("reme-model", "embed", "a car", expect=2))
