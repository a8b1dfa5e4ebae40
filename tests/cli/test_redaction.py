"""Secrets reach neither the files, nor git, nor a model. All of these are made up."""

import json

import pytest

import scribe
import secrets_corpus as corpus
from changes import FIRST, STAGING, add, apply, create
from notes import capture, daily, digest, stored_texts, user

TOKEN = "ghp_" + "a1B2c3D4e5" * 4
SECRETS = {
    TOKEN: "Deploys use {} from now on.",
    "AKIA" + "MADEUP0123456789": "Uploads are signed by {} in Ireland.",
    "plum7tart": "Postgres is at postgres://app:{}@db.example/app for staging.",
    "otter9lamp": "Grafana has a login, and the password is {}.",
    "c29tZXRoaW5n": "Bastion takes this:\n-----BEGIN RSA PRIVATE " + "KEY-----\n{}\n-----END RSA PRIVATE KEY-----",
    "my diagnosis": "Leave is booked for <private>{}</private> in June.",
}
FACT = "We always deploy on Tuesdays."  # gives a dream something to keep
LINES = [line.format(secret) for secret, line in SECRETS.items()]


def leaked_in(text):
    return [secret for secret in SECRETS if secret.lower() in text.lower()]


def all_files(reme, without=()):
    files = reme.snapshot().items()
    return "".join(path + data.decode("latin-1") for path, data in files if not path.startswith(without))


def all_git_objects(reme):
    listed = reme.git("cat-file", "--batch-all-objects", "--batch-check=%(objectname)").split()
    return reme.git("show", *listed)


def all_requests(model):
    return json.dumps([request.body for request in model.requests])


def test_secrets_in_a_conversation_go_nowhere(reme, model):
    capture(reme, [user(line) for line in LINES], "--hint", f"Mind {TOKEN}")
    reme.run("reme-dream", "--hint", f"Mind {TOKEN}")
    assert digest(reme)["digest/wiki/deploys.md"] == ["Deploys use [REDACTED] from now on."]
    assert len(digest(reme)) >= len(SECRETS)
    assert leaked_in(all_files(reme)) == []
    assert leaked_in(all_git_objects(reme)) == []
    assert leaked_in(all_requests(model)) == []


def test_a_secret_is_redacted_even_when_the_user_asks_to_remember_it(reme):
    [note] = reme.json("reme-memory", "remember", LINES[0])
    assert "Deploys use [REDACTED] from now on." in reme.read(note["path"])
    assert leaked_in(all_files(reme)) == []


def test_talk_about_secrets_and_long_identifiers_are_left_alone(reme):
    text = "The password is wrong, so set API_KEY=$VAULT_KEY at commit 9fceb02d0ae598e95dc970b74767f19372d61af8."
    capture(reme, [user(text)], "--queue")
    assert stored_texts(reme) == [text]


def test_a_secret_typed_into_a_daily_note_reaches_neither_model_nor_digest(reme, model):
    daily(reme, LINES[0])
    reme.run("reme-dream")
    assert digest(reme) == {"digest/wiki/deploys.md": ["Deploys use [REDACTED] from now on."]}
    assert leaked_in(all_requests(model) + reme.git("log")) == []


@pytest.mark.usefixtures("evidence")
def test_a_secret_in_a_proposed_change_is_redacted(reme):
    edit = add(f"Staging takes {TOKEN}.", quote=FIRST["edits"][0]["quote"], section=TOKEN)
    apply(reme, create(edit, description=f"Uses {TOKEN}", summary=TOKEN, tags=[TOKEN]))
    assert digest(reme) == {STAGING: ["Staging takes [REDACTED]."]}
    assert leaked_in(all_files(reme) + all_git_objects(reme)) == []


def test_a_secret_typed_into_a_daily_note_does_not_enter_git(reme, model):
    daily(reme, "Staging listens on port 8080.", LINES[0])
    reme.run("reme-dream")
    objects = all_git_objects(reme)
    assert ("port 8080" in objects, leaked_in(objects)) == (True, [])


