"""Starts llama.cpp's server in a child process, and ends it."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tooltalk_sim.agents.local import child
from tooltalk_sim.errors import InputError, shorten

CONTEXT_TOKENS = 16_384
_MOST_THREADS = 8
_CGROUP = Path("/sys/fs/cgroup")
_QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


@contextmanager
def server_process(model_path: Path, alias: str, api_key: str) -> Iterator[str]:
    """Yield the server's address once it has loaded the model."""
    settings = {
        "model_path": str(model_path),
        "alias": alias,
        "api_key": api_key,
        "threads": min(usable_cores(), _MOST_THREADS),
        "context_tokens": CONTEXT_TOKENS,
        "folder": str(model_path.parent),
    }
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            [sys.executable, "-P", child.__file__],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            # Out of reach of the terminal's Ctrl-C, on POSIX and on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        ) as process,
    ):
        assert process.stdin
        assert process.stdout
        try:
            with suppress(BrokenPipeError):  # A child that is dead already is reported below.
                process.stdin.write(json.dumps(settings).encode() + b"\n")
            address = process.stdout.readline().decode().strip()
            if not address:
                status = process.wait()
                log.seek(0)
                raise _failure_to_start(log.read().decode(errors="replace"), status)
            yield address
        finally:
            process.kill()


def _failure_to_start(log: str, status: int) -> InputError:
    last_words = log.strip().rpartition("\n")[2] or f"exit status {status}"
    fix = (
        "Install the OpenMP library (libgomp1 on Debian and Ubuntu)"
        if "libgomp" in last_words
        else "Check that 1 GB of memory is free and that xllamacpp runs on this machine"
    )
    return InputError(
        f"The local model's server did not start ({shorten(last_words, 200)}). {fix}, or choose another --model."
    )


def usable_cores(cgroup: Path = _CGROUP) -> int:
    """More threads than this would stall one another at every layer."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(allowed, _container_quota(cgroup) or allowed)


def _container_quota(cgroup: Path) -> int | None:
    for names in _QUOTA_FILES:
        try:
            quota, period = (int(word) for name in names for word in (cgroup / name).read_text().split())
        except (OSError, ValueError):  # The other version of cgroups, or a quota of "max".
            continue
        if quota > 0:
            return max(1, quota // period)
    return None
