"""Saves the server's prompt cache between runs, so that the tool descriptions are read only once.

The server reuses only the tokens that a new prompt starts with, so a state saved under other tools
costs time and is never wrong. For the same reason, failing to save or restore it is not an error.
"""

import json
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from tooltalk_sim.agents.local.cache import CachedFile

_TIMEOUT_SECONDS = 10


@dataclass(frozen=True)
class PromptState:
    model_path: Path
    address: str
    api_key: str = field(repr=False)

    def restore(self) -> bool:
        with suppress(OSError, HTTPException):
            saved = self._file.intact()
            return saved is not None and self._transfer("restore", saved) > 0
        return False

    def save(self) -> None:
        with suppress(OSError, HTTPException), self._file.locked(), self._file.draft() as draft:
            draft.touch(mode=0o600)  # It holds the last conversation too.
            if self._transfer("save", draft):
                self._file.publish(draft)

    @property
    def _file(self) -> CachedFile:
        return CachedFile(self.model_path.parent, f"{self.model_path.stem}-prompt", ".state")

    def _transfer(self, action: str, path: Path) -> int:
        """Have the server save or restore its slot, and return how many tokens that moved."""
        # Not urllib, which would send the key through any proxy that the environment names.
        with closing(HTTPConnection(urlsplit(self.address).netloc, timeout=_TIMEOUT_SECONDS)) as connection:
            headers = {"Authorization": f"Bearer {self.api_key}"}
            connection.request("POST", f"/slots/0?action={action}", json.dumps({"filename": path.name}), headers)
            response = connection.getresponse()
            if response.status != HTTPStatus.OK:
                return 0
            return int(json.load(response)[f"n_{action}d"])