def test_a_daily_note_with_a_secret_typed_into_it_is_cited_but_not_committed(reme):
    source = daily(reme, "Staging listens on port 8080.", LINES[0])
    apply(reme, create(add("Staging listens on port 8080.", source)))
    assert f"[[{source}]]" in reme.read(STAGING)
    assert reme.git("ls-files", "daily", "digest") == STAGING
    assert leaked_in(all_git_objects(reme)) == []


@pytest.fixture(params=["model", "extractive"])
def engine(request, monkeypatch):
    """The mock model, or None where the tools work without one."""
    if request.param == "extractive":
        return None
    monkeypatch.setattr(scribe, "subject_of", lambda text: "deploys")  # one note, not a commit for each secret
    return request.getfixturevalue("model")


def cases_in(text):
    text = text.lower()
    return [name for name, secret in corpus.SECRETS.items() if any(part.lower() in text for part in secret.parts)]


def assert_no_case_leaked(reme, engine, without=()):
    assert digest(reme), "the dream wrote nothing"
    assert engine is None or "[REDACTED]" in all_requests(engine)
    places = {
        "files": all_files(reme, without),
        "git": all_git_objects(reme),
        "requests": all_requests(engine) if engine else "",
    }
    leaks = [f"{name} in {place}" for place, text in places.items() for name in cases_in(text)]
    assert not leaks, "; ".join(leaks)


def batches():
    """All the secrets in a few texts, each of which ends in one that is never closed."""
    closed = [secret.text for name, secret in corpus.SECRETS.items() if name not in corpus.UNCLOSED]
    count = len(corpus.UNCLOSED)
    return ["\n\n".join([FACT, *closed[i::count], last.text]) for i, last in enumerate(corpus.UNCLOSED.values())]


def stored(reme, cases, session="talk"):
    """What is stored of each text, by name, when each is a message."""
    capture(reme, [user(text, id=f"{session} {name}") for name, text in cases.items()], "--queue", session=session)
    return dict(zip(cases, stored_texts(reme, session), strict=True))


def changed(reme, cases, session="talk"):
    return [f"{name}: {text!r}" for name, text in stored(reme, cases, session).items() if text != cases[name]]


def test_every_case_holds_its_own_secret_and_no_other():
    assert [name for name, secret in corpus.SECRETS.items() if cases_in(secret.text) != [name]] == []


def test_no_kind_of_secret_gets_through_add(reme, engine):
    messages = [user(secret.text) for secret in corpus.SECRETS.values()]
    capture(reme, [user(FACT), *messages])
    reme.run("reme-dream")
    assert_no_case_leaked(reme, engine)


def test_no_kind_of_secret_gets_through_remember(reme, engine):
    for text in [FACT, *batches()]:
        reme.run("reme-memory", "remember", text)
    reme.run("reme-dream")
    assert_no_case_leaked(reme, engine)


def test_no_kind_of_secret_gets_out_of_a_daily_note_typed_by_hand(reme, engine):
    for number, text in enumerate(batches()):
        daily(reme, text, name=f"typed-{number}")
    reme.run("reme-dream")
    assert_no_case_leaked(reme, engine, without=("daily/", "metadata/index/"))


def test_the_text_after_a_secret_is_kept(reme):
    cases = {name: f"{secret.text}\nThe end." for name, secret in corpus.SECRETS.items() if name not in corpus.UNCLOSED}
    assert [name for name, text in stored(reme, cases).items() if not text.endswith("\nThe end.")] == []


def test_redacting_twice_changes_nothing_more(reme):
    once = stored(reme, {name: secret.text for name, secret in corpus.SECRETS.items()})
    altered = changed(reme, once, session="again")
    assert not altered, "\n".join(altered)


def test_hashes_public_keys_and_ordinary_code_pass_byte_for_byte(reme):
    altered = changed(reme, corpus.HARMLESS)
    assert not altered, "\n".join(altered)
