"""Turns a model's answer into a draft conversation file, and runs `check` and `audit` on it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from tooltalk_sim.authoring.check.conversation import problems_in
from tooltalk_sim.authoring.check.files import Loader
from tooltalk_sim.authoring.check.problem import Problem
from tooltalk_sim.authoring.probes import Probe, ProbePlayer, probes_of, reference_calls
from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.datasets.yaml_writing import yaml_text
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.errors import InputError, shorten
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.runs.entries import Reply
from tooltalk_sim.tree import entry, texts, without
from tooltalk_sim.world.calls import Outcome

TAG = "model-written"

_LONGEST_DRAFT = 30_000
_TOO_LONG = "The file is too long, or was cut off. Write a shorter one."
_AUDIT_SEED = 0
_FENCED = re.compile(r"^```[^\n`]*\n(.*?)^```", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class CheckedDraft:
    text: str
    """The file as it would be saved. The errors' line numbers are in this."""
    errors: Sequence[str] = ()
    conversation: Conversation | None = None
    """Only if there is no error."""


@dataclass(frozen=True)
class DraftChecker:
    loader: Loader
    tools: Sequence[str]
    """A draft must call one of them."""
    seen: Sequence[Outcome]
    """The dataset's reference calls, for the audit."""
    scratch: Path
    """A file for the loader to read each draft from."""

    def check(self, answer: Reply, header: Json) -> CheckedDraft:
        """The keys of `header` replace the draft's own."""
        text = max(_FENCED.findall(answer.text), key=len, default=answer.text)
        if answer.finish_reason == "length" or len(text) > _LONGEST_DRAFT:
            return CheckedDraft(text[:_LONGEST_DRAFT], [_TOO_LONG])
        try:
            self.scratch.write_bytes(text.encode())
            data = read_yaml(self.scratch).data
        except InputError as error:
            return CheckedDraft(text, [_worded(Problem.of(error, "format", self.scratch))])
        if any(size > _LONGEST_DRAFT for size in accumulate(map(len, texts(data)))):  # With its aliases expanded.
            return CheckedDraft(text, [_TOO_LONG])
        if isinstance(data, dict):
            text = _marked(data, header)
            self.scratch.write_bytes(text.encode())
        source = self.loader.load(self.scratch)
        errors = [_worded(problem) for problem in problems_in(source) if problem.is_error]
        if source.loaded is None:
            return CheckedDraft(text, errors)
        if source.tools_called.isdisjoint(self.tools):
            errors.append("No turn calls any of the tools that are to be tested. Add a request that needs one.")
        errors = errors or list(dict.fromkeys(self._audit(source.loaded)))
        return CheckedDraft(text, errors, None if errors else source.loaded.conversation)

    def _audit(self, loaded: LoadedConversation) -> Iterator[str]:
        player = ProbePlayer(loaded)
        for probe in probes_of(loaded, [*self.seen, *reference_calls([loaded.conversation])], _AUDIT_SEED):
            result = player.result(probe)
            if result.success is not None and (reason := probe.misjudged(result)) is not None:
                yield _misjudgement(probe, reason)


def _worded(problem: Problem) -> str:
    return f"Line {problem.line}: {problem.message}" if problem.line else f"The file: {problem.message}"


def _misjudgement(probe: Probe, reason: str) -> str:
    answers = [
        {"calls": [{call.name: call.arguments} for call in answer.calls], "reply": answer.text}
        for answer in probe.mutant.values()
    ]
    attempt = f"({probe.kind.replace('_', ' ')}) {shorten(dumps(answers), 400)}"
    if probe.should_pass:
        return f"Too strict: a right attempt fails {attempt}. {reason} Loosen `says`, `never` or `finds`."
    return f"Too loose: a wrong attempt passes {attempt}. Declare `says`, or drop an allowance."


def _marked(data: Json, header: Json) -> str:
    """Written out afresh, so that the marks hold whatever the model's layout was."""
    own = entry(data, "tags") or []
    tags = [tag for tag in (own if isinstance(own, list) else [own]) if tag != TAG]
    header = {"unreviewed": "true", "tags": [TAG, *tags], **header}
    return yaml_text(header | without(data, *header))
