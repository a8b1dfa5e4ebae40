"""Two machines and a bare repository: what travels, what stays, and what holds on the other."""

import pytest

from agenda import CERTIFICATE, RENEW_ID, jot, refresh, titles
from changes import BACKUPS, FIRST, HOST, OLD_PORT, STAGING, apply, write_evidence
from harness import TODAY, Reme, complaint
from notes import bullets, capture, daily, digest, found, review_branches, user
from study_files import grade, graph_path, right, tallies, wrong

PRIVATE = "The Zorblat contract is worth 40000 euros."
LUNCH = "Lunch is at noon on Fridays."
KEY = "ghp_" + "a1B2c3D4e5F6" * 3
NOTE = f"daily/{TODAY}/talk.md"


def sync(reme, *args, **options):
    [report] = reme.json("reme", "sync", *args, **options)
    return report


def exchange(one, other):
    for machine in (one, other, one):
        sync(machine)
    assert one.git("rev-parse", "HEAD") == other.git("rev-parse", "HEAD")


def set_up(folder):
    """Two machines with no notes, and an empty repository."""
    laptop, desktop, hub = Reme(folder / "laptop"), Reme(folder / "desktop"), folder / "hub.git"
    laptop.git("init", "--bare", "--template=", "-b", "main", hub)
    return laptop, desktop, hub


def join(laptop, desktop, hub):
    write_evidence(laptop)
    apply(laptop, FIRST)
    sync(laptop, hub)
    desktop.run("reme", "init", "--from", hub)
    return laptop, desktop, hub


@pytest.fixture
def apart(tmp_path):
    return set_up(tmp_path)


@pytest.fixture
def joined(apart):
    """Both have the note about staging."""
    return join(*apart)


def sent(reme, hub):
    return reme.git("ls-tree", "-r", "--name-only", "main", cwd=hub).splitlines()


def holding(reme, word):
    return [path for path, data in reme.snapshot(without=[".git", "metadata"]).items() if word.encode() in data]


def at(time, *machines):
    for machine in machines:
        machine.env["REME_NOW"] = time


def forget(reme, *args):
    reme.run("reme-memory", "forget", "--yes", *args)


def tell_private(reme):
    capture(reme, [user(PRIVATE, created_at=f"{TODAY}T09:00:00Z")], session="private")
    reme.run("reme-dream")


def test_a_second_machine_starts_from_the_first(joined):
    laptop, desktop, _ = joined
    assert digest(desktop) == {STAGING: [OLD_PORT, HOST]}
    assert STAGING in found(desktop, "Leeds")
    exchange(desktop, laptop)
    assert desktop.run("reme", "sync").stdout == "up to date with origin\n"
    assert desktop.git("status", "--porcelain", "--untracked-files=no") == ""


def test_a_dialog_or_document_that_stayed_behind_is_no_broken_link(joined):
    laptop, desktop, _ = joined
    tell_private(laptop)
    laptop.write("resource/lunch.md", LUNCH + "\n")
    laptop.run("reme-resource")
    exchange(laptop, desktop)
    desktop.write(f"daily/{TODAY}/own.md", "See [[gone.md]].\n")
    findings = desktop.json("reme-index", "check", expect=2)
    assert [finding["target"] for finding in findings if finding["kind"] == "broken_link"] == ["gone.md"]


def test_two_memories_that_began_apart_on_branches_of_different_names(apart):
    laptop, desktop, hub = apart
    laptop.git("init", "-b", "master")
    for machine, fact in ((laptop, OLD_PORT), (desktop, LUNCH)):
        daily(machine, fact)
        machine.run("reme-dream")
        sync(machine, hub)
    exchange(laptop, desktop)
    assert sorted(digest(laptop).values()) == [[LUNCH], [OLD_PORT]]
    assert laptop.git("for-each-ref", "--format=%(refname:short)", cwd=hub) == "master"


