"""Converts SmolLM2 from its published files to GGUF: `to_gguf.py MODEL_FOLDER OUTPUT`.

Its makers publish no GGUF of the smallest model, and llama.cpp's own converter is not packaged and needs PyTorch.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy the bfloat16 that the weights are stored in)
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file


def add_shape(writer: gguf.GGUFWriter, model: Path) -> None:
    config = json.loads((model / "config.json").read_bytes())
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer: gguf.GGUFWriter, model: Path) -> None:
    tokenizer = json.loads((model / "tokenizer.json").read_bytes())
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.__getitem__)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(model, load_merges=True).add_to_gguf(writer)


def interleave_halves(weights: NDArray[np.float32], head_size: int) -> NDArray[np.float32]:
    """Transformers rotates row i of a head with row i + head_size / 2; llama.cpp rotates neighbouring rows."""
    return weights.reshape(-1, 2, head_size // 2, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_weights(writer: gguf.GGUFWriter, model: Path) -> None:
    config = json.loads((model / "config.json").read_bytes())
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, stored in load_file(model / "model.safetensors").items():
        weights = stored.astype(np.float32)
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            weights = interleave_halves(weights, config["hidden_size"] // config["num_attention_heads"])
        # llama.cpp takes the norms, which are the only vectors, at full precision alone.
        precision = np.float32 if weights.ndim == 1 else np.float16
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), weights.astype(precision))


def convert(model: Path, output: Path) -> None:
    writer = gguf.GGUFWriter(output, "llama")
    add_shape(writer, model)
    add_tokenizer(writer, model)
    add_weights(writer, model)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
