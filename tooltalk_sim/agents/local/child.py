"""Runs llama.cpp's server in the child process, with settings from stdin, until stdin closes.

The operating system closes that pipe however the parent dies, so no server is ever left behind.
"""

import json
import os
import sys
from typing import Any


def _start(model_path: str, alias: str, api_key: str, threads: int, context_tokens: int, folder: str) -> Any:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = model_path
    params.model_alias = {alias}
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [api_key]
    params.ui = False
    params.verbosity = 1  # Errors only. The next levels log the end of the key.
    params.slot_save_path = folder + os.sep
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
    params.n_ctx = context_tokens
    params.fit_params = False

    # Every token attends to some 3,000 tokens of tool descriptions, so attention costs about as much as the weights do.
    # Speculative decoding stays off: about half of the tokens drafted from n-grams are accepted, too few to gain.
    # More slots gain little on two cores, copy the tool prompt, and let rounding depend on what shares a batch.
    params.n_parallel = 1
    # These two bound memory. The prompt cache beside the slot would grow to 8 GB.
    params.n_ubatch = 128
    params.cache_ram_mib = 0
    # Prompts are read faster than with 16-bit keys.
    params.cache_type_k = xllamacpp.ggml_type.GGML_TYPE_Q8_0
    # On a CPU it wins only on long prompts. It loses on short ones and on generation, which are most of a run.
    params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    return xllamacpp.Server(params)


def main() -> None:
    to_parent = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    server = _start(**json.loads(sys.stdin.readline()))
    os.write(to_parent, f"{server.listening_address}\n".encode())
    sys.stdin.read()
    os._exit(0)  # An orderly exit would wait for the request in progress.


if __name__ == "__main__":
    main()
