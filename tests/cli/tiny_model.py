"""Makes BERT models that are small enough to write in a test, and runs one in plain Python."""

import json
import math
import random
import struct

WIDTH, HEADS, INNER, LAYERS, POSITIONS = 128, 4, 64, 2, 80
SYNONYMS = [
    ["car", "automobile"],
    ["doctor", "physician"],
    ["dog", "puppy"],
    ["refund", "repayment"],
    ["database", "postgres", "sqlite"],
    ["cafe"],
    ["play"],
    ["##ing"],
    [","],
    ["猫"],
]
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *(word for words in SYNONYMS for word in words)]


class TinyModel:
    """It knows only the synonyms, and other words mean nothing to it. With `noisy`, every weight counts instead."""

    def __init__(self, seed=1, noisy=False, **config):
        self.random = random.Random(seed)
        self.config = {
            "model_type": "bert",
            "hidden_act": "gelu",
            "hidden_size": WIDTH,
            "num_attention_heads": HEADS,
            "intermediate_size": INNER,
            "num_hidden_layers": LAYERS,
            "max_position_embeddings": POSITIONS,
            "vocab_size": len(VOCABULARY),
            **config,
        }
        noise = 0.1 if noisy else 0
        meanings = {word: row for words in SYNONYMS for row in self.rows(1, WIDTH, 1) for word in words}
        self.tensors = {
            "embeddings.word_embeddings.weight": [meanings.get(w) or self.rows(1, WIDTH, noise)[0] for w in VOCABULARY],
            "embeddings.position_embeddings.weight": self.rows(POSITIONS, WIDTH, noise),
            "embeddings.token_type_embeddings.weight": self.rows(2, WIDTH, noise),
        }
        norms, shapes = ["embeddings"], {}
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            norms += [f"{layer}.attention.output", f"{layer}.output"]
            for part in ("self.query", "self.key", "self.value", "output.dense"):
                shapes[f"{layer}.attention.{part}"] = WIDTH, WIDTH
            shapes |= {f"{layer}.intermediate.dense": (INNER, WIDTH), f"{layer}.output.dense": (WIDTH, INNER)}
        for name, (outputs, inputs) in shapes.items():
            self.tensors[f"{name}.weight"] = self.rows(outputs, inputs, noise)
            self.tensors[f"{name}.bias"] = self.rows(1, outputs, noise)
        for name in norms:
            self.tensors[f"{name}.LayerNorm.weight"] = [[1 + value for value in self.rows(1, WIDTH, noise)[0]]]
            self.tensors[f"{name}.LayerNorm.bias"] = self.rows(1, WIDTH, noise)

    def rows(self, count, size, spread):
        return [[self.random.gauss(0, spread) if spread else 0.0 for _ in range(size)] for _ in range(count)]

    def files(self):
        header, data = {}, bytearray()
        for name, rows in self.tensors.items():
            begin = len(data)
            data += b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
            header[name] = {"dtype": "F32", "shape": [len(rows), len(rows[0])], "data_offsets": [begin, len(data)]}
        text = json.dumps(header).encode()
        return {
            "config.json": json.dumps(self.config).encode(),
            "vocab.txt": "".join(word + "\n" for word in VOCABULARY).encode(),
            "model.safetensors": struct.pack("<Q", len(text)) + text + data,
        }

    def write(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.files().items():
            (folder / name).write_bytes(content)
        return folder

    def dense(self, name, row):
        weights, [bias] = self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"]
        return [dot(factors, row) + added for factors, added in zip(weights, bias, strict=True)]

    def norm(self, name, *rows):
        row = list(map(sum, zip(*rows, strict=True)))
        centred = [value - sum(row) / WIDTH for value in row]
        deviation = math.sqrt(dot(centred, centred) / WIDTH + 1e-12)
        [gain], [bias] = self.tensors[f"{name}.LayerNorm.weight"], self.tensors[f"{name}.LayerNorm.bias"]
        return [value / deviation * factor + added for value, factor, added in zip(centred, gain, bias, strict=True)]

    def attend(self, layer, rows):
        queries, keys, values = (
            [self.dense(f"{layer}.attention.self.{part}", row) for row in rows] for part in ("query", "key", "value")
        )
        size = WIDTH // HEADS
        for query in queries:
            mixed = []
            for head in (slice(at, at + size) for at in range(0, WIDTH, size)):
                odds = [math.exp(dot(query[head], key[head]) / math.sqrt(size)) for key in keys]
                mixed += [dot(odds, column) / sum(odds) for column in zip(*(v[head] for v in values), strict=True)]
            yield self.dense(f"{layer}.attention.output.dense", mixed)

    def encode(self, tokens):
        """A row for each token."""
        words, places, types = (self.tensors[f"embeddings.{kind}_embeddings.weight"] for kind in KINDS)
        rows = [self.norm("embeddings", words[token], places[at], types[0]) for at, token in enumerate(tokens)]
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            rows = [
                self.norm(f"{layer}.attention.output", *pair)
                for pair in zip(rows, self.attend(layer, rows), strict=True)
            ]
            wide = [[gelu(value) for value in self.dense(f"{layer}.intermediate.dense", row)] for row in rows]
            rows = [
                self.norm(f"{layer}.output", row, self.dense(f"{layer}.output.dense", inner))
                for row, inner in zip(rows, wide, strict=True)
            ]
        return rows


KINDS = ("word", "position", "token_type")


def dot(one, other):
    return sum(a * b for a, b in zip(one, other, strict=True))


def gelu(value):
    return value * (1 + math.erf(value / math.sqrt(2))) / 2


def cosine(one, other):
    return dot(one, other) / math.sqrt(dot(one, one) * dot(other, other))


def model_file(reme):
    return reme.home / ".local/share/reme/models/embedding.model"


def install(reme, model=None):
    """Makes it the local model, without starting to embed the workspace."""
    folder = (model or TinyModel()).write(reme.home / "tiny")
    reme.run("reme-model", "fetch", folder, env={"REME_WORKSPACE": None})
    return folder
