"""The fetched model is used with no setting: by searches, the hook and the dream."""

import fcntl
import os
from pathlib import Path

import pytest

from harness import complaint
from hosts import Host, connect
from mock_model import Http
from notes import capture, daily, found, ranked, user
from service import wait_until
from tiny_model import TinyModel, install, model_file

NOTES = {"a.md": "The car needs new tyres.", "b.md": "The doctor moved to Leeds.", "c.md": "Refund 4471 is paid."}


@pytest.fixture(autouse=True)
def notes(reme):
    for path, text in NOTES.items():
        reme.write(path, text + "\n")


def lacking(reme):
    return reme.json("reme-index", "status")[0]["without_vector"]


def embed_all(reme):
    install(reme)
    reme.run("reme-index")


def listeners(reme):
    def is_one(process):
        try:
            words = (process / "cmdline").read_bytes().split(b"\0")
        except OSError:
            return False
        return b"listen" in words and f"--workspace={reme.root}".encode() in words

    return list(filter(is_one, Path("/proc").glob("[0-9]*")))


def test_a_search_does_not_wait_but_has_the_passages_embedded(reme):
    install(reme)
    first = reme.run("reme-search", "-l", "tyres")
    assert (first.stdout, first.stderr) == ("a.md\n", "")
    wait_until(lambda: lacking(reme) == 0)
    assert found(reme, "automobile") == ["a.md"]
    assert found(reme, "--no-vectors", "automobile") == found(reme, "puppy") == []


def test_fetching_has_the_workspace_embedded_with_its_own_folders(reme):
    reme.run("reme-model", "fetch", "--set=metadata_dir=2024", TinyModel().write(reme.home / "tiny"))
    wait_until(lambda: reme.files("2024/**/*.vectors"))
    assert not (reme.root / "metadata").exists()


def test_a_search_goes_on_while_another_process_embeds(reme):
    embed_all(reme)
    with open(reme.root / "metadata/index/embedding.lock") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        reme.write("d.md", "The car, the car! It is called Biscuit.\n")
        assert ranked(reme, "car Biscuit")[0] == "d.md"
        assert reme.json("reme-index", "embed") == [{"embedded": 0}]
    assert reme.json("reme-index", "embed") == [{"embedded": 1}]


def test_dialogs_and_documents_are_found_by_meaning(reme):
    capture(reme, [user("lol the dog again")])
    reme.write("resource/stack.txt", "It runs on postgres.\n")
    embed_all(reme)
    assert found(reme, "--in=session", "puppy") == ["session/dialog/talk.jsonl"]
    assert found(reme, "database") == ["resource/stack.txt"]


def test_the_very_words_come_before_their_synonym(reme):
    reme.write("d.md", "The automobile of the doctor is for sale.\n")
    embed_all(reme)
    assert ranked(reme, "automobile") == ["d.md", "a.md"]


def test_a_model_of_english_is_not_asked_about_another_language(reme):
    embed_all(reme)
    assert found(reme, "Wo ist denn das automobile geblieben?") == found(reme, "我的 automobile 在哪里停着呢") == []


def test_the_newest_are_embedded_first_and_an_interruption_loses_only_a_step(reme, embedder):
    for day in range(1, 29):
        reme.write(
            f"daily/2026-02-{day:02}/n.md", "".join(f"# Day {day}, {n}\n\n{'word ' * 80}\n\n" for n in range(12))
        )
    embedder.configure({"max_batch_size": 1000})
    answer = embedder.answer
    embedder.answer = lambda request: answer(request) if len(embedder.requests) == 1 else Http(500, {})
    reme.run("reme-index")
    first = embedder.take_batches()[0]
    assert ("Day 28," in first[3], "Day 7," in first[-1]) == (True, True)
    embedder.answer = answer
    reme.run("reme-index")
    rest = embedder.take_texts()
    assert (len(first) + len(rest), set(first) & set(rest)) == (28 * 12 + 3, set())


@pytest.mark.parametrize("damage", [lambda b: b[:-9] + b"x" + b[-8:], lambda b: b[:2000], lambda b: b"", None])
def test_a_damaged_or_missing_model_means_keywords_and_one_notice(reme, damage):
    embed_all(reme)
    model_file(reme).write_bytes(damage(model_file(reme).read_bytes())) if damage else model_file(reme).unlink()
    result = reme.run("reme-search", "-l", "tyres")
    assert result.stdout == "a.md\n"
    assert "keywords alone" in complaint(result)
    assert "reme-model fetch" in complaint(result)
    assert "reme-model fetch" in reme.run("reme", "doctor", expect=2).stdout
    reme.write("digest/wiki/storage.md", "- Orders are kept in postgres.\n")
    daily(reme, "Staging listens on port 8080.")
    assert "going by words alone" in complaint(reme.run("reme-dream"))


