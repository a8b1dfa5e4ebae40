"""How `reme-study add` reads graded results: their forms, their dates, repeats and bad rows."""

import json

import pytest

from harness import TODAY, complaint
from study_files import nodes, right, tallies, wrong

HEADER = "date,topic,result,error\n"
ROWS = "2026-02-25,Fractions,wrong,Added the denominators\n2026-02-25,Fractions,right,\n2026-02-26,Décimales,right,\n"
CLEAN = HEADER + ROWS
TALLIES = {("2026-02-25", "Fractions"): (1, 1), ("2026-02-26", "Décimales"): (1, 0)}
RECORDS = [
    wrong("Fractions", "2026-02-25", error="Added the denominators"),
    right("Fractions", "2026-02-25"),
    right("Décimales", "2026-02-26"),
]


def marked(yes, no):
    return CLEAN.replace("right", yes).replace("wrong", no)


FORMS = {
    "clean": CLEAN,
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "title and total": "Spring term,,,\n,,,\n" + CLEAN + ",,,\nTotal,,2,\n",
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "other headings": " Day ,Knowledge Point,Correct?,Mistake (if any)\n" + ROWS,
    "chinese headings": "日期,知识点,结果,错因\n" + marked("对", "错").removeprefix(HEADER),
    "timestamp column": CLEAN.replace("date", "Timestamp"),
    "weekday column": "Day," + HEADER + "".join(f"Wed,{row}\n" for row in ROWS.splitlines()),
    "merged date cells": CLEAN.replace("2026-02-25,Fractions,right", ",Fractions,right"),
    "true and false": marked("TRUE", "FALSE"),
    "ticks": marked("✓", "✗"),
    "json list": json.dumps(RECORDS, indent=2),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "json wrapped": "\ufeff" + json.dumps({"results": RECORDS}),
    "json booleans": json.dumps([{"error": None} | each | {"result": each["result"] == "right"} for each in RECORDS]),
}


def add(reme, content, *args, name="marks.csv", **options):
    return reme.run("reme-study", "add", reme.write(reme.cwd / name, content), *args, **options)


def on(*dates):
    return HEADER + "".join(f'"{date}",Ratios,right,\n' for date in dates)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_one(reme, form):
    add(reme, FORMS[form])
    assert tallies(reme) == TALLIES
    assert list(nodes(reme, "error")) == ["Added the denominators"]


def test_dates_in_any_spelling(reme):
    spellings = ["2026/2/25", "2026-02-25 14:30", "2026-02-25T23:30:00-08:00", "20260225", "46078", "25-Feb-26"]
    spellings += ["25.02.2026", "25/2/26", "February 25, 2026", "Wednesday, 25 February 2026", "2026年2月25日"]
    add(reme, on(*spellings))
    assert tallies(reme) == {("2026-02-25", "Ratios"): (len(spellings), 0)}


@pytest.mark.parametrize(
    ("dates", "args", "days"),
    [
        (["01/02/2026"], ["--date-order", "dmy"], ["2026-02-01"]),
        (["01/02/2026"], ["--date-order", "mdy"], ["2026-01-02"]),
        (["01/02/2026", "01/13/2026"], [], ["2026-01-02", "2026-01-13"]),
        (["01.02.2026"], [], ["2026-02-01"]),
        ([""], [], [TODAY]),
        ([""], ["--date", "2026-02-10"], ["2026-02-10"]),
    ],
)
def test_what_settles_the_day(reme, dates, args, days):
    add(reme, on(*dates), *args)
    assert sorted(day for day, _ in tallies(reme)) == days


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("01/02/2026,Ratios,right,", "--date-order"),
        ("2026-02-30,Ratios,right,", "2026-02-30"),
        ("2062-02-03,Ratios,right,", "future"),
        ("2026-02-03,Ratios,partly,", "such as 70%, not 'partly'"),
        ("2026-02-03,,right,", "topic"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(reme, row, words):
    said = complaint(add(reme, CLEAN + row + "\n", expect=2))
    assert "marks.csv:5" in said and words in said
    assert reme.files("memory/**/*") == []


def test_a_missing_column_and_a_bad_record_are_named(reme):
    assert "no column named result" in complaint(add(reme, "date,topic,points\n2026-02-03,Ratios,7\n", expect=2))
    assert "item 2" in complaint(add(reme, json.dumps([right("Ratios"), {"topic": "Ratios"}]), expect=2))


def test_a_bad_file_keeps_the_good_one_beside_it_out(reme):
    add(reme, on("someday"), reme.write(reme.cwd / "good.csv", CLEAN), expect=2)
    assert reme.files("memory/**/*") == []


def test_the_same_results_count_once_unless_asked(reme):
    add(reme, CLEAN)
    assert "--again" in add(reme, json.dumps(RECORDS[::-1]), name="copy.json").stdout
    assert tallies(reme) == TALLIES
    add(reme, CLEAN, "--again")
    assert tallies(reme)["2026-02-25", "Fractions"] == (2, 2)


def test_a_sheet_that_has_grown_adds_only_its_new_rows(reme):
    add(reme, CLEAN)
    add(reme, CLEAN + "2026-02-26,Décimales,right,\n2026-02-27,Ratios,wrong,\n")
    assert tallies(reme) == TALLIES | {("2026-02-26", "Décimales"): (2, 0), ("2026-02-27", "Ratios"): (0, 1)}


def test_another_sheet_adds_to_the_day(reme):
    add(reme, CLEAN)
    add(reme, HEADER + "2026-02-25,fraction,right,\n", name="evening.csv")
    assert tallies(reme)["2026-02-25", "Fractions"] == (2, 1)


def test_a_secret_in_a_cell_is_not_stored(reme):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    add(reme, f"topic,result,error\nRatios,wrong,pasted {token}\n")
    assert not [path for path, data in reme.snapshot().items() if token.encode() in data]
