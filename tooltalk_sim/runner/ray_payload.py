"""An evaluation with the user's files that it needs, packed to be played on another machine."""

from __future__ import annotations

import os
import pickle
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from tooltalk_sim.agents.models import Model
from tooltalk_sim.agents.own import PREFIX, module_and_name
from tooltalk_sim.datasets.folder import conversation_files, files_under, world_files
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.tooltalk.loader import find_databases
from tooltalk_sim.usercode import code_near, import_root
from tooltalk_sim.world.plugins import plugin_files

if TYPE_CHECKING:
    from tooltalk_sim.runner.evaluate import Evaluation


@dataclass(frozen=True)
class RayPayload:
    id: str
    evaluation: bytes
    """Pickled apart, since a user's agent can be unpickled only once its files are in place."""
    files: dict[Path, bytes]
    import_roots: list[Path]
    working_folder: Path
    hashes: dict[str, str]

    @classmethod
    def of(cls, evaluation: Evaluation, snapshot: Snapshot) -> RayPayload:
        from ray import cloudpickle

        selection, models = evaluation.selection, [evaluation.model, *filter(None, [evaluation.user])]
        plugins = [file for path in selection.plugins for file in plugin_files(path)]
        code = [_absolute(file) for file in (*plugins, *filter(None, (model.source_file for model in models)))]
        files = [near for file in code for near in code_near(file)]  # Python files only, so that no key file travels.
        if (root := selection.dataset) and (databases := selection.database or find_databases(root)):
            published = (*files_under(root, ".json"), *files_under(databases, ".json"))
            files += [file for file in published if not RunFolder(file.parent).is_run]
        elif root:
            files += [*conversation_files(root), *world_files(root)]
        portable = replace(
            evaluation,
            model=_portable(evaluation.model),
            user=evaluation.user and _portable(evaluation.user),
            grading=replace(evaluation.grading, judge=None),
        )
        contents = {_absolute(file): file.read_bytes() for file in files}
        roots = list(dict.fromkeys(import_root(file) for file in code if file in contents))
        return cls(uuid.uuid4().hex, cloudpickle.dumps(portable), contents, roots, Path.cwd(), snapshot.hashes())

    @contextmanager
    def unpacked(self) -> Iterator[Evaluation]:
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
            evaluation: Evaluation = pickle.loads(self.evaluation)
            selection = evaluation.selection
            yield replace(
                evaluation,
                model=_relocated(evaluation.model, moved),
                user=evaluation.user and _relocated(evaluation.user, moved),
                selection=replace(
                    selection,
                    dataset=selection.dataset and moved(selection.dataset),
                    database=selection.database and moved(selection.database),
                    plugins=[moved(path) for path in selection.plugins],
                ),
            )


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _portable(model: Model) -> Model:
    """Without the key, which each node takes from its own environment, and with the endpoint that the driver has."""
    if model.function is None and model.request.model.startswith(PREFIX):
        if not (file := model.source_file):
            return model
        module = ".".join(file.relative_to(import_root(file)).with_suffix("").parts).removesuffix(".__init__")
        where, _ = module_and_name(model.request.model)
        if where != module and not where.endswith(".py") and "/" not in where:
            return model  # In a namespace package, which the nodes must have installed.
        return _found_in(_absolute(file) if code_near(file) else module, model)
    base_url = model.connection.base_url or os.getenv("OPENAI_BASE_URL")
    return replace(model, connection=replace(model.connection, base_url=base_url))


def _relocated(model: Model, moved: Callable[[Path], Path]) -> Model:
    where = Path(module_and_name(model.request.model)[0])
    return _found_in(moved(where), model) if model.request.model.startswith(PREFIX) and where.is_absolute() else model


def _found_in(where: Path | str, model: Model) -> Model:
    _, name = module_and_name(model.request.model)
    return replace(model, request=replace(model.request, model=f"{PREFIX}{where}:{name}"))
