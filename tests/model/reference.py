"""The default embedding model as its own tokenizer and ONNX Runtime compute it."""

import importlib
import os
import urllib.request
from pathlib import Path
from typing import Any

numpy = importlib.import_module("numpy")
onnxruntime = importlib.import_module("onnxruntime")
tokenizers = importlib.import_module("tokenizers")

MAX_TOKENS = 256


def fetched(folder: Path, repository: str, path: str) -> str:
    file = folder / repository / path
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
        urllib.request.urlretrieve(f"{hub}/{repository}/resolve/main/{path}", file.with_suffix(".part"))
        file.with_suffix(".part").rename(file)
    return str(file)


class Reference:
    """`weights` is model.onnx, or model_quantized.onnx for int8. The files are kept in the folder."""

    def __init__(self, folder: Path, weights: str) -> None:
        vocabulary = fetched(folder, "sentence-transformers/all-MiniLM-L6-v2", "tokenizer.json")
        self.tokenizer = tokenizers.Tokenizer.from_file(vocabulary)
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = len(os.sched_getaffinity(0))
        file = fetched(folder, "Xenova/all-MiniLM-L6-v2", f"onnx/{weights}")
        self.session = onnxruntime.InferenceSession(file, options)

    def tokens(self, texts: list[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self.tokenizer.encode_batch(texts)]

    def vectors(self, texts: list[str], batch: int = 1) -> Any:
        """Of length one. Texts of like length share a batch, so that little is padding."""
        rows = self.tokens(texts)
        order = sorted(range(len(rows)), key=lambda number: len(rows[number]))
        found = {}
        for start in range(0, len(order), batch):
            numbers = order[start : start + batch]
            length = len(rows[numbers[-1]])
            ids = numpy.array([rows[number] + [0] * (length - len(rows[number])) for number in numbers])
            mask = (ids > 0).astype("int64")
            states = self.session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
            found.update(zip(numbers, (states * mask[:, :, None]).sum(1), strict=True))
        vectors = numpy.array([found[number] for number in range(len(rows))])
        return vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True)
