"""Converts, caches and serves a tiny Granite checkpoint with random weights."""

from __future__ import annotations

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest

from tooltalk_sim.agents.local import MODEL_ID, MODEL_REVISION, missing_packages, serve
from tooltalk_sim.agents.local.process import CONTEXT_TOKENS, server_process, usable_cores
from tooltalk_sim.agents.local.weights import converted_model
from tooltalk_sim.agents.providers.wire_api import Address
from tooltalk_sim.errors import InputError

if missing_packages():
    pytest.skip("needs the local extra: pip install '.[local]'", allow_module_level=True)

import gguf
import numpy as np
from huggingface_hub import constants as hub_settings

WIDTH, HEADS, KEY_HEADS, FEED_FORWARD = 64, 2, 1, 96
HEAD_WIDTH = WIDTH // HEADS
# Byte-level BPE writes the 68 unprintable bytes as the characters from U+0100 on.
VOCABULARY = [*map(chr, [*range(33, 127), *range(161, 173), *range(174, 256 + 68)]), "ab"]
END, TOOL_CALL = len(VOCABULARY), len(VOCABULARY) + 1
CONFIG = {
    "vocab_size": len(VOCABULARY) + 2,
    "max_position_embeddings": 32768,
    "num_hidden_layers": 1,
    "hidden_size": WIDTH,
    "shared_intermediate_size": FEED_FORWARD,
    "num_attention_heads": HEADS,
    "num_key_value_heads": KEY_HEADS,
    "rope_theta": 10000,
    "rms_norm_eps": 1e-5,
    "attention_multiplier": 0.125,
    "embedding_multiplier": 12,
    "residual_multiplier": 0.25,
    "logits_scaling": 4,
    "bos_token_id": END,
    "eos_token_id": END,
    "pad_token_id": END,
}
TOKENIZER = {
    "model": {"vocab": {text: number for number, text in enumerate(VOCABULARY)}, "merges": [["a", "b"]]},
    "added_tokens": [
        {"id": END, "content": "<|end_of_text|>", "special": True},
        {"id": TOOL_CALL, "content": "<tool_call>", "special": False},
    ],
}
SHAPES = {
    "embed_tokens": (len(VOCABULARY) + 2, WIDTH),
    "norm": (WIDTH,),
    "layers.0.input_layernorm": (WIDTH,),
    "layers.0.post_attention_layernorm": (WIDTH,),
    "layers.0.self_attn.q_proj": (WIDTH, WIDTH),
    "layers.0.self_attn.k_proj": (KEY_HEADS * HEAD_WIDTH, WIDTH),
    "layers.0.self_attn.v_proj": (KEY_HEADS * HEAD_WIDTH, WIDTH),
    "layers.0.self_attn.o_proj": (WIDTH, WIDTH),
    "layers.0.shared_mlp.input_linear": (2 * FEED_FORWARD, WIDTH),
    "layers.0.shared_mlp.output_linear": (WIDTH, FEED_FORWARD),
}
_random = np.random.default_rng(0)
# Sixty-fourths up to one, which bfloat16 holds exactly.
WEIGHTS = {name: (_random.integers(-64, 65, shape) / 64).astype("<f4") for name, shape in SHAPES.items()}


def safetensors() -> bytes:
    header, data = {}, b""
    for name, values in WEIGHTS.items():
        bits = values.view("<u2")[..., 1::2].tobytes()
        span = [len(data), len(data) + len(bits)]
        header[f"model.{name}.weight"] = {"dtype": "BF16", "shape": values.shape, "data_offsets": span}
        data += bits
    encoded = json.dumps(header).encode()
    return len(encoded).to_bytes(8, "little") + encoded + data


