"""The web page, in a headless Chromium, on the example workspace."""

import base64
import shutil

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

import browser
import changes
from harness import BIN, EXAMPLES, Reme
from notes import daily, found
from service import wait_until

LAST_DAY = "2026-03-12"
MIGRATIONS = "digest/wiki/migrations.md"  # the example gets it below
TASK = "Ask Odile to review"
TOKEN = "orchard-gate-test-token"
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
VIEWS = ["today", "search?q=port", "notes", "notes?tab=digest", "graph", "review", "review?tab=history", "study"]

chromium, visit = browser.chromium, browser.visit


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    reme = Reme(tmp_path_factory.mktemp("story"))
    reme.run(shutil.which("sh"), EXAMPLES / "demo.sh", BIN, "coding", reme.cwd / "played")
    reme.env |= {"REME_WORKSPACE": str(reme.cwd / "played"), "REME_NOW": f"{LAST_DAY}T23:10:00Z"}
    words = "Migrations must connect directly to Postgres on port 5432, because their advisory locks don't work"
    said = changes.add(words, next(path for path in found(reme, words) if path.startswith("daily/")))
    changes.apply(
        reme, changes.change("CREATE", said, path=MIGRATIONS, name="Migrations", description="Schema changes")
    )
    return reme.cwd / "played"


@pytest.fixture
def example(reme, story):
    """The workspace of the coding story, on its last evening."""
    shutil.copytree(story, reme.root, dirs_exist_ok=True)
    reme.env["REME_NOW"] = f"{LAST_DAY}T23:30:00Z"


def hold(reme, *statements):
    source = daily(reme, *statements, day=LAST_DAY)
    held = [changes.change("REFINE", changes.add(text, source), path=MIGRATIONS) for text in statements]
    changes.apply(reme, *held, flags=["--review"])


def test_search_marks_what_no_longer_stands(visit, example):
    page = visit("search")
    page.find(".query").send_keys("seat hold lasts 10 minutes")
    page.find(".hit .passage", "superseded")
    page.find(".hit .passage", "Now: A seat hold in Ferrybook now lasts 20 minutes.")
    assert "20 minutes" in page.find(".hit .passage p").text


def test_search_leads_to_a_note_and_its_links_and_back(visit, example):
    page = visit("search")
    page.find(".query").send_keys("prepared statements")
    page.find(".hit mark", "statements")
    page.find("[name=scope]").send_keys("Digest: pr")
    page.wait_until_gone(".hit", "daily/")
    page.find(".query").send_keys(Keys.DOWN)
    page.press(Keys.ENTER)
    page.find(".prose .target", "prepared statement")
    page.click(".prose a", "Ferrybook")
    page.find(".toolbar", "digest/wiki/ferrybook.md")
    page.find(".backlinks", "Ferrybook has been failing")
    page.driver.back()
    page.find("h1", "Ferrybook has been failing")
    page.driver.back()
    page.find(".hit mark", "statements")
    assert page.address == "search?q=prepared+statements&scope=procedure"


def test_a_line_leads_to_the_message_that_said_it(visit, example):
    page = visit(f"note?path={MIGRATIONS}")
    page.find(".statement", "port 5432").send_keys(Keys.ENTER)
    page.find(".trail mark", "advisory locks")
    page.driver.refresh()
    page.find(".trail a", "daily/2026-03-10/")
    page.click(".trail a", "user")
    page.find(".prose .target", "port 5432")


def test_an_edit_is_saved_and_a_conflicting_one_is_not(reme, visit, example):
    page = visit(f"note?path={MIGRATIONS}")
    page.click("a", "Edit")
    page.find(".editor").send_keys("\nMine, first.\n")
    page.click("button", "Save")
    page.find(".prose", "Mine, first.")

    page.press("e")
    page.find(".editor").send_keys("\nMine, second.\n")
    theirs = reme.read(MIGRATIONS) + "\nTheirs.\n"
    reme.write(MIGRATIONS, theirs)
    page.press(Keys.CONTROL, "s")
    page.find(".conflict ins", "Theirs.")
    assert reme.read(MIGRATIONS) == theirs
    page.click("button", "Save mine anyway")
    page.find(".prose", "Mine, second.")


def test_a_change_is_accepted_and_undone(reme, visit, example):
    hold(reme, "Migrations run before the canary.")
    page = visit("review")
    page.find(".diff ins", "before the canary")
    page.find(".evidence", "before the canary")
    page.click("button", "Accept")
    page.find(".empty", "Nothing is held")
    assert "canary." in reme.read(MIGRATIONS)
    page.click(".tabs a", "History")
    page.click(".change button", "Undo")
    page.find("#toast", "Undone")
    assert "canary." not in reme.read(MIGRATIONS)


def test_review_by_keyboard(reme, visit, example):
    hold(reme, "Migrations run before the canary.", "Migrations are numbered by hand.")
    page = visit("review")
    first = page.find(".change h2").text
    page.press("j")
    page.wait_until_gone(".change h2", first)
    page.find(".change h2")
    page.press("r")
    page.find("#toast", "Rejected")
    page.press("a")
    page.find("#toast", "Accepted")
    assert first in reme.read(MIGRATIONS)
    page.press("u")
    page.find("#toast", "Undone")
    assert "canary." not in reme.read(MIGRATIONS) and "numbered" not in reme.read(MIGRATIONS)