def test_two_daily_notes_of_one_name_are_kept_and_indexed(joined):
    laptop, desktop, _ = joined
    daily(laptop, LUNCH)
    daily(desktop, PRIVATE)
    sync(laptop)
    second = NOTE.replace(".md", "-2.md")
    assert sync(desktop)["renamed"] == [{"from": NOTE, "to": second}]
    exchange(laptop, desktop)
    assert [bullets(laptop.read(path)) for path in (NOTE, second)] == [[f"user: {LUNCH}"], [f"user: {PRIVATE}"]]
    assert [laptop.read(f"daily/{TODAY}.md").count(f"[[{path}]]") for path in (NOTE, second)] == [1, 1]


def test_links_of_every_form_follow_a_note_that_made_way(joined):
    laptop, desktop, _ = joined
    links = "[[{0}]], [[{0}|the talk]] and [[{0}#Terms]]"
    daily(laptop, LUNCH)
    daily(desktop, PRIVATE)
    linking = daily(desktop, f"See {links.format(NOTE)}", name="links")
    desktop.write(STAGING, desktop.read(STAGING).replace(HOST, f"{HOST}\n- See {links.format(NOTE)}", 1))
    exchange(laptop, desktop)
    for path in (linking, STAGING):
        assert links.format(NOTE.replace(".md", "-2.md")) in laptop.read(path)


def test_a_field_that_one_took_out_stays_out_when_both_append(joined):
    laptop, desktop, _ = joined
    daily(laptop, LUNCH, status="draft")
    exchange(laptop, desktop)
    daily(laptop, LUNCH, "Ferns", status="draft")
    daily(desktop, LUNCH, "Walrus")
    exchange(laptop, desktop)
    assert [text in laptop.read(NOTE) for text in ("Ferns", "Walrus", "status")] == [True, True, False]


def test_both_append_to_one_note_and_write_in_its_index(joined):
    laptop, desktop, _ = joined
    note, index = "daily/2026-02-23/talk.md", "daily/2026-02-23.md"
    for machine, line in ((laptop, "- Ferns\n"), (desktop, "- Walrus\n")):
        for path in (note, index):
            machine.write(path, machine.read(path) + line)
    exchange(laptop, desktop)
    assert bullets(laptop.read(note)) == [f"user: {OLD_PORT}", f"user: {HOST}", "Ferns", "Walrus"]
    assert [laptop.read(index).count(text) for text in ("Ferns", "Walrus", note, "<<<")] == [1, 1, 1, 0]


@pytest.mark.parametrize("shared", [None, "dialogs", "resources"])
def test_dialogs_and_resources_travel_only_on_request(joined, shared):
    laptop, desktop, hub = joined
    tell_private(laptop)
    for path in ("resource/plan.txt", "loose.md", ".env", "mem_session/chat/one.jsonl"):
        laptop.write(path, "A=1\n")
    found(laptop, "Leeds")
    sync(laptop, *(["--set", f"sync.{shared}=true"] if shared else []))
    usual = ("daily/", "digest/", ".state/dreamt/", ".state/format")
    extra = {None: [], "dialogs": ["session/dialog/private.jsonl"], "resources": ["resource/plan.txt"]}
    assert [path for path in sent(laptop, hub) if not path.startswith(usual)] == extra[shared]

    sync(desktop)
    [path] = [path for path in holding(desktop, PRIVATE) if path.startswith("digest/")]
    line = desktop.read(path).splitlines().index(f"- {PRIVATE}") + 1
    why = desktop.run("reme-review", "why", f"{path}:{line}").stdout
    assert ("session/dialog/private.jsonl is on another machine" in why) == (shared != "dialogs")


