"""Rewrites a dense Granite 4 checkpoint as the GGUF file that llama.cpp loads."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

_Q8_0 = gguf.GGMLQuantizationType.Q8_0  # At 4 bits (Q4_0) the model stops calling tools.
_ROWS_QUANTISED_AT_ONCE = 1024

# numpy has no bfloat16, so weights stay as their raw bits until a few rows at a time are widened.
_Bfloat16 = NDArray[np.uint16]


def convert(checkpoint: Path, target: Path) -> None:
    config = json.loads((checkpoint / "config.json").read_bytes())
    # The config says granitemoehybrid, but with no experts and no Mamba layers it is plain Granite.
    writer = gguf.GGUFWriter(target, arch="granite")
    try:
        _add_hyperparameters(writer, config)
        _add_tokenizer(writer, checkpoint, config)
        for name, weights in _llama_cpp_tensors(_Safetensors(checkpoint / "model.safetensors"), config):
            if weights.ndim == 1:
                writer.add_tensor(f"{name}.weight", _widen(weights))
            else:
                writer.add_tensor(f"{name}.weight", _quantise(weights), raw_dtype=_Q8_0)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()


class _Safetensors:
    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            header_size = int.from_bytes(file.read(8), "little")
            self._entries = json.loads(file.read(header_size))
            self._data_start = file.tell()

    def read(self, name: str) -> _Bfloat16:
        entry = self._entries[f"model.{name}.weight"]
        if entry["dtype"] != "BF16":
            raise ValueError(f"{name} is {entry['dtype']}, not BF16")
        start, end = entry["data_offsets"]
        bits = np.fromfile(self._path, "<u2", count=(end - start) // 2, offset=self._data_start + start)
        return bits.reshape(entry["shape"])


def _llama_cpp_tensors(source: _Safetensors, config: dict[str, Any]) -> Iterator[tuple[str, _Bfloat16]]:
    # There is no output matrix: it is tied to the embeddings.
    yield "token_embd", source.read("embed_tokens")
    yield "output_norm", source.read("norm")
    for index in range(config["num_hidden_layers"]):
        layer, block = f"layers.{index}", f"blk.{index}"
        query, key = source.read(f"{layer}.self_attn.q_proj"), source.read(f"{layer}.self_attn.k_proj")
        gate, up = np.split(source.read(f"{layer}.shared_mlp.input_linear"), 2)
        yield f"{block}.attn_norm", source.read(f"{layer}.input_layernorm")
        yield f"{block}.attn_q", _pair_rotary_rows(query, config["num_attention_heads"])
        yield f"{block}.attn_k", _pair_rotary_rows(key, config["num_key_value_heads"])
        yield f"{block}.attn_v", source.read(f"{layer}.self_attn.v_proj")
        yield f"{block}.attn_output", source.read(f"{layer}.self_attn.o_proj")
        yield f"{block}.ffn_norm", source.read(f"{layer}.post_attention_layernorm")
        yield f"{block}.ffn_gate", gate
        yield f"{block}.ffn_up", up
        yield f"{block}.ffn_down", source.read(f"{layer}.shared_mlp.output_linear")


def _pair_rotary_rows(weights: _Bfloat16, heads: int) -> _Bfloat16:
    """The checkpoint rotates each half of a head against the other; llama.cpp rotates adjacent rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _widen(weights: _Bfloat16) -> NDArray[np.float32]:
    return (weights.astype(np.uint32) << 16).view(np.float32)


def _quantise(weights: _Bfloat16) -> NDArray[np.uint8]:
    blocks = np.empty(gguf.quant_shape_to_byte_shape(weights.shape, _Q8_0), np.uint8)
    for start in range(0, len(weights), _ROWS_QUANTISED_AT_ONCE):
        rows = slice(start, start + _ROWS_QUANTISED_AT_ONCE)
        blocks[rows] = gguf.quantize(_widen(weights[rows]), _Q8_0)
    return blocks


def _add_hyperparameters(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["shared_intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_attention_scale(config["attention_multiplier"])
    writer.add_embedding_scale(config["embedding_multiplier"])
    writer.add_residual_scale(config["residual_multiplier"])
    writer.add_logit_scale(config["logits_scaling"])


def _add_tokenizer(writer: gguf.GGUFWriter, checkpoint: Path, config: dict[str, Any]) -> None:
    tokenizer = json.loads((checkpoint / "tokenizer.json").read_bytes())
    entries = {number: (text, gguf.TokenType.NORMAL) for text, number in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        # Control tokens are dropped from the output, where the server must see <tool_call>.
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        entries[added["id"]] = (added["content"], kind)
    in_order = [entries[number] for number in range(config["vocab_size"])]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("dbrx")
    writer.add_token_list([text for text, _ in in_order])
    writer.add_token_types([kind for _, kind in in_order])
    writer.add_token_merges([" ".join(pair) for pair in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_pad_token_id(config["pad_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template((checkpoint / "chat_template.jinja").read_text(encoding="utf-8"))
