"""The first process of a sandbox. It outlives the run by just long enough to remove the rest.

Its standard input closes when the run ends in any way, a kill included. It runs none of the user's tools, so none can
hang it.
"""

import contextlib
import json
import os
import shutil
import signal
import sys
import traceback

_PR_SET_CHILD_SUBREAPER = 36
_POLITE_S = 2
_CLOSE_HOOK_S = 20


def main() -> None:
    channel, section = int(sys.argv[1]), json.loads(sys.stdin.readline())
    _adopt_orphans()
    if not os.fork():
        try:
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            os.set_inheritable(channel, False)
            from tooltalk_sim.backends.child.worker import serve

            serve(channel, section)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(channel)
    for ending in (signal.SIGTERM, signal.SIGHUP, signal.SIGALRM):
        signal.signal(ending, signal.default_int_handler)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            sys.stdin.read()
        _end_descendants()
        if section["hooks"]:
            from tooltalk_sim.backends.child.hooks import Hooks

            signal.alarm(_CLOSE_HOOK_S)
            Hooks(section["hooks"]).close()
    finally:
        shutil.rmtree(os.environ["SANDBOX"], ignore_errors=True)


def _adopt_orphans() -> None:
    """So that a server which detaches itself, or whose parent crashes, is still found."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _end_descendants() -> None:
    import psutil

    for ending in (signal.SIGTERM, signal.SIGKILL, signal.SIGKILL):
        for process in (descendants := psutil.Process().children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                process.send_signal(ending)
        psutil.wait_procs(descendants, _POLITE_S)