def test_why_does_not_take_a_message_of_this_machine_for_one_that_was_remembered_on_the_other(joined):
    laptop, desktop, _ = joined
    laptop.run("reme-memory", "remember", "The billing service listens on port 7001.")
    desktop.run("reme-memory", "remember", "The search service listens on port 7002.")
    exchange(laptop, desktop)
    [path] = [path for path in holding(desktop, "7001") if path.startswith("daily/") and path.count("/") == 2]
    [line] = [number for number, text in enumerate(desktop.read(path).splitlines(), 1) if text.endswith("port 7001.")]
    why = desktop.run("reme-review", "why", f"{path}:{line}").stdout
    assert "not found in session/dialog/remembered.jsonl" in why and "7002" not in why


@pytest.mark.parametrize("path", [NOTE, "resource/keys.txt", STAGING, "cited"])
def test_a_secret_stays_here(joined, path):
    laptop, _, hub = joined
    if path == "cited":
        path = daily(laptop, LUNCH, f"The token is {KEY}")
        laptop.run("reme-dream")
    else:
        laptop.write(path, f"- The token is {KEY}\n")
    result = laptop.run("reme", "sync", "--set", "sync.resources=true", expect=2 if path == STAGING else 0)
    assert KEY not in laptop.git("log", "-p", "--all", cwd=hub)
    assert path in result.stderr


@pytest.mark.parametrize("target", [("--matching", "Zorblat"), ("--session", "private")])
@pytest.mark.parametrize("told", ["here", "there", "here, and dreamt there", "here, and edited there"])
def test_what_one_forgets_the_other_forgets(joined, target, told):
    laptop, desktop, _ = joined
    capture(desktop if told == "there" else laptop, [user(PRIVATE, created_at=f"{TODAY}T09:00:00Z")], session="private")
    exchange(laptop, desktop)
    [note] = desktop.files(f"daily/{TODAY}/*.md")
    if "edited" in told:
        desktop.write(note, desktop.read(note) + "- Ferns\n")
    else:
        (laptop if told == "here" else desktop).run("reme-dream")
    forget(laptop, *target)
    exchange(laptop, desktop)
    assert holding(laptop, "Zorblat") + holding(desktop, "Zorblat") == []
    assert OLD_PORT in desktop.read(STAGING)


@pytest.mark.parametrize("when", [f"{TODAY}T15:00:00Z", "2026-03-04T12:00:00Z"])
def test_words_that_are_said_anew_stay(joined, when):
    laptop, desktop, _ = joined
    tell_private(desktop)
    exchange(laptop, desktop)
    forget(laptop, "--matching", "Zorblat")
    at(when, laptop, desktop)
    laptop.run("reme-memory", "remember", "Zorblat is our cat.")
    exchange(laptop, desktop)
    for machine in (laptop, desktop):
        assert holding(machine, PRIVATE) == []
        assert f"daily/{when[:10]}/remembered.md" in holding(machine, "Zorblat is our cat.")


def test_a_purge_is_not_undone_by_either_machine(joined, tmp_path):
    laptop, desktop, hub = joined
    tell_private(laptop)
    exchange(laptop, desktop)
    forget(laptop, "--matching", "Zorblat", "--purge-history")
    assert "git push --force" in complaint(laptop.run("reme", "sync", expect=2))
    laptop.git("push", "--force")
    sync(laptop)
    assert "reme init --from" in complaint(desktop.run("reme", "sync", expect=2))
    fresh = Reme(tmp_path / "fresh")
    fresh.run("reme", "init", "--from", hub)
    assert digest(fresh) == digest(laptop)
    for machine in (laptop, fresh):
        assert "Zorblat" not in machine.git("log", "-p", "--all")


def test_forgotten_words_that_never_left_a_machine_are_not_sent(joined):
    laptop, desktop, hub = joined
    daily(desktop, PRIVATE, LUNCH)
    laptop.run("reme-memory", "remember", PRIVATE)
    forget(laptop, "--matching", "Zorblat")
    exchange(laptop, desktop)
    assert holding(laptop, LUNCH)
    assert "Zorblat" not in laptop.git("log", "-p", "--all", cwd=hub)


