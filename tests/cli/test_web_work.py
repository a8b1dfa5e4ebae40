"""Working in the web page: adding notes and files, browsing a vault, editing rules, and chatting."""

import threading

import pytest
from selenium.webdriver import Keys

import browser
from harness import TODAY
from hosts import Host, rules_in
from mock_model import refusal
from service import PATIENCE

KYOTO = "Places/Japan/Kyoto.md"
RULES = "digest/personal/rules.md"
SHOP = "example.org/team/shop"
MARKUP = "<img src=x onerror=document.body.remove()>"

chromium, visit = browser.chromium, browser.visit


@pytest.fixture
def vault(reme):
    reme.write(".obsidian/app.json", "{}")
    reme.write(KYOTO, "The moss garden opens at nine.\n")
    reme.write("Trips/Autumn.md", "Three days in [[Kyoto]].\n")
    reme.write("Home.md", "Next: [[Autumn]].\n")


def says(answer, *sources):
    return {"tool": "answer", "argument": None, "answer": answer, "sources": list(sources)}


def texts(page, selector):
    return [element.text for element in page.all(selector)]


def test_a_note_is_added_and_replaces_none(reme, visit, vault):
    page = visit("notes?tab=folders&folder=Places/Japan")
    page.click("a", "New note here")
    page.find("[name=title]").send_keys("Kyoto")
    page.find("[name=text]").send_keys("Deer, near [[Kyoto]].")
    page.click("button", "Add note")
    page.find(".problem", f"There is a note {KYOTO} already")
    assert reme.read(KYOTO) == "The moss garden opens at nine.\n"

    page.click(".problem a")
    page.find(".prose", "moss garden")
    page.press("n")
    page.find("[name=title]").send_keys(Keys.CONTROL, "a", Keys.NULL, "Nara: a day/trip?")
    page.press(Keys.CONTROL, "s")
    page.find("h1", "Nara: a day/trip?")
    page.find(".prose a[href]", "Kyoto")
    assert reme.read("Places/Japan/Nara a day trip.md") == "# Nara: a day/trip?\n\nDeer, near [[Kyoto]].\n"


def test_a_note_stays_in_the_workspace(reme, visit):
    page = visit("add?folder=..")
    page.find("[name=title]").send_keys("Astray", Keys.ENTER)
    page.find(".compose .problem")
    assert not list(reme.root.parent.rglob("Astray.md"))


def test_a_thought_is_kept(visit, vault):
    page = visit("add")
    page.find("#statement").send_keys("The ferry leaves at six.", Keys.ENTER)
    page.click("#toast a", "Open")
    page.find(".prose", "The ferry leaves at six.")


def test_dropped_files_are_read_and_each_outcome_is_shown(reme, visit):
    good = reme.write(reme.cwd / "tides.txt", "High tide at the harbour is at noon.\n")
    bad = reme.write(reme.cwd / "broken.docx", b"\x00\x01 no archive")
    large = reme.write(reme.cwd / "atlas.txt", "Maps. " * 2000)
    page = visit("today", "service.max_body_bytes=8192")
    page.find("h1", "empty")
    page.drag("dragEnter", good)
    page.drag("dragOver", good)
    page.find("#veil", "Drop files")
    page.drag("drop", bad, large, good)
    page.find("h1", "Today")
    assert not page.all("#veil")
    assert texts(page, "#uploads .badge") == ["Failed", "Too large", "Added"]
    page.find("#uploads li:nth-child(2)", "reme-resource add takes it")
    page.click("#uploads a", "Open its note")
    page.find(".prose", "High tide")
    assert reme.read(f"resource/{TODAY}/tides.txt") == good.read_text()


def test_a_chosen_file_is_added_once(reme, visit):
    file = reme.write(reme.cwd / f"{MARKUP}.md", "Étretat has cliffs.\n")
    page = visit("add")
    page.find("button", "Choose files")
    for outcome in ["Added", "Already here"]:
        page.script("return document.querySelector('[type=file]')").send_keys(str(file))
        assert MARKUP in page.find("#uploads li:last-child", outcome).text
    assert [reme.read(path) for path in reme.files("resource/*/*")] == ["Étretat has cliffs.\n"]
    page.click("#uploads header button")
    page.wait_until_gone("#uploads")


def test_a_vault_is_browsed(visit, vault):
    page = visit("today")
    page.find(".own a", "Trips")
    page.click("#side a", "Notes")
    page.find(".place")
    assert texts(page, ".entries a:not(:has(.muted))") == ["Places", "Trips", "Home"]
    for name in ["Places", "Japan", "Kyoto"]:
        page.click(".entries a", name)
    page.find(".backlinks", "Autumn")
    page.click(".crumbs a", "Places")
    page.find(".entries a", "Japan")