def test_the_agenda_is_answered(reme, visit, example):
    page = visit("today")
    for clicks in (["Done"], ["Snooze", "In a week"], ["Dismiss"]):
        for text in clicks:
            page.click(".topic:first-child :is(button, summary)", text)
        page.find("#toast", TASK)
        assert not page.all(".topic", TASK)
        page.click("#toast button", "Undo")
        page.find(".topic:first-child", TASK)


def test_an_empty_workspace_is_begun_and_consolidated(reme, visit):
    page = visit("today")
    page.resize(390, 800)
    page.find("h1", "empty")
    assert page.script("return document.documentElement.scrollWidth") <= 390
    page.find("#statement").send_keys(changes.NEW_PORT, Keys.ENTER)
    page.click("button", "Consolidate now")
    page.find("#toast", "Consolidated")
    page.click("a", "1 change")
    page.find(".diff ins", "8443")


def test_chat_cites_a_note(visit, example, model):
    model.answer = {"tool": "answer", "argument": None, "answer": "Port 5432.", "sources": [MIGRATIONS]}
    page = visit("today")
    page.find(".chat input").send_keys("Which port do migrations use?", Keys.ENTER)
    page.find(".reply", "Port 5432.")
    page.click(".reply a", "migrations")
    page.find("h1", "Migrations")


def test_a_node_of_the_graph_opens_its_note(visit, example):
    page = visit("graph")
    canvas = page.find("canvas[aria-busy=false]")
    page.find("input[type=search]").send_keys("migr")
    page.find(".tip", "Migrations")
    page.driver.execute_async_script("requestAnimationFrame(arguments[0])")
    ActionChains(page.driver).click(canvas).perform()
    page.find("h1", "Migrations")
    page.click(".toolbar a", "Graph")
    page.find(".heading", "around Migrations")


def test_the_graph_is_dragged_and_zoomed(visit, example):
    page = visit("graph")
    canvas = page.find("canvas[aria-busy=false]")

    def picture():
        page.driver.execute_async_script("requestAnimationFrame(arguments[0])")
        return page.script("return arguments[0].toDataURL()", canvas)

    page.find("input[type=search]").send_keys("migr")
    pictures = {picture()}
    ActionChains(page.driver).drag_and_drop_by_offset(canvas, 80, 40).perform()
    pictures.add(picture())
    ActionChains(page.driver).scroll_from_origin(ScrollOrigin.from_element(canvas), 0, -200).perform()
    wait_until(lambda: picture() not in pictures)
    assert (len(pictures), page.address) == (2, "graph")


def test_the_timeline_is_paged(reme, visit):
    for day in range(1, 17):
        reme.write(f"daily/2026-02-{day:02}/walk.md", "A walk.\n")
    page = visit("notes")
    page.click("a", "Earlier days")
    page.find("a", "Latest days")
    assert len(page.all(".day")) == 2


def test_study_has_both_graphs_and_a_plan(reme, visit):
    reme.env["REME_NOW"] = "2026-03-23T12:00:00Z"
    reme.run("reme-study", "add", EXAMPLES / "study/results.csv")
    page = visit("study")
    page.find(".facts", "Mastery")
    page.find(".day .row")
    page.click(".tabs a", "Errors")
    page.find(".facts", "Severity")


def test_markup_in_a_note_stays_text(reme, visit):
    markup = "<img src=x onerror=document.body.remove()>"
    reme.write("digest/wiki/dot.png", base64.b64decode(PIXEL))
    reme.write(
        "digest/wiki/odd.md",
        f'---\nname: "{markup}"\ndescription: "{markup}"\nmemory_tags: ["<b>tag</b>"]\n---\n\nQuince {markup}\n\n'
        "<script>document.body.remove()</script>\n\n[link](javascript:document.body.remove())\n\n"
        "![remote](http://127.0.0.1/far.png) ![local](dot.png)\n",
    )
    reme.git("init")
    reme.git("add", "digest")
    reme.git("commit", "-m", markup)
    for address in ["search?q=quince", "notes?tab=digest", "review?tab=history", "note?path=digest/wiki/odd.md"]:
        page = visit(address)
        page.find("main", markup)
        assert not page.all("main :is(script, b, [onerror], [href^=javascript], img:not([data-path]))")
    page.find(".prose img[src^='data:image/png']")


def test_every_view_fits_a_phone_and_labels_its_controls(visit, example):
    for address in [*VIEWS, f"note?path={MIGRATIONS}", f"edit?path={MIGRATIONS}"]:
        page = visit(address)
        page.resize(390, 800)
        page.find("main h1")
        assert page.script("return document.documentElement.scrollWidth") <= 390, address
        assert page.script(browser.UNLABELLED) == [], address


def test_a_missing_note_is_explained(visit, example):
    visit("note?path=digest/wiki/nothing.md").find("[role=alert]", "nothing.md")


def test_the_token_is_asked_for_and_kept_out_of_the_address(reme, visit, example):
    reme.env["REME_TOKEN"] = TOKEN
    page = visit("notes")
    page.find("dialog input").send_keys("wrong", Keys.ENTER)
    page.find("dialog .problem")
    page.find("dialog input").send_keys(TOKEN, Keys.ENTER)
    page.find(".day", "Quaypay")
    page.driver.refresh()
    page.find(".day", "Quaypay")
    assert page.address == "notes"
    assert all("401" in error for error in page.errors())