@pytest.mark.parametrize("target", [("--matching", "Zorblat"), ("--session", "private")])
@pytest.mark.parametrize("purge", [False, True])
def test_forgetting_reaches_a_dialog_that_was_shared_once(joined, target, purge):
    laptop, desktop, hub = joined
    tell_private(laptop)
    sync(laptop, "--set", "sync.dialogs=true")
    sync(desktop)
    forget(desktop, *target, *(["--purge-history"] if purge else []))
    if purge:
        desktop.git("push", "--force")
    sync(desktop)
    assert "Zorblat" not in desktop.git(*(["log", "-p"] if purge else ["grep", "."]), "main", cwd=hub)


@pytest.mark.parametrize("verb", ["done", "dismiss"])
def test_a_topic_that_one_closes_is_closed_on_both(joined, verb):
    laptop, desktop, _ = joined
    jot(laptop, CERTIFICATE)
    refresh(laptop)
    exchange(laptop, desktop)
    laptop.run("reme-proactive", verb, RENEW_ID)
    jot(desktop, "I plan to repaint the kitchen.", name="home")
    refresh(desktop)
    exchange(laptop, desktop)
    for machine in (laptop, desktop):
        refresh(machine)
        assert titles(machine, "--all") == ["Repaint the kitchen"]


def test_results_of_one_day_on_two_machines_add_up(joined):
    laptop, desktop, _ = joined
    grade(laptop, right("Fractions"), wrong("Signs"))
    grade(desktop, wrong("Fractions"))
    exchange(laptop, desktop)
    assert tallies(laptop) == tallies(desktop) == {(TODAY, "Fractions"): (1, 1), (TODAY, "Signs"): (0, 1)}
    assert laptop.read(graph_path()) == desktop.read(graph_path())


def test_nightly_syncs_before_and_after_only_on_request(joined):
    laptop, desktop, _ = joined
    daily(laptop, LUNCH)
    sync(laptop)
    desktop.run("reme", "nightly")
    assert holding(desktop, LUNCH) == []
    desktop.run("reme", "nightly", "--set", "sync.auto=true")
    sync(laptop)
    assert [LUNCH] in digest(laptop).values()
    assert not laptop.json("reme", "nightly")[0]["changes"]


@pytest.mark.parametrize("verdict", ["merged", "squashed", "deleted"])
def test_a_team_reviews_a_branch(joined, tmp_path, verdict):
    laptop, desktop, hub = joined
    apply(laptop, BACKUPS, flags=["--review"])
    assert sync(laptop)["branches"] == []
    [branch] = sync(laptop, "--review")["branches"]
    team = tmp_path / "team"
    laptop.git("clone", hub, team)
    if verdict != "deleted":
        laptop.git(
            "merge", "--no-commit", "--no-ff" if verdict == "merged" else "--squash", f"origin/{branch}", cwd=team
        )
        laptop.git("commit", "-m", "Backups", cwd=team)
    laptop.git("push", "origin", "main", f":{branch}", cwd=team)
    sync(laptop, "--review")
    sync(desktop)
    assert review_branches(laptop) == []
    assert ("Backups run every night." in digest(desktop)[STAGING]) == (verdict != "deleted")
    assert ("REJECT" in desktop.git("log", "--format=%s")) == (verdict == "deleted")


@pytest.mark.parametrize("name", ["talk.sync-conflict-20260302-101010-ABCDEFG", "talk (conflicted copy 2026-03-02)"])
def test_a_conflict_copy_is_reported_and_is_no_evidence(joined, name):
    laptop, _, hub = joined
    path = daily(laptop, PRIVATE, name=name)
    assert path in laptop.run("reme", "doctor", expect=2).stdout
    assert found(laptop, "Zorblat") == []
    laptop.run("reme-dream")
    sync(laptop)
    assert holding(laptop, "Zorblat") == [path]
    assert path not in sent(laptop, hub)
