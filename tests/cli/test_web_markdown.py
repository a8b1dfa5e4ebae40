"""How the web page shows Obsidian's Markdown, in a note and in a search's snippets."""

from pathlib import Path

import pytest

import browser
from service import wait_until

KATEX = Path("/usr/share/javascript/katex/katex.min.js")
MARKUP = "<img src=x onerror=document.body.remove()>"
FAR = "http://localhost:9"
FILLER = "A line of the story.\n\n" * 40
SNIPPETS = {
    "## Quince **jam** and *jelly* ##": "Quince jam and jelly",
    "- [x] Quince for [[People/Ada|Ada]] and [[Bo#Pantry]] ^a1": "Quince for Ada and Bo › Pantry",
    "> [!tip]- Quince ==keeps== ~~badly~~ well[^1]": "Quince keeps badly well",
    "1. [Quince](https://example.org/a_(b)) ![a jar](jar.png) %%aside%%": "Quince a jar",
    "| Fruit | Who |\n|:--|--:|\n| Quince | [[People/Ada\\|Ada]] |": "Quince · Ada",
    "Quince in `**kwargs`, snake_case_name, 2 * 3 * 4, C# \\*": "Quince in **kwargs, snake_case_name, 2 * 3 * 4, C# *",
}

chromium, visit = browser.chromium, browser.visit


@pytest.fixture
def read(reme, visit):
    reme.write(".obsidian/app.json", "{}")

    def open_note(text):
        reme.write("Note.md", text)
        page = visit("note?path=Note.md")
        page.find("article")
        return page

    return open_note


def test_callouts_tasks_and_highlights(read):
    page = read(
        "> [!warning] Mind the step\n> It is wet.\n\n> [!tip]- Folded\n> Use the rail.\n\n"
        "- [x] Sweep\n- [ ] Mop\n\nIt is ==bright== and ~~dull~~.\n"
    )
    colours = {page.style(callout, "border-left-color") for callout in page.all(".callout")}
    assert len(colours) == 2
    assert not page.all(".callout p", "Use the rail.")
    page.click("summary", "Folded")
    page.find(".callout p", "Use the rail.")
    assert [box.is_selected() for box in page.all(".prose input")] == [True, False]
    assert page.style(page.find(".prose li", "Mop"), "list-style-type") == "none"
    page.find(".prose mark", "bright")
    page.find(".prose del", "dull")
    assert page.script(browser.UNLABELLED) == []
    assert not [url for url in page.requests() if "katex" in url]


def test_a_line_in_a_folded_callout_is_unfolded(reme, visit):
    reme.write("Note.md", "> [!tip]- Folded\n> First.\n>\n> Use the rail.\n")
    visit("note?path=Note.md&line=4").find(".target", "Use the rail.")


def test_a_footnote_scrolls_there_and_back(reme, read):
    reme.write("Other.md", "Theirs.[^1]\n\n[^1]: Their remark.\n")
    page = read(f"Mine.[^1]\n\n![[Other]]\n\n{FILLER}[^1]: My remark.\n")
    mark, remark = page.find(".footnote-ref a"), page.find(".footnotes li", "My remark.")
    assert not page.is_in_sight(remark)
    mark.click()
    assert page.is_in_sight(remark) and not page.is_in_sight(mark)
    page.click(".prose > .footnotes .footnote-backref")
    assert page.is_in_sight(mark)
    assert page.address == "note?path=Note.md"


@pytest.mark.skipif(not KATEX.exists(), reason="needs libjs-katex")
def test_maths_is_set_and_bad_tex_stays(read):
    page = read("Let $x \\in \\mathbb{R}$, not $\\nosuch{y}$.\n\n$$\n\\frac{a}{b}\n$$\n")
    page.find(".math mi", "ℝ")
    above, below = page.find("math[display=block] mi", "a"), page.find("math[display=block] mi", "b")
    assert above.rect["y"] < below.rect["y"]
    page.find(".math:not(:has(math))", "\\nosuch{y}")


def test_without_katex_the_tex_stays(chromium, read):
    chromium.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["*/katex.js"]})
    try:
        page = read("Let $a^2$ be.\n")
        wait_until(lambda: any("katex" in url for url in page.requests()))
        assert page.find(".prose p").text == "Let a^2 be."
        assert all("katex" in error for error in page.errors())
    finally:
        chromium.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": []})


def test_embeds_and_pictures(reme, read):
    reme.write("Art/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10"><circle r="9"/></svg>')
    reme.write("Recipes/Jam.md", "## Fruit\n\nQuince.\n\n## Method\n\nBoil it. ![[dot.svg|120]]\n")
    page = read("![[Jam#Method]]\n")
    assert "Quince" not in page.find(".embed", "Boil it.").text
    picture = page.find(".embed img[src]")
    wait_until(lambda: picture.get_property("naturalWidth") == 10)
    assert picture.size == {"width": 120, "height": 120}
    page.click(".embed-title")
    page.find("h1", "Jam")


def test_properties_link_to_notes(reme, read):
    reme.write("People/Ada.md", "A cook.\n")
    page = read('---\ncooks:\n  - "[[Ada]]"\n  - "[[Nobody]]"\nformula: a *b* c\n---\n')
    assert page.find("article .properties").text.split("\n") == ["cooks", "Ada", "Nobody", "formula", "a *b* c"]
    page.click(".properties a", "Ada")
    page.find(".prose", "A cook.")


def test_a_hostile_note_runs_nothing_and_fetches_nothing(reme, read):
    reme.write(
        "odd.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.document.body.remove()">'
        f'<script>top.document.body.remove()</script><image href="{FAR}/in.png"/></svg>',
    )
    reme.write("Inner.md", f"Inner {MARKUP}\n")
    page = read(
        f'---\ncover: {FAR}/cover.png\nsee: "[[{MARKUP}]]"\n---\n'
        f'> [!x" onclick="alert(1)] {MARKUP}\n\n> [!note] {MARKUP}\n\n=={MARKUP}== [^1] ![[Inner]]\n\n'
        f"| {MARKUP} |\n|-|\n| ![far]({FAR}/far.png) |\n\n- [ ] <iframe src={FAR}></iframe>\n\n![[odd.svg]]\n\n"
        f"$\\href{{javascript:alert(1)}}{{x}}$ $\\includegraphics{{{FAR}/tex.png}}$ $\\text{{{MARKUP}}}$\n\n"
        f"[^1]: {MARKUP}\n"
    )
    page.find(".callout-title", MARKUP)
    page.find(".prose img[src^='data:image/svg']")
    if KATEX.exists():
        page.find(".math math")
    unwanted = "script, iframe, svg, mglyph, [onerror], [onclick], [href^=javascript], img:not([data-path])"
    assert page.script(f"return document.querySelectorAll('main :is({unwanted})').length") == 0


def test_snippets_are_plain_text_with_their_matches_marked(reme, visit):
    for number, source in enumerate(SNIPPETS):
        reme.write(f"Note {number}.md", f"{source}\n")
    page = visit("search?q=quince")
    page.find(".hit")
    assert sorted(passage.text for passage in page.all(".passage")) == sorted(SNIPPETS.values())
    assert [mark.text for mark in page.all(".passage mark")] == ["Quince"] * len(SNIPPETS)