def test_a_rebuild_does_without_a_model_that_is_gone(reme):
    embed_all(reme)
    model_file(reme).unlink()
    reme.run("reme-index", "rebuild")
    assert reme.run("reme-search", "tyres").stderr == ""
    assert reme.files("metadata/**/*.vectors") == []


def test_another_model_takes_the_place_of_the_vectors(reme):
    embed_all(reme)
    old = reme.files("metadata/**/*.vectors")
    install(reme, TinyModel(seed=2))
    assert lacking(reme) == 3
    reme.run("reme-index")
    assert set(old).isdisjoint(reme.files("metadata/**/*.vectors"))
    assert found(reme, "automobile") == ["a.md"]


def test_an_endpoint_comes_first_keeps_its_vectors_and_gets_no_dialog(reme, embedder):
    capture(reme, [user("lol the dog again")])
    install(reme)
    reme.run("reme-index")
    assert len(embedder.take_texts()) == 3
    reme.run("reme-index", "--config=default")
    assert found(reme, "--config=default", "repayment") == ["c.md"]
    assert (lacking(reme), embedder.take_texts()) == (0, [])
    assert found(reme, "automobile") == ["a.md"]
    assert embedder.take_texts() == ["automobile"]


def test_forgetting_removes_the_vector(reme):
    daily(reme, "The dog is called Biscuit.")
    embed_all(reme)
    size = lambda: sum((reme.root / path).stat().st_size for path in reme.files("metadata/**/*.vectors"))  # noqa: E731
    before = size()
    reme.run("reme-memory", "forget", "--matching", "Biscuit", "--yes")
    assert size() < before
    assert found(reme, "--no-refresh", "puppy") == []


def test_a_watcher_takes_up_a_model_and_keeps_it_loaded_for_as_long_as_it_lives(reme):
    with reme.start("reme-index", "watch") as watcher:
        try:
            assert watcher.stdout.readline()
            install(reme)
            wait_until(lambda: lacking(reme) == 0 and (reme.root / "metadata/index/model.socket").exists())
            reme.write("d.md", "The dog sleeps.\n")
            wait_until(lambda: lacking(reme) == 0)
            # No other process could load the model now.
            status, sound = model_file(reme).stat(), model_file(reme).read_bytes()
            cut = reme.write(reme.home / "cut", sound[:2000])
            os.utime(cut, ns=(status.st_atime_ns, status.st_mtime_ns))
            cut.rename(model_file(reme))
            assert found(reme, "puppy") == ["d.md"]
        finally:
            watcher.kill()
    wait_until(lambda: not listeners(reme))
    assert "damaged" in complaint(reme.run("reme-search", "dog"))


def test_a_host_searches_and_recalls_by_meaning_but_not_for_a_chore(reme, shop):
    host = Host(reme)
    assert host.conversation(shop).ask("Where is the physician?") == ""
    embed_all(reme)
    assert "Leeds" in host.conversation(shop).ask("Where is the physician?")
    assert host.conversation(shop).ask("Rename the physician class") == ""
    assert host.conversation(shop).ask("Where is the puppy?") == ""
    with connect(reme) as server:
        assert "Leeds" in server.text("reme_search", query="physician")


def test_the_hook_goes_by_words_if_the_model_is_damaged(reme):
    embed_all(reme)
    model_file(reme).write_bytes(b"")
    host = Host(reme)
    assert "Leeds" in host.conversation().ask("Where has the doctor moved?")
    assert len(host.logged("recall_by_words")) == 1


@pytest.mark.parametrize("has_model", [False, True])
def test_the_judge_is_shown_a_statement_on_the_same_matter_in_other_words(reme, model, has_model):
    if has_model:
        install(reme)
    reme.write("digest/wiki/storage.md", "---\nname: Storage\n---\n\n- Orders are kept in postgres.\n")
    daily(reme, "We switched everything to sqlite.", project="example.org/team/shop")
    reme.run("reme-dream")
    shown = [line["text"] for asked in model.inputs("integrate") for n in asked["notes"] for line in n["statements"]]
    assert shown == (["Orders are kept in postgres."] if has_model else [])