@pytest.fixture
def checkpoint(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """The tiny checkpoint, where an offline Hugging Face cache would keep the real one."""
    monkeypatch.setattr(hub_settings, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(hub_settings, "HF_HUB_OFFLINE", True)
    folder = tmp_path / "hub" / f"models--{MODEL_ID.replace('/', '--')}" / "snapshots" / MODEL_REVISION
    folder.mkdir(parents=True)
    (folder / "config.json").write_text(json.dumps(CONFIG))
    (folder / "tokenizer.json").write_text(json.dumps(TOKENIZER))
    (folder / "chat_template.jinja").write_text("{% for m in messages %}{{ m.content }}\n{% endfor %}")
    (folder / "model.safetensors").write_bytes(safetensors())
    return folder


@pytest.fixture
def cache(checkpoint: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("TOOLTALK_SIM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def ask(server: Address, text: str, key: str | None = None) -> tuple[int, Any]:
    body = {"messages": [{"role": "user", "content": text}], "max_tokens": 1}
    url = urlsplit(server.base_url)
    with closing(HTTPConnection(url.netloc, timeout=60)) as connection:
        headers = {"Authorization": f"Bearer {key or server.api_key}"}
        connection.request("POST", f"{url.path}/chat/completions", json.dumps(body), headers)
        response = connection.getresponse()
        return response.status, json.load(response)


def is_listening(base_url: str) -> bool:
    url = urlsplit(base_url)
    with socket.socket() as probe:
        return probe.connect_ex((url.hostname, url.port)) == 0


def flip_last_bit(path: Path) -> None:
    content = path.read_bytes()
    path.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))


def test_every_tensor_lands_where_llama_cpp_reads_it(cache: Path) -> None:
    def rotary_order(heads: int) -> list[int]:
        half = HEAD_WIDTH // 2
        return [h * HEAD_WIDTH + row + side for h in range(heads) for row in range(half) for side in (0, half)]

    expected = {
        "token_embd": WEIGHTS["embed_tokens"],
        "output_norm": WEIGHTS["norm"],
        "blk.0.attn_norm": WEIGHTS["layers.0.input_layernorm"],
        "blk.0.attn_q": WEIGHTS["layers.0.self_attn.q_proj"][rotary_order(HEADS)],
        "blk.0.attn_k": WEIGHTS["layers.0.self_attn.k_proj"][rotary_order(KEY_HEADS)],
        "blk.0.attn_v": WEIGHTS["layers.0.self_attn.v_proj"],
        "blk.0.attn_output": WEIGHTS["layers.0.self_attn.o_proj"],
        "blk.0.ffn_norm": WEIGHTS["layers.0.post_attention_layernorm"],
        "blk.0.ffn_gate": WEIGHTS["layers.0.shared_mlp.input_linear"][:FEED_FORWARD],
        "blk.0.ffn_up": WEIGHTS["layers.0.shared_mlp.input_linear"][FEED_FORWARD:],
        "blk.0.ffn_down": WEIGHTS["layers.0.shared_mlp.output_linear"],
    }
    tensors = {t.name.removesuffix(".weight"): t for t in gguf.GGUFReader(converted_model(cache, print)).tensors}
    assert tensors.keys() == expected.keys()
    for name, tensor in tensors.items():
        assert tensor.tensor_type.name == ("F32" if name.endswith("norm") else "Q8_0")
        values = gguf.dequantize(tensor.data, tensor.tensor_type)
        np.testing.assert_allclose(values, expected[name], atol=1 / 200, err_msg=name)


def test_multipliers_and_token_kinds_carry_over(cache: Path) -> None:
    fields = gguf.GGUFReader(converted_model(cache, print)).fields
    scales = ("attention.scale", "embedding_scale", "residual_scale", "logit_scale")
    assert [fields[f"granite.{scale}"].contents() for scale in scales] == [0.125, 12, 0.25, 4]
    kinds = fields["tokenizer.ggml.token_type"].contents()
    assert (kinds[END], kinds[TOOL_CALL]) == (gguf.TokenType.CONTROL, gguf.TokenType.USER_DEFINED)


def test_once_converted_the_download_is_not_needed(cache: Path, checkpoint: Path) -> None:
    first = converted_model(cache, print)
    (checkpoint / "model.safetensors").unlink()
    said: list[str] = []
    assert converted_model(cache, said.append) == first
    assert said == []


def test_a_damaged_model_is_made_again(cache: Path) -> None:
    path = converted_model(cache, print)
    original = path.read_bytes()
    flip_last_bit(path)
    said: list[str] = []
    assert converted_model(cache, said.append).read_bytes() == original
    assert "damaged" in said[0]


def test_a_damaged_download_is_named_and_nothing_is_cached(cache: Path, checkpoint: Path) -> None:
    (checkpoint / "model.safetensors").write_bytes(safetensors()[:-100])
    with pytest.raises(InputError, match=r"is damaged.*Delete .*models--"):
        converted_model(cache, print)
    assert [path for path in cache.iterdir() if path.suffix != ".lock"] == []


def test_no_network_and_no_copy(cache: Path, checkpoint: Path) -> None:
    (checkpoint / "model.safetensors").unlink()
    with pytest.raises(InputError, match=r"Cannot download.*Check the network"):
        converted_model(cache, print)


def test_a_cache_that_cannot_be_written(cache: Path) -> None:
    cache.write_text("a file where the folder should be")
    with pytest.raises(InputError, match="set TOOLTALK_SIM_CACHE"):
        converted_model(cache, print)


def test_a_server_that_cannot_load_its_model(tmp_path: Path) -> None:
    (path := tmp_path / "model.gguf").write_text("not a model")
    with pytest.raises(InputError, match="did not start"), server_process(path, "model", "key"):
        pytest.fail("It started.")


def test_the_server_needs_its_key_keeps_quiet_and_ends(cache: Path, capfd: pytest.CaptureFixture[str]) -> None:
    said: list[str] = []
    with serve(said.append) as server:
        status, reply = ask(server, "hello")
        assert (status, reply["model"]) == (200, MODEL_ID)
        assert ask(server, "hello", key="wrong")[0] == 401
    assert not is_listening(server.base_url)
    assert capfd.readouterr() == ("", "")
    assert server.api_key not in repr([server, said, *(path.read_bytes() for path in cache.iterdir())])


def test_a_prompt_beyond_the_context_is_refused_and_the_server_goes_on(cache: Path) -> None:
    with serve(print) as server:
        status, reply = ask(server, "x " * CONTEXT_TOKENS)
        assert (status, reply["error"]["type"]) == (400, "exceed_context_size_error")
        assert ask(server, "hello")[0] == 200


def test_the_next_run_reuses_the_prompt_unless_its_file_is_damaged(cache: Path) -> None:
    def tokens_reused(ending: str) -> int:
        with serve(print) as server:
            return int(ask(server, "x" * 50 + ending)[1]["usage"]["prompt_tokens_details"]["cached_tokens"])

    assert tokens_reused("1") == 0
    with serve(print):
        pass  # A run that asks nothing must not replace the state with an empty one.
    assert tokens_reused("2") == 50
    (state,) = cache.glob("*.state")
    flip_last_bit(state)
    assert tokens_reused("3") == 0


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_the_server_outlives_ctrl_c_but_not_its_parent(cache: Path) -> None:
    converted_model(cache, print)
    program = """
import signal, time
from tooltalk_sim.agents.local import serve
signal.signal(signal.SIGINT, lambda *_: print("interrupted", flush=True))
with serve(lambda line: None) as server:
    print(server.base_url, server.api_key, flush=True)
    time.sleep(600)
"""
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as parent:
        assert parent.stdout
        try:
            base_url, api_key = parent.stdout.readline().split()
            os.killpg(parent.pid, signal.SIGINT)
            assert parent.stdout.readline() == "interrupted\n"
            assert ask(Address(base_url, api_key), "hello")[0] == 200
        finally:
            parent.kill()
    give_up = time.monotonic() + 60
    while is_listening(base_url) and time.monotonic() < give_up:
        time.sleep(0.02)
    assert not is_listening(base_url)


@pytest.mark.parametrize(
    ("files", "limited"),
    [
        ({"cpu.max": "150000 100000"}, True),
        ({"cpu.max": "50000 100000"}, True),
        ({"cpu.max": "max 100000"}, False),
        ({"cpu/cpu.cfs_quota_us": "100000", "cpu/cpu.cfs_period_us": "100000"}, True),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, False),
    ],
)
def test_a_container_quota_limits_the_threads(tmp_path: Path, files: dict[str, str], limited: bool) -> None:
    without_quota = usable_cores(tmp_path)
    (tmp_path / "cpu").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert usable_cores(tmp_path) == (1 if limited else without_quota)


def test_importing_the_package_loads_nothing_heavy() -> None:
    program = "import sys, tooltalk_sim.agents.local as local; local.missing_packages(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "gguf", "huggingface_hub", "xllamacpp"} & set(loaded.split())
