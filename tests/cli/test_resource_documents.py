"""Office files, scans, tables and places in a document. The files are made here, by other programs."""

import io
import shutil
import subprocess
from datetime import date
from email.message import EmailMessage

import openpyxl
import pytest

from documents import pdf
from harness import BIN, TODAY, complaint

REPORT = """% Harbour report

The Port Authority will raise its mooring fees by nine percent in April.

| Company     | City  | Staff |
|-------------|-------|-------|
| Alder Mills | Leeds | 150   |
| Birch Foods | York  | 137   |
"""
ROWS = ["Company        City        Staff", "Alder Mills        Leeds        150", "Birch Foods        York        137"]


def add(reme, name, content, **options):
    return reme.run("reme-resource", "add", reme.write(reme.cwd / name, content), **options)


def text_of(reme, name):
    return reme.read(f"resource/.text/{TODAY}/{name}.txt")


def best(reme, words):
    return reme.json("reme-search", "--in=resource", words)[0]


def by_pandoc(kind, text=REPORT):
    command = ["pandoc", "--standalone", f"--to={kind}", "--output=-"]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf", "epub", "ipynb"])
def test_what_pandoc_reads_keeps_its_words_and_its_rows(reme, kind):
    assert "created" in add(reme, f"report.{kind}", by_pandoc(kind)).stdout
    assert "nine percent" in best(reme, "mooring fees")["text"]
    assert "| Birch Foods | York | 137 |" in text_of(reme, f"report.{kind}")


def test_a_workbook_cites_its_sheet_and_keeps_its_secrets(reme):
    costs = [["Item", "Due", "Cost"], ["Dredging | north", date(2026, 4, 1), 9100]]
    add(reme, "book.xlsx", workbook(Logins=[["Site", "Password"], ["intranet", "tulip"]], Costs=costs))
    hit = best(reme, "dredging")
    assert (hit["place"], hit["text"].splitlines()[-1]) == ("sheet Costs", r"| Dredging \| north | 2026-04-01 | 9100 |")
    assert "tulip" not in text_of(reme, "book.xlsx")


def test_forgetting_reaches_an_office_file(reme):
    add(reme, "report.docx", by_pandoc("docx"))
    reme.run("reme-memory", "forget", "--matching", "mooring fees", "--yes")
    assert reme.files("resource/*/*.docx") == []
    assert not any(b"mooring" in content for content in reme.snapshot().values())


@pytest.mark.parametrize(("name", "package"), [("a.docx", "pandoc"), ("a.xlsx", "xlsx2csv")])
def test_a_file_waits_for_its_helper(reme, name, package):
    content = by_pandoc("docx") if name == "a.docx" else workbook(Costs=[["Dredging the channel", 9100]])
    assert f"apt install {package}" in add(reme, name, content, env={"PATH": BIN}).stdout
    reme.run("reme-resource")
    assert best(reme, "mooring dredging")["path"].endswith(f"{name}.txt")


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
@pytest.mark.parametrize(("content", "cause"), [(b"PK\3\4 cut", "can read"), (b"\xd0\xcf\x11\xe0....", "password")])
def test_a_damaged_or_locked_file_is_refused_with_the_cause(reme, name, content, cause):
    assert cause in complaint(add(reme, name, content, expect=2))


def test_a_pdf_keeps_its_rows_cites_its_pages_and_loses_its_running_lines(reme):
    bodies = [["The harbour was busy in spring."], ROWS, ["The north channel needs dredging."]]
    pages = [["Acme Ports Annual", "", *body, "", f"Page {number} of 3"] for number, body in enumerate(bodies, 1)]
    add(reme, "report.pdf", pdf(*pages))
    text = text_of(reme, "report.pdf")
    assert "| Birch Foods | York | 137 |" in text
    assert (text.count("Acme Ports"), text.count("Birch"), "Page" in text, "##" in text) == (1, 1, False, False)
    assert [best(reme, word)["place"] for word in ("spring", "Birch", "dredging")] == ["page 1", "page 2", "page 3"]
    assert ' at="page 3"]' in reme.run("reme-search", "--in=resource", "dredging").stdout


def test_a_scan_is_read_by_ocr(reme):
    page = pdf(["The north channel needs dredging before the winter storms."])
    picture = subprocess.run(["pdftoppm", "-jpeg", "-r", "200"], input=page, capture_output=True, check=True).stdout
    stream = "q 612 0 0 792 0 0 cm BI /W 1700 /H 2200 /BPC 8 /CS /RGB /F [/AHx /DCT] ID " + picture.hex() + "> EI Q"
    add(reme, "scan.pdf", pdf([f") Tj ET {stream} BT ("]))
    assert best(reme, "winter storms")["place"] == "page 1"


