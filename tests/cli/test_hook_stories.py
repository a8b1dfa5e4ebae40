"""What is left of four chatty coding conversations in the digest, the brief and the recall."""

import re
from pathlib import Path

import pytest

from harness import Reme
from hosts import Host, repository

QUESTIONS = [
    ("harbour", "Which port does the API listen on?", "8443"),
    ("lantern", "Which port does the dev server listen on?", "5173"),
    ("harbour", "The worker blocks forever in the integration suite, any idea why?", "REDIS_URL"),
    ("harbour", "Which Postgres version is in production?", "Postgres 15"),
    ("lantern", "How do I deploy a preview?", "make preview"),
    ("lantern", "Who should review my billing change?", "Priya"),
    ("lantern", "How are amounts stored?", "integer cents"),
]


def stories():
    """Each as (project, day, lines), where a line is (label, marking phrase, text)."""
    found = []
    for line in Path(__file__).with_name("hook_stories.txt").read_text().splitlines():
        if line.startswith("="):
            found.append((*line.split()[1:], []))
        elif not line.startswith("#"):
            found[-1][2].append(tuple(line[1:].split("|")))
    return found


def phrases(labels):
    return [phrase for _, _, lines in stories() for label, phrase, _ in lines if label in labels]


def play(reme):
    host = Host(reme)
    for project, day, lines in stories():
        now = {"REME_NOW": f"{day}T12:00:00Z"}
        talk = host.conversation(repository(reme, project), env=now)
        talk.time = now["REME_NOW"]
        for prompt, reply in zip(lines[::2], lines[1::2], strict=True):
            talk.say(prompt[2], reply[2])
        talk.send("Stop")
        talk.end()
        reme.run("reme", "nightly", env=now)
    return host


def later(host, project):
    return host.conversation(repository(host.reme, project))


def digest(host):
    return "\n".join(host.reme.read(path) for path in host.reme.files("digest/**/*.md"))


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    return play(Reme(tmp_path_factory.mktemp("stories")))


def test_every_lasting_fact_is_in_the_digest(host):
    kept = digest(host)
    assert [phrase for phrase in phrases("+") if phrase not in kept] == []


def test_announcements_of_the_next_step_stay_out(host):
    assert re.findall(r"Let me .*|I'll .*|Now I'm .*", digest(host)) == []


@pytest.mark.parametrize("phrase", ["touch the tests", "commit yet", "against staging", "refactor anything"])
def test_a_prohibition_for_one_task_stays_out(host, phrase):
    assert phrase in phrases("!")
    assert phrase not in digest(host)


@pytest.mark.parametrize("phrase", ["connection pool", "DNS lookup", "locale issue", "stale service worker"])
def test_a_hedged_guess_stays_out(host, phrase):
    assert phrase in phrases("?")
    assert phrase not in digest(host)


@pytest.mark.parametrize(("project", "question", "answer"), QUESTIONS)
def test_a_later_question_gets_its_answer(host, project, question, answer):
    assert answer in later(host, project).ask(question)


@pytest.mark.parametrize(("project", "own", "other"), [("harbour", "8443", "5173"), ("lantern", "5173", "8443")])
def test_each_project_keeps_its_port(host, project, own, other):
    context = later(host, project).ask("Which port does it listen on in dev?")
    assert own in context
    assert other not in context


def test_the_brief_has_shared_preferences_and_only_its_own_projects_notes(host):
    harbour, lantern = (later(host, project).start() for project in ("harbour", "lantern"))
    assert "named exports" in harbour
    assert "named exports" in lantern
    for phrase in ("pnpm", "imperative", "REDIS_URL"):
        assert phrase in harbour
        assert phrase not in lantern
    assert "make preview" in lantern
    assert "make preview" not in harbour


@pytest.mark.parametrize("prompt", ["continue", "still wrong, try again", "run the tests again", "add a test for this"])
def test_steering_gets_no_context(host, prompt):
    assert later(host, "harbour").ask(prompt) == later(host, "lantern").ask(prompt) == ""
