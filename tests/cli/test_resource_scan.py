"""Notes follow their resources: added, changed, renamed and deleted, by hand or by a watcher."""

import json
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from changes import add, apply, confirm, create
from documents import MINED, ORCHARD, OUTLOOK, REPORT, actions, note_for, resource_notes, scan
from harness import IS_PORTABLE, TODAY, complaint
from notes import assert_sound, daily, digest, field, found, sources
from secrets_corpus import noise
from service import Service, next_line, wait_until

NOTE = f"daily/{TODAY}/nordvik-copper-output.md"
REVISED = REPORT.replace("May", "October")
REMARK = "\nMy own view is that the pit will be late.\n"
PAGE = f"<html><body><nav>Gizmo</nav><h1>Nordvik copper output</h1><p>{MINED}</p></body></html>"
WIKI = "digest/wiki/nordvik.md"


@pytest.fixture
def report(reme):
    note_for(reme, "q3.md", REPORT)
    return reme.root / "resource/q3.md"


@pytest.fixture
def site():
    """A web server for the HTML in its `pages`, where /old has moved to /news/q3."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            page = server.pages.get(self.path.split("?")[0], "")
            self.send_response(302 if self.path == "/old" else 200 if page else 404)
            self.send_header("Location", "/news/q3")
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page.encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.url = {"/news/q3": PAGE}, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def watching(reme, tool="reme-resource", flags=("--interval", "0.05")):
    with reme.start(tool, "watch", "--json", *flags) as process:
        try:
            assert "watching" in json.loads(next_line(process.stdout))
            yield lambda: json.loads(next_line(process.stdout))
            process.terminate()
            assert process.wait() == 0
        finally:
            process.kill()


def added(reme, *args, **options):
    [record] = reme.json("reme-resource", "add", *args, **options)
    return record


def test_add_copies_a_file_once(reme):
    file = reme.write(reme.cwd / "q3.md", REPORT)
    record = added(reme, "q3.md")
    assert (record["resource"], record["path"]) == (f"resource/{TODAY}/q3.md", NOTE)
    assert reme.read(record["resource"]) == file.read_text()
    assert added(reme, "q3.md") == record | {"action": "unchanged"}
    file.write_text(ORCHARD)
    assert added(reme, "q3.md")["resource"] == f"resource/{TODAY}/q3-2.md"


@pytest.mark.parametrize("name", ["q3", "v1.2 report"])
def test_add_reads_stdin_under_a_name_and_a_day(reme, name):
    record = added(reme, "-", "--name", name, "--date", "2026-02-10", stdin=PAGE)
    assert record["resource"] == f"resource/2026-02-10/{name}.html"
    assert record["path"] == "daily/2026-02-10/nordvik-copper-output.md"


def test_add_goes_on_after_what_it_cannot_take(reme, site):
    reme.write(reme.cwd / "a.pages", "PK")
    reme.write(reme.cwd / "q3.md", REPORT)
    result = reme.run("reme-resource", "add", "absent.md", "a.pages", f"{site.url}/none", "q3.md", expect=2)
    assert all(word in result.stderr for word in ["absent.md", "a.pages", "404"])
    assert reme.files("resource/*/*") == [f"resource/{TODAY}/q3.md"]


def test_a_page_that_is_fetched_again_updates_its_note(reme, site):
    first = added(reme, f"{site.url}/old")
    assert field(reme.read(NOTE), "source_url") == f"{site.url}/old"
    site.pages["/news/q3"] = PAGE.replace(MINED, OUTLOOK)
    assert added(reme, f"{site.url}/old") == first | {"action": "updated"}
    assert OUTLOOK in reme.read(NOTE)


def test_a_key_in_an_address_is_not_stored(reme, site):
    key = noise(24)
    added(reme, f"{site.url}/news/q3?access_token={key}")
    assert [path for path, data in reme.snapshot().items() if key.encode() in data] == []


def test_a_second_scan_changes_nothing(reme, report):
    before = reme.snapshot(without=["metadata", ".state"])
    report.touch()
    assert scan(reme) == {}
    assert reme.snapshot(without=["metadata", ".state"]) == before
    assert NOTE in reme.read(f"daily/{TODAY}.md")


def test_a_change_rewrites_the_note_where_it_is(reme, report):
    report.write_text(REVISED.replace("# Nordvik copper", "# Revised"))
    assert actions(scan(reme, env={"REME_NOW": "2026-03-09T12:00:00Z"})) == {"q3.md": "updated"}
    assert resource_notes(reme) == {"q3.md": NOTE}
    assert ("October" in reme.read(NOTE), OUTLOOK in reme.read(NOTE)) == (True, False)


def test_a_renamed_file_keeps_its_note_until_it_is_deleted(reme, report):
    (reme.root / "resource/mines").mkdir()
    moved = report.rename(reme.root / "resource/mines/third [final] #2.md")
    assert actions(scan(reme)) == {"mines/third [final] #2.md": "renamed"}
    assert resource_notes(reme) == {"mines/third [final] #2.md": NOTE}
    moved.unlink()
    assert list(actions(scan(reme)).values()) == ["deleted"]
    assert found(reme, "Nordvik") == []


def test_a_deleted_page_leaves_no_text_behind(reme):
    note_for(reme, "a.html", PAGE)
    assert found(reme, "--in", "resource", "Nordvik")
    (reme.root / "resource/a.html").unlink()
    assert found(reme, "--in", "resource", "Nordvik") == []
    scan(reme)
    assert [path for path, data in reme.snapshot(["metadata", ".state"]).items() if b"Nordvik" in data] == []


def test_an_edited_note_is_added_to_and_outlives_its_file(reme, report):
    reme.write(NOTE, reme.read(NOTE) + REMARK)
    report.write_text(REVISED)
    scan(reme)
    note = reme.read(NOTE)
    assert (REMARK in note, "October" in note, note.count("Kiruna smelter was")) == (True, True, 1)
    report.unlink()
    assert actions(scan(reme)) == {"q3.md": "kept"}
    assert (scan(reme), reme.read(NOTE)) == ({}, note)


def test_a_note_with_the_same_name_is_left_alone(reme):
    reme.write(NOTE, REMARK)
    note_for(reme, "q3.md", REPORT)
    assert (reme.read(NOTE), resource_notes(reme)["q3.md"] != NOTE) == (REMARK, True)


def test_a_note_by_the_python_reme_is_taken_over_and_never_overwritten(reme):
    path, theirs = (
        "daily/2026-01-05/Copper.md",
        f"---\nname: Copper\nsource_resource: '[[resource/q3.md]]'\n---{REMARK}",
    )
    reme.write(path, theirs)
    file = reme.write("resource/q3.md", REPORT)
    assert (scan(reme), reme.read(path)) == ({}, theirs)
    file.write_text(REVISED)
    assert scan(reme)["q3.md"]["path"] == path
    assert (REMARK in reme.read(path), "October" in reme.read(path)) == (True, True)


def test_lost_state_doubles_no_note_and_misses_no_change(reme, report):
    note_for(reme, "same.md", ORCHARD)
    note_for(reme, "old.txt", "The ferry to Vik leaves at seven on weekdays.\n")
    [state] = reme.root.glob("**/.state")
    shutil.rmtree(state)
    report.write_text(REVISED)
    (reme.root / "resource/old.txt").rename(reme.root / "resource/new.txt")
    assert actions(scan(reme)) == {"q3.md": "updated", "new.txt": "renamed"}


def test_a_missing_folder_deletes_no_note(reme, report):
    shutil.rmtree(report.parent)
    assert (scan(reme), resource_notes(reme)) == ({}, {"q3.md": NOTE})


def test_a_scan_can_be_limited(reme):
    for name in ["a/one.md", "b/two.md", "private/three.md"]:
        reme.write(f"resource/{name}", ORCHARD + name)
    reme.write(".remeignore", "private/\n")
    assert list(scan(reme, "resource/a")) == ["a/one.md"]
    assert list(scan(reme)) == ["b/two.md"]
    assert "add" in complaint(reme.run("reme-resource", "scan", "daily/a.md", expect=2))


@pytest.mark.parametrize(("answer", "left"), [("accept", [MINED]), ("reject", [MINED, OUTLOOK])])
def test_what_only_a_deleted_resource_backed_is_held_for_retraction(reme, report, answer, left):
    talk = daily(reme, MINED)
    apply(reme, create(add(MINED, NOTE), add(OUTLOOK, NOTE), path=WIKI, name="Nordvik"))
    apply(reme, {"action": "CORROBORATE", "path": WIKI, "edits": [confirm(MINED, talk)]})
    report.unlink()
    assert "reme-review pending" in scan(reme)["q3.md"]["reason"]
    assert (sources(reme.read(WIKI)), digest(reme)) == ([talk], {WIKI: [MINED, OUTLOOK]})
    [held] = reme.json("reme-review", "pending")
    assert held["action"] == "RETRACT"
    reme.run("reme-review", answer, held["change"])
    assert (digest(reme), reme.json("reme-review", "pending", expect=1)) == ({WIKI: left}, [])
    assert_sound(reme)


def test_the_nightly_run_takes_a_resource_into_the_digest_and_out_again(reme):
    file = reme.write("resource/q3.md", REPORT)
    reme.run("reme", "nightly")
    assert resource_notes(reme) == {"q3.md": NOTE}
    assert "41,200" in str(digest(reme))
    file.unlink()
    reme.run("reme", "nightly")
    assert resource_notes(reme) == {}
    [held] = reme.json("reme-review", "pending")
    reme.run("reme-review", "accept", held["change"])
    assert found(reme, "Nordvik") == []
    assert_sound(reme)


@pytest.mark.skipif(IS_PORTABLE, reason="only Linux tells whether a file is open for writing")
def test_watch_waits_for_a_file_that_is_being_written(reme):
    with watching(reme) as heard:
        with (reme.root / "resource/q3.md").open("w") as file:
            print(REPORT[:60], end="", file=file, flush=True)
            assert heard()["action"] == "waiting"
            file.write(REPORT[60:])
        assert heard()["action"] == "created"
        assert OUTLOOK in reme.read(NOTE)
        reme.write("resource/a.docx", "PK")
        while (record := heard())["action"] == "waiting":
            pass
        assert record["action"] == "failed"
        (reme.root / "resource/q3.md").unlink()
        assert heard()["action"] == "deleted"


def test_a_growing_file_holds_up_no_other(reme):
    with watching(reme), (reme.root / "resource/run.log").open("w") as log:
        reme.write("resource/q3.md", REPORT)
        wait_until(lambda: print("tick", file=log, flush=True) or (reme.root / NOTE).exists())


def test_searches_follow_while_both_watchers_run(reme):
    with watching(reme), watching(reme, "reme-index", ()):
        file = reme.write("resource/a.html", PAGE)
        wait_until(lambda: found(reme, "tonnes"))
        assert len(found(reme, "--in", "resource", "tonnes")) == 1
        wait_until(lambda: not found(reme, "--in", "resource", "gizmo"))
        file.write_text(PAGE.replace(MINED, OUTLOOK))
        wait_until(lambda: found(reme, "Tana"))
        assert found(reme, "--in", "resource", "tonnes") == []
        file.unlink()
        wait_until(lambda: not found(reme, "Tana") and not found(reme, "--in", "resource", "Tana"))


def test_the_job_handles_the_changes_that_it_is_given(reme):
    for name, text in {"q3.md": REPORT, "other.md": ORCHARD, "a.docx": "PK"}.items():
        reme.write(f"resource/{name}", text)
    changes = [{"path": f"resource/{name}", "change": "added"} for name in ["a.docx", "q3.md"]]
    result = reme.run("reme", "auto_resource", f"changes={json.dumps(changes)}", "--json", expect=2)
    records = json.loads(result.stdout)["metadata"]["results"]
    assert [(record["success"], record["metadata"]["path"]) for record in records] == [(False, None), (True, NOTE)]
    assert list(resource_notes(reme)) == ["q3.md"]


def test_a_server_watches_the_folder(reme):
    with Service(reme, "jobs.resource_watch_loop.poll_interval=0.05") as service:
        reme.write("resource/q3.md", REPORT)
        wait_until((reme.root / NOTE).exists)
        assert service.answer("auto_resource") == "nothing new"