def test_without_ocr_only_a_pdf_with_no_text_at_all_waits(reme):
    (reme.home / "pdftotext").symlink_to(shutil.which("pdftotext"))
    assert (
        "created" in add(reme, "a.pdf", pdf(["The north channel needs dredging."], []), env={"PATH": reme.home}).stdout
    )
    assert "apt install" in add(reme, "b.pdf", pdf([]), env={"PATH": reme.home}).stdout


def test_a_table_of_a_page_has_a_line_for_each_row(reme):
    def row(*cells):
        return "<tr>" + "".join(f"<td><div><p>{cell}</p></div></td>" for cell in cells) + "</tr>"

    table = (
        row("", "", "2025", "", "", "") + row("Net sales", "", "$", "3,910", "", "") + row("Margin", "", "", "4", "%")
    )
    add(reme, "filing.html", f"<h1>Results</h1><p>Sales rose in every region.</p><table>{table}</table>")
    assert text_of(reme, "filing.html").endswith("| Net sales | $3,910 |\n| Margin | 4% |\n\n")


def test_an_article_is_kept_though_its_wrapper_is_mostly_links(reme):
    links = "<ul>" + '<li><a href="/x">Another story about the harbour</a></li>' * 50 + "</ul>"
    add(reme, "p.html", f"<div>{links}<div><article><p>Mooring fees rise in April.</p></article></div>{links}</div>")
    assert text_of(reme, "p.html") == "Mooring fees rise in April.\n\n"


def test_a_page_is_read_in_the_charset_that_it_names(reme):
    words = "Piec w Łodzi osiąga 1240 stopni w każdą środę."
    add(reme, "p.html", f'<meta charset="ISO-8859-2"><p>{words}</p>'.encode("iso-8859-2"))
    assert words in text_of(reme, "p.html")


def test_a_hit_cites_its_slide(reme):
    deck = REPORT.replace("The Port", "# Fees\n\nThe Port").replace("| Company", "# Firms\n\n| Company")
    add(reme, "deck.pptx", by_pandoc("pptx", deck + "\n::: notes\nMention the dredger.\n:::\n"))
    assert "# Harbour report\n" in text_of(reme, "deck.pptx")
    assert best(reme, "mooring fees")["place"] == "slide 2"
    hit = best(reme, "Birch Foods")
    assert (hit["place"], "| Birch Foods | York | 137 |" in hit["text"]) == ("slide 3", True)
    assert best(reme, "dredger")["place"] == "slide 3"


@pytest.mark.parametrize("as_html", [False, True])
def test_a_mail_is_read_with_its_envelope(reme, as_html):
    mail = EmailMessage()
    mail["Subject"], mail["From"], mail["Date"] = "Kaigebühren", "Åsa <asa@example.org>", "Mon, 2 Mar 2026 09:30 +0100"
    mail.set_content("Die Gebühr steigt um 9 €.", charset="iso-8859-15", cte="quoted-printable")
    if as_html:
        mail.add_alternative("<p>Die <b>Gebühr</b> steigt um 9 &euro;.</p>", subtype="html", cte="base64")
    mail.add_attachment(b"\0\1", maintype="application", subtype="zip", filename="tarife.zip")
    add(reme, "m.eml", bytes(mail))
    assert [line for line in text_of(reme, "m.eml").splitlines() if line] == [
        "# Kaigebühren",
        "From: Åsa (asa@example.org). Sent: 2026-03-02 09:30.",
        "Die Gebühr steigt um 9 €.",
        "Attached, and not read: tarife.zip",
    ]


SUBTITLES = {
    "a.srt": "1\n00:00:01,000 --> 00:00:03,000\n<i>The tide</i>\nis late.\n\n"
    "2\n01:02:03,000 --> 01:02:05,000\n{\\an8}Ann: Fish & chips cost 4.\n",
    "a.vtt": "WEBVTT\n\nNOTE unseen\n\n00:01.000 --> 00:02.000 align:start\n \nThe <00:01.500><c>tide</c>\n\n"
    "00:02.000 --> 00:03.000\nThe tide\nis late.\n\nlast\n01:02:03.000 --> 01:02:05.000\n<v Ann>Fish &amp; chips cost 4.",
}


