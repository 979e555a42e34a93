"""The settings of a run and the user's files that it needs, packed to be played on another machine."""

from __future__ import annotations

import os
import pickle
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tooltalk_sim.agents.models import Model
from tooltalk_sim.agents.own import PREFIX, module_and_name
from tooltalk_sim.agents.providers import WIRE_APIS
from tooltalk_sim.datasets.folder import conversation_files, files_under, subsets_apart, world_files
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.settings.commands import EvaluateSettings
from tooltalk_sim.tooltalk.loader import find_databases
from tooltalk_sim.usercode import code_near, import_root
from tooltalk_sim.world.plugins import plugin_files

_MODELS = ("model", "user_model")


@dataclass(frozen=True)
class RayPayload:
    id: str
    settings: bytes
    """Pickled apart, since a user's agent can be unpickled only once its files are in place."""
    files: dict[Path, bytes]
    import_roots: list[Path]
    working_folder: Path
    hashes: dict[str, str]
    prompting: Prompting

    @classmethod
    def of(cls, settings: EvaluateSettings, snapshot: Snapshot, prompting: Prompting) -> RayPayload:
        from ray import cloudpickle

        models = dict(zip(_MODELS, (Model(settings), Model.second("user", settings)), strict=True))
        plugins = [file for path in settings.plugins for file in plugin_files(path)]
        code = [
            _absolute(file)
            for file in (*plugins, *filter(None, (model.source_file for model in models.values() if model)))
        ]
        files = [near for file in code for near in code_near(file)]  # Python files only, so that no key file travels.
        if (root := settings.dataset) and (databases := settings.database or find_databases(root)):
            published = (*files_under(root, ".json"), *files_under(databases, ".json"))
            files += [file for file in published if not RunFolder(file.parent).is_run]
        elif root:
            for home in (root, *subsets_apart(root).values()):
                files += [*conversation_files(home), *world_files(home)]
        # Each node takes the key from its own environment, and the endpoint from the driver.
        names = {key: _portable_name(model) for key, model in models.items() if model}
        url = settings.base_url or os.getenv(WIRE_APIS[settings.api].vendor.url_variable)
        portable = settings.replace(**names, base_url=url)
        contents = {_absolute(file): file.read_bytes() for file in files}
        roots = list(dict.fromkeys(import_root(file) for file in code if file in contents))
        return cls(
            uuid.uuid4().hex, cloudpickle.dumps(portable), contents, roots, Path.cwd(), snapshot.hashes(), prompting
        )

    @contextmanager
    def unpacked(self) -> Iterator[EvaluateSettings]:
        """Under a temporary root, where every file keeps its place among the others."""
        with tempfile.TemporaryDirectory(prefix="tooltalk-sim-") as root:

            def moved(path: Path) -> Path:
                return Path(root, *Path(os.path.normpath(self.working_folder / path)).parts[1:])

            for path, content in self.files.items():
                moved(path).parent.mkdir(parents=True, exist_ok=True)
                moved(path).write_bytes(content)
            # Ray puts the driver's folders on the path, and a node may have older files there.
            originals = [entry for entry in sys.path if Path(entry) in {*self.import_roots, self.working_folder}]
            installed = [entry for entry in sys.path if entry not in originals]
            sys.path[:] = [*installed, *(str(moved(path)) for path in self.import_roots), *originals]
            settings: EvaluateSettings = pickle.loads(self.settings)
            yield settings.replace(
                **{key: _relocated(name, moved) for key in _MODELS if (name := getattr(settings, key))},
                **{key: moved(path) for key in ("dataset", "database") if (path := getattr(settings, key))},
                plugins=[moved(path) for path in settings.plugins],
            )


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _portable_name(model: Model) -> str:
    if model.settings.function or not (file := model.source_file):
        return model.name
    module = ".".join(file.relative_to(import_root(file)).with_suffix("").parts).removesuffix(".__init__")
    where, name = module_and_name(model.name)
    if where != module and not where.endswith(".py") and "/" not in where:
        return model.name  # In a namespace package, which the nodes must have installed.
    return f"{PREFIX}{_absolute(file) if code_near(file) else module}:{name}"


def _relocated(model: str, moved: Callable[[Path], Path]) -> str:
    where, name = module_and_name(model)
    return f"{PREFIX}{moved(Path(where))}:{name}" if model.startswith(PREFIX) and Path(where).is_absolute() else model
