"""Obsidian's Markdown as the page gets it."""

import re

import pytest


def html_of(reme, text):
    reme.write(".obsidian/app.json", "{}")
    reme.write("n.md", text)
    return reme.json("reme", "render", "path=n.md")[0]["answer"]["html"]


def bare(reme, text):
    return re.sub(r' data-sourcepos="[^"]*"', "", html_of(reme, text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A ==bright **one**== here", "A <mark>bright <strong>one</strong></mark> here"),
        ("a == b == c, `==x==`", "a == b == c, <code>==x==</code>"),
        ("So $a_1 * b_2 < c$ holds", 'So <span class="math">a_1 * b_2 &#60; c</span> holds'),
        ("It costs $5, or $10 and 3$4", "It costs $5, or $10 and 3$4"),
        ("$$\nx\n- y\n$$", '<span class="math display">x\n- y</span>'),
        ("Seen %%unseen%%. ^block-1", "<p>Seen .</p>"),
        ("~~gone~~ ~kept~", "<del>gone</del> ~kept~"),
        ("- [x] done", '<input type="checkbox" checked="" disabled="" /> done'),
        ("A[^n]\n\n[^n]: Why.", '<section class="footnotes"'),
        ("> [!tip]\n> Body", '<blockquote class="callout" data-callout="tip">\n<p class="callout-title">\nTip\n</p>'),
        ("> [!faq]- *Why*\n> So", '<summary class="callout-title">\n<em>Why</em>\n</summary>\n<p>So</p>'),
        ("| a |\n|-|\n| [[n\\|me]]<br>x |", 'data-path="n.md" data-anchor="">me</a><br>x</td>'),
        ("[[#Top]]", 'data-path="n.md" data-anchor="Top">Top</a>'),
    ],
)
def test_it_is_rendered(reme, text, expected):
    assert expected in bare(reme, text + "\n")


def test_lines_keep_their_numbers(reme):
    assert '<p data-sourcepos="10:1' in html_of(reme, "---\na: b\n---\n$$\nx\n$$\n\n%% a\nb %%\nLast\n")


def test_pictures_have_their_size(reme):
    reme.write("art/map.svg", "<svg/>")
    assert '<img data-path="art/map.svg" alt="" width="40" height="20">' in bare(reme, "![[map.svg|40x20]]\n")
    assert reme.json("reme", "read_image", "path=art/map.svg")[0]["metadata"]["mime"] == "image/svg+xml"


def test_a_note_a_section_or_a_block_is_embedded(reme):
    reme.write("fruit/pear.md", "# Pear\n\nSweet. ^taste\n\n## Storage\n\nCool.\n\n## Pests\n\nWasps. ![[n]]\n")
    for link, words in {"pear#Storage": {"Cool"}, "pear#^taste": {"Sweet"}, "pear": {"Sweet", "Cool", "Wasps"}}.items():
        assert set(re.findall("Sweet|Cool|Wasps", bare(reme, f"![[{link}]]\n"))) == words


@pytest.mark.parametrize(
    "text",
    [
        '$<img src=x>$ $$"><script>$$ ==<script>== [](formula:9) <mark onclick=x>',
        '> [!x"><script>]+ <script>\n> <script>',
        'a[^"><script>]\n\n[^"><script>]: <script>',
        "<b><!-- -->\n<script>\n\nwww.example.org/<script> ![[n#<script>|<script>]]",
    ],
)
def test_markup_stays_text(reme, text):
    assert not re.search("<(script|img|mark )", html_of(reme, text + "\n"))