def test_the_graph_holds_a_vault_of_a_thousand_notes(reme, visit):
    reme.write(".obsidian/app.json", "{}")
    for number in range(1000):
        reme.write(f"Shelf {number % 4}/Book {number}.md", f"After [[Book {number // 3}]].\n" if number else "First.\n")
    page = visit("graph")
    page.find(".heading", "1,000 notes, 999 links")
    page.find("[aria-label=Legend]", "Shelf 3")
    page.find("input[type=search]").send_keys("book 777")
    page.find(".tip", "Shelf 1/Book 777.md")
    page.press(Keys.ENTER)
    page.find("h1", "Book 777")


def test_rules_that_are_begun_here_reach_an_agent(reme, visit, shop):
    host = Host(reme)
    host.conversation(shop).turn("Why is the basket slow?")
    page = visit("projects")
    for project, rule in [("Everywhere", "Answer briefly."), ("shop", "Use pnpm.")]:
        page.click(".choices a", project)
        page.click("a", "Write rules")
        page.find(".editor")
        page.press(rule, Keys.CONTROL, "s")
        page.find(".rules li", rule)
    assert set(rules_in(host.conversation(shop).start())) == {"Answer briefly.", "Use pnpm."}
    assert rules_in(host.conversation().start()) == ["Answer briefly."]


def test_a_rule_is_added_to_those_that_were_said(reme, visit, shop):
    host = Host(reme)
    host.conversation(shop).turn("No, we always use pnpm here, never npm.")
    page = visit(f"projects?project={SHOP}")
    page.click("a", "Edit the rules")
    page.find(".editor")
    page.press("\n- Never push to main.", Keys.CONTROL, "s")
    page.find(".rules li", "Never push")
    rules = ["We always use pnpm here, never npm.", "Never push to main."]
    assert texts(page, ".rules li") == rules
    assert set(rules_in(host.conversation(shop).start())) == set(rules)


def test_a_list_of_rules_that_appeared_meanwhile_is_not_replaced(reme, visit):
    page = visit("rules")
    page.find(".editor").send_keys("Mine.")
    reme.write(RULES, theirs := "---\nkind: rules\n---\n- Theirs.\n")
    page.click("button", "Save")
    page.find(".conflict ins", "Theirs.")
    assert reme.read(RULES) == theirs


def test_hand_overs_lead_to_their_conversations(reme, visit, shop):
    talk = Host(reme).conversation(shop)
    talk.turn(f"Fix the rounding of the basket's total {MARKUP}", "It rounds half up now.", [talk.edited("basket.py")])
    talk.end()
    page = visit(f"projects?project={SHOP}")
    shown = page.find(".hand-over", "Fix the rounding").text
    assert all(part in shown for part in [MARKUP, "main", "rounds half up", "basket.py"])
    page.resize(390, 800)
    assert page.script("return document.documentElement.scrollWidth") <= 390
    page.click(".hand-over a", "Conversation")
    page.find(".prose.session", "rounds half up")


def test_chat_shows_its_progress_and_then_markdown(visit, vault, model):
    released = threading.Event()
    answer = says(f"At **nine**:\n\n- moss\n- {MARKUP}\n\n![far](http://localhost:9/far.png)", KYOTO)
    model.script = [lambda _: released.wait(PATIENCE) and answer, refusal("no credit is left")]
    page = visit("today")
    page.find(".chat input").send_keys("When does the moss garden open?", Keys.ENTER)
    page.find(".progress", "Searching for “When does the moss garden open?”")
    released.set()
    page.wait_until_gone(".progress")
    page.find(".reply strong", "nine")
    assert texts(page, ".reply li") == ["moss", MARKUP]
    page.find(".chat button:not([aria-busy])")
    page.press("And in winter?", Keys.ENTER)
    page.find(".reply .problem", "no credit is left")
    page.click(".reply a", "Kyoto")
    page.find("h1", "Kyoto")


def test_chat_outlasts_a_reload_until_a_new_conversation(visit, vault):
    page = visit("today")
    page.find(".chat input").send_keys("moss garden", Keys.ENTER)
    page.find(".reply blockquote", "opens at nine")
    page.wait_until_gone(".progress")
    page.driver.refresh()
    page.find(".question", "moss garden")
    page.find(".reply a[href]", "Kyoto")
    [kept] = page.script("return Object.values(localStorage)")
    assert kept.startswith("chat-") and "moss" not in kept
    page.click("button", "New conversation")
    page.press("three days", Keys.ENTER)
    page.find(".reply", "Three days")
    page.wait_until_gone(".progress")
    page.driver.refresh()
    page.find(".question")
    assert texts(page, ".question") == ["three days"]
    assert texts(page, ".own a") == ["Places", "Trips", "Home"]


def test_these_views_fit_a_phone_and_label_their_controls(visit, vault):
    for address in ["today", "add", "notes", "graph", "projects", "rules"]:
        page = visit(address)
        page.resize(390, 800)
        page.find("main h1")
        assert page.script("return document.documentElement.scrollWidth") <= 390, address
        assert page.script(browser.UNLABELLED) == [], address
