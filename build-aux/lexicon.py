#!/usr/bin/env python3
"""Make the word list that the extractive engine reads, from WordNet (English) and Jieba's dictionary (Chinese).

usage: lexicon.py WORDNET_FOLDER JIEBA_DICT OUTPUT
An empty WORDNET_FOLDER or JIEBA_DICT is looked for in the usual places.

A line is WORD TAB CLASSES TAB SORT TAB COUNT, and the lines are sorted by their bytes; lexicon.cpp reads them.
CLASSES are letters, the likeliest first: n noun, v verb, a adjective, r adverb, N name. For Chinese it is Jieba's tag.
SORT is one letter for the kind of thing that a noun's first sense is. An irregular form has "=" and its base instead.
"""

import glob
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

WORDNET_PLACES = ["/usr/share/wordnet*", "/usr/share/wordnet*/dict", "/usr/local/*/[Ww]ord[Nn]et*/dict"]
JIEBA_PLACES = ["/usr/lib/python3*/*-packages/jieba", *(f"{folder}/jieba" for folder in sys.path)]
CLASSES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
SENSE_CLASSES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
# By the number of WordNet's lexicographer file; the others are abstract.
SORTS = {
    4: "e",
    5: "l",
    6: "t",
    8: "b",
    10: "m",
    11: "e",
    13: "f",
    14: "g",
    15: "w",
    17: "t",
    18: "p",
    20: "l",
    23: "q",
    27: "s",
    28: "q",
}
MIN_CHINESE_COUNT = 10


def find(given: str, places: list[str], name: str, package: str) -> Path:
    """The file `name`, in the given place or the first usual one."""
    for place in [given] if given else places:
        for found in map(Path, sorted(glob.glob(place))):
            file = found if found.is_file() else found / name
            if file.is_file():
                return file
    sys.exit(f"cannot find {name}: install {package}, or say where it is with the meson option of that name")


def rows(file: Path) -> Iterator[list[str]]:
    with file.open(encoding="utf-8", errors="replace") as lines:
        yield from (line.split() for line in lines if not line.startswith(" "))


def english(folder: Path) -> Iterator[str]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, _, times in rows(folder / "cntlist.rev"):
        lemma, _, sense = key.partition("%")
        counts[lemma][SENSE_CLASSES[sense[0]]] += int(times)
    synsets = {row[0]: (int(row[1]), row[4 : 4 + 2 * int(row[3], 16) : 2]) for row in rows(folder / "data.noun")}

    senses: defaultdict[str, dict[str, int]] = defaultdict(dict)
    sorts: dict[str, str] = {}
    for part, letter in CLASSES.items():
        for row in rows(folder / f"index.{part}"):
            lemma, offsets = row[0], row[-int(row[2]) :]
            common = [offset for offset in offsets if letter != "n" or lemma in synsets[offset][1]]
            if letter == "n":
                sorts[lemma] = SORTS.get(synsets[(common or offsets)[0]][0], "-")
            if lemma.isalpha() or (not common and sorts[lemma] == "w"):
                senses[lemma][letter if common else "N"] = len(common)
    for lemma, classes in senses.items():
        weights = {letter: (counts[lemma][letter], number) for letter, number in classes.items()}
        order = "".join(sorted(weights, key=weights.__getitem__, reverse=True))
        yield f"{lemma}\t{order}\t{sorts.get(lemma, '-')}\t{counts[lemma].total()}"
    for part in ("verb", "noun"):
        yield from (
            f"{row[0]}={CLASSES[part]}\t=\t{row[1]}\t0" for row in rows(folder / f"{part}.exc") if row[0].isalpha()
        )


def chinese(file: Path) -> Iterator[str]:
    for word, times, tag in rows(file):
        if int(times) >= MIN_CHINESE_COUNT and len(word) <= 6 and min(word) >= "\u3400":
            yield f"{word}\t{tag}\t-\t{times}"


def main() -> None:
    wordnet, jieba, output = sys.argv[1:]
    lines = [
        *english(find(wordnet, WORDNET_PLACES, "index.noun", "wordnet").parent),
        *chinese(find(jieba, JIEBA_PLACES, "dict.txt", "jieba")),
    ]
    Path(output).write_bytes(b"".join(sorted({f"{line}\n".encode() for line in lines})))


if __name__ == "__main__":
    main()
