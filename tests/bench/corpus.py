"""Notes of about 200 words, drawn from real words by Zipf's law, with frontmatter and links."""

import random
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

FUNCTION_WORDS = """the of and to a in is that it for was on with as i be at by this have from or had not but are we an they
which you were her all she there would their his been has when who will can if so what about into than them then our"""
COMMONEST = FUNCTION_WORDS.split()
VOCABULARY_SIZE = 50_000
NOTES_A_DAY = 25
DIGEST_SHARE = 5  # one note in five


class Corpus:
    def __init__(self, lexicon: Path, seed: int) -> None:
        rows = [line.split("\t") for line in lexicon.read_text(encoding="utf-8").splitlines()]
        self.random = random.Random(seed)
        english = [row for row in rows if row[0].isascii() and row[0].isalpha() and row[0] not in COMMONEST]
        self.random.shuffle(english)
        english.sort(key=lambda row: -int(row[3]))
        self.vocabulary = (COMMONEST + [row[0] for row in english])[:VOCABULARY_SIZE]
        self.weights = list(accumulate(1 / (rank + 2.7) for rank in range(len(self.vocabulary))))

    def words(self, count: int) -> str:
        return " ".join(self.random.choices(self.vocabulary, cum_weights=self.weights, k=count))

    @staticmethod
    def path(number: int) -> str:
        if number % DIGEST_SHARE == 0:
            return f"digest/wiki/note-{number}.md"
        return f"daily/{date(2016, 1, 1) + timedelta(days=number // NOTES_A_DAY)}/note-{number}.md"

    def note(self, count: int) -> str:
        name = self.words(3).capitalize()
        paragraphs = [" ".join(f"{self.words(12).capitalize()}." for _ in range(4)) for _ in range(4)]
        links = " and ".join(f"[[{self.path(self.random.randrange(count))}]]" for _ in range(2))
        head = f'---\nname: "{name}"\ndescription: "{self.words(8)}"\n---\n\n# {name}\n\n'
        return head + "\n\n".join(paragraphs) + f"\n\nSee {links}.\n"

    def notes(self, count: int) -> Iterator[tuple[str, str]]:
        return ((self.path(number), self.note(count)) for number in range(count))
