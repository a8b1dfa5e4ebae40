#!/usr/bin/env python3
"""Write sentence-transformers/all-MiniLM-L6-v2 as a GGUF file, which llama-server can load.

usage: minilm-to-gguf.py MODEL_FOLDER OUTPUT
The folder holds the model's vocab.txt and model.safetensors. Needs the packages gguf and safetensors.
"""

import importlib
import sys
from pathlib import Path

LAYERS = 6


def is_special(token: str) -> bool:
    return token.startswith("[") and token.endswith("]")


def spelt_for_llama(token: str) -> str:
    """BERT marks the pieces that continue a word, and llama.cpp those that start one."""
    if is_special(token):
        return token
    return token[2:] if token.startswith("##") else "\u2581" + token


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    gguf, safetensors = importlib.import_module("gguf"), importlib.import_module("safetensors.numpy")
    folder = Path(sys.argv[1])
    writer = gguf.GGUFWriter(sys.argv[2], "bert")
    writer.add_context_length(512)
    writer.add_embedding_length(384)
    writer.add_feed_forward_length(1536)
    writer.add_block_count(LAYERS)
    writer.add_head_count(12)
    writer.add_layer_norm_eps(1e-12)
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)

    tokens = (folder / "vocab.txt").read_text(encoding="utf-8").rstrip("\n").split("\n")
    writer.add_tokenizer_model("bert")
    writer.add_token_type_count(2)
    writer.add_token_list([spelt_for_llama(token) for token in tokens])
    writer.add_token_types([gguf.TokenType.CONTROL if is_special(token) else gguf.TokenType.NORMAL for token in tokens])
    writer.add_pad_token_id(tokens.index("[PAD]"))
    writer.add_unk_token_id(tokens.index("[UNK]"))
    writer.add_bos_token_id(tokens.index("[CLS]"))
    writer.add_sep_token_id(tokens.index("[SEP]"))
    writer.add_mask_token_id(tokens.index("[MASK]"))

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, LAYERS)
    for name, tensor in safetensors.load_file(folder / "model.safetensors").items():
        if not name.startswith("pooler.") and not name.endswith("position_ids"):
            writer.add_tensor(names.get_name(name, try_suffixes=(".weight", ".bias")), tensor)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main()