@pytest.mark.parametrize("name", SUBTITLES)
def test_subtitles_are_prose_with_their_times(reme, name):
    add(reme, name, SUBTITLES[name])
    assert "\nThe tide is late.\n" in text_of(reme, name)
    hit = best(reme, "chips")
    assert (hit["place"], hit["text"]) == ("1:02:03", "Ann: Fish & chips cost 4.")


def test_a_picture_of_text_is_read_without_a_model(reme):
    page = pdf(["The lighthouse keeper earns 4200 crowns a month."])
    picture = subprocess.run(["pdftoppm", "-png", "-r", "200"], input=page, capture_output=True, check=True).stdout
    assert "created" in add(reme, "pay.png", picture).stdout
    assert "4200 crowns" in best(reme, "lighthouse")["text"]
    reme.run("reme-memory", "forget", "--matching", "lighthouse", "--yes")
    reme.run("reme-search", "lighthouse", expect=1)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pptx", b"PK\3\4 cut", "not a whole pptx"),
        ("a.pptx", b"\xd0\xcf\x11\xe0", "password"),
        ("a.eml", b"just words\n", "no headers"),
        ("a.srt", b"just words\n", "no subtitles"),
    ],
)
def test_what_is_not_of_its_kind_is_refused(reme, name, content, cause):
    assert cause in add(reme, name, content, expect=2).stderr


def test_a_narrow_column_is_joined(reme):
    said = "The old harbour wall has weath-|ered the storms of a century, and|the town will now mend it with stone"
    more = "|from the quarry that lies beyond|the river, as was agreed with the"
    add(reme, "a.pdf", pdf((said + 4 * more + "|Harbour Board in the spring.").split("|")))
    assert "has weathered the storms" in text_of(reme, "a.pdf")
    assert "with the Harbour Board" in text_of(reme, "a.pdf")


@pytest.mark.parametrize(
    "days",
    [("25/03/2026", "01/04/2026"), ("3/25/26", "4/1/26"), ("25-Mar-26", "1-Apr-26"), ("March 25 2026", "April 1 2026")],
)
def test_a_total_and_a_missing_value_do_not_spoil_a_column(reme, days):
    add(reme, "a.csv", f"Day,Tonnes\n{days[0]},5\n{days[1]},7\nn/a,N/A\nTotal,12\n")
    note = reme.read(reme.files("daily/*/*.md")[0])
    assert "Day (dates from 2026-03-25 to 2026-04-01)" in note and "Tonnes (numbers from 5 to 7)" in note


def test_an_encoding_can_be_named(reme):
    file = reme.write(reme.cwd / "tea.txt", "乌龙茶，两罐\n".encode("gbk"))
    assert "not an encoding" in reme.run("reme-resource", "add", "--encoding=tea", file, expect=2).stderr
    reme.run("reme-resource", "add", "--encoding=gbk", file)
    assert best(reme, "乌龙茶")["text"] == "乌龙茶，两罐"


def test_an_empty_cell_keeps_its_column(reme):
    add(
        reme,
        "a.docx",
        by_pandoc("docx", "| Item | Jan | Feb | Mar |\n|-|-|-|-|\n| Travel | | | 200 |\n| Tea | | 9 | |\n"),
    )
    assert "| Travel | | | 200 |" in text_of(reme, "a.docx")
    add(reme, "a.pdf", pdf([*ROWS, "Cedar Tools" + 27 * " " + "88"]))
    assert "| Cedar Tools | | 88 |" in text_of(reme, "a.pdf")


def test_a_verdict_is_neither_a_footer_nor_a_heading(reme):
    def case(number):
        return [f"Shop {number} asks for a licence to sell wine on its own terrace.", "Granted"]

    add(reme, "a.pdf", pdf(*(case(page) + case(page + 10) for page in range(4))))
    assert text_of(reme, "a.pdf").count("Granted") == 8 and "# Granted" not in text_of(reme, "a.pdf")


def test_a_late_row_is_found_by_its_column_and_past_the_note(reme):
    rows = [[year, 3 * year] for year in range(1800, 2020)]
    add(reme, "a.xlsx", workbook(Harvest=[["Year", "Quinces"], *rows], Rain=[["Year", "Inches"], *rows]))
    hit = reme.json("reme-search", "quinces 1990")[0]
    assert hit["place"] == "sheet Harvest" and "| 1990 | 5970 |" in hit["text"]


def test_a_list_of_rooms_is_no_wallet_seed(reme):
    rooms = "two dining rooms, private dining room, bar area, mini golf course, carnival"
    add(reme, "a.txt", f"Recovery House has {rooms}.\n")
    assert rooms in best(reme, "golf")["text"]
