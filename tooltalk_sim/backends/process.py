"""Starts, asks and ends the processes of one sandbox, which has a private folder."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections import deque
from concurrent.futures import wait
from contextlib import suppress
from multiprocessing.connection import Pipe
from pathlib import Path
from string import Template
from typing import IO, Any

from tooltalk_sim.backends.section import BackendSection
from tooltalk_sim.credentials import SECRET_NAME, in_headers, in_url, spellings
from tooltalk_sim.errors import printable
from tooltalk_sim.jsontext import Json
from tooltalk_sim.masking import masked, masked_error
from tooltalk_sim.threads import InThread
from tooltalk_sim.world.calls import PluginFaultError

DATABASE = "state.db"

_LAST_LINES = 8
_LONGEST_LINE = 4000
_SHORTEST_SECRET = 6
_ENDING_S = 30
_KEEPER = (
    f"import sys; sys.path.append({str(Path(__file__).parents[2])!r}); "
    "from tooltalk_sim.backends.child.keeper import main; main()"
)


class SandboxProcess:
    def __init__(self, section: BackendSection, working_folder: Path, *, only_lists: bool) -> None:
        self.folder = Path(tempfile.gettempdir(), f"tooltalk_sim_{secrets.token_hex(6)}")
        variables = _variables(section, self.folder, only_lists)
        self._secrets = _secrets(section, variables)
        self._connection, theirs = Pipe()
        with theirs:
            keeper = subprocess.Popen(
                [sys.executable, "-P", "-c", _KEEPER, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=[theirs.fileno()],
                cwd=working_folder,
                env=variables,
                start_new_session=True,  # A signal to the run's group must leave it to clean up.
            )
        assert keeper.stdin
        assert keeper.stdout
        self.close = weakref.finalize(self, _end, keeper, self.folder)
        self._output = output = deque[bytes](maxlen=_LAST_LINES)
        self._reading = InThread(lambda: _keep_last(keeper.stdout, output)).future
        with suppress(OSError):
            keeper.stdin.write(section.model_dump_json().encode() + b"\n")
            keeper.stdin.flush()
        self.folder.mkdir(0o700)

    def ask(self, doing: str, timeout_s: float, *request: Any) -> Json:
        """The worker's `result` or `error`. A process that is late or lost is ended."""
        try:
            self._connection.send_bytes(json.dumps(request).encode())
            if not self._connection.poll(timeout_s):
                limit = "`start_timeout`" if request[0] == "open" else "--tool-timeout"
                raise self._ended(f"took over {timeout_s:g} s {doing}. Mend it, or raise {limit}.")
            answer: Json = masked(json.loads(self._connection.recv_bytes()), self._secrets)
        except (EOFError, OSError):
            raise self._ended(f"died while trying {doing}.") from None
        if "lost" in answer:
            raise self._ended(f"could not be reached {doing}: {answer['lost']}.")
        if "crash" in answer or ("error" in answer and request[0] != "call"):
            raise PluginFaultError(f"The back end failed {doing}: {answer.get('crash') or answer['error']}")
        return answer

    def _ended(self, what: str) -> PluginFaultError:
        self.close()
        wait([self._reading], 1)
        lines = (masked(line.decode(errors="replace"), self._secrets) for line in list(self._output))
        said = "".join(f"\n  {printable(masked_error(Exception(line)))}" for line in lines)
        return PluginFaultError(f"The back end {what} {f'Its last output:{said}' if said else 'It printed nothing.'}")


def _variables(section: BackendSection, folder: Path, only_lists: bool) -> dict[str, str]:
    variables = dict(os.environ, SANDBOX=str(folder), SANDBOX_NAME=folder.name, TMPDIR=str(folder))
    variables |= {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    # `python` in a command is that of the active environment, or else the one that runs us.
    paths = [str(Path(sys.executable).parent), variables.get("PATH", os.defpath)]
    is_activated = variables.keys() & {"VIRTUAL_ENV", "CONDA_PREFIX"}
    variables["PATH"] = os.pathsep.join(paths[::-1] if is_activated else paths)
    if section.sqlite:
        variables[section.sqlite.env] = str(folder / DATABASE)
    variables |= {name: Template(value).safe_substitute(variables) for name, value in section.env.items()}
    if only_lists:
        variables["SANDBOX_ONLY_LISTS"] = "1"
    if section.sqlite or only_lists:
        guard = str(Path(__file__).with_name("guard"))
        variables["PYTHONPATH"] = os.pathsep.join(filter(None, (guard, variables.get("PYTHONPATH"))))
    return variables


def _secrets(section: BackendSection, variables: dict[str, str]) -> set[str]:
    """What the world file hands the back end, and an error could quote."""
    headers = {name: Template(value).safe_substitute(variables) for name, value in section.headers.items()}
    urls = [Template(section.address).safe_substitute(variables), *(variables[name] for name in section.env)]
    found = [credential.text for credential in in_headers(headers) if credential.is_likely]
    for url in (url for url in urls if "://" in url):
        with suppress(ValueError):
            found += (credential.text for credential in in_url(url) if credential.is_likely)
    found += (variables[name] for name in section.env if SECRET_NAME.search(name))
    return spellings(text for text in found if len(text) >= _SHORTEST_SECRET)


def _keep_last(output: IO[bytes] | None, lines: deque[bytes]) -> None:
    """In memory only, since a server may print its keys."""
    if output:
        with output:
            lines.extend(line for line in iter(lambda: output.readline(_LONGEST_LINE), b"") if line.strip())


def _end(keeper: subprocess.Popen[bytes], folder: Path) -> None:
    with suppress(OSError):
        keeper.stdin and keeper.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        keeper.wait(_ENDING_S)
    shutil.rmtree(folder, ignore_errors=True)
