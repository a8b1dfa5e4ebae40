"""The default model, fetched from its hub, beside its reference implementation."""

import os
from pathlib import Path

import pytest
from reference import Reference

from harness import PROJECT, Reme
from notes import ranked

CACHE = Path(os.environ["REME_REFERENCE"]).resolve()
ODD_TEXTS = [
    "",
    "Crème brûlée, İstanbul, STRASSE and straße; ﬁne ｗｉｄｅ ΟΔΟΣ",
    "tabs\tand\u00a0spaces\u2028zero\u200bwidth\x07 soft\u00adhyphen \ufffd",
    "我们使用 Postgres。ひらがな 한국어 مرحبا привет नमस्ते 🙂",
    "maxOldSpaceSize=4096; src/app.ts:12 “quoted” — $5 ±3% <a href='x'>",
    "a" * 101 + " " + "word " * 400,
]


@pytest.fixture
def reme(tmp_path):
    tools = Reme(tmp_path)
    tools.env["REME_MODELS"] = str(CACHE / "models")
    tools.run("reme-model", "fetch", "english", env={**os.environ, **tools.env, "REME_WORKSPACE": None})
    return tools


@pytest.fixture(scope="module")
def texts():
    pages = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
    return [*ODD_TEXTS, *(paragraph for page in pages for paragraph in page.read_text().split("\n\n"))]


def test_tokens_are_the_references(reme, texts):
    ours = [record["tokens"] for record in reme.json("reme-model", "embed", "--tokens", stdin=texts)]
    assert ours == Reference(CACHE, "model.onnx").tokens(texts)


def test_vectors_are_the_references(reme, texts):
    ours = [record["embedding"] for record in reme.json("reme-model", "embed", stdin=texts)]
    cosines = (Reference(CACHE, "model.onnx").vectors(texts) * ours).sum(1)
    assert cosines.min() > 0.98
    assert cosines.mean() > 0.995


def test_a_note_is_found_in_other_words_and_nonsense_finds_nothing(reme):
    reme.write("refunds.md", "Refunds are granted within 30 days of a purchase.\n")
    reme.write("backups.md", "Get the database back from last night's snapshot.\n")
    reme.write("garden.md", "Water the tomatoes every morning.\n")
    reme.run("reme-index")
    assert ranked(reme, "can I have my money returned")[0] == "refunds.md"
    assert ranked(reme, "qwzx") == []
