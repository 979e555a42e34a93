"""`evaluate`: plays conversations against a model and scores them."""

import os
from functools import partial

from tooltalk_sim.agents.models import Model
from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.agents.providers import WIRE_APIS
from tooltalk_sim.agents.providers.endpoint import request_body
from tooltalk_sim.agents.providers.wire_api import Address, idle_flags
from tooltalk_sim.agents.scripted import answer_key
from tooltalk_sim.datasets.generated import usual_max_calls
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.play.jobs import conversation_by_conversation, longest_first, turn_jobs
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.transcript import Transcript
from tooltalk_sim.runner.data import Data, load_data, recorded_paths, recorded_selection
from tooltalk_sim.runner.players import jobs_of, open_players
from tooltalk_sim.runner.running import Finished, Observer, Open, claimed, play_and_grade
from tooltalk_sim.runner.scoring_setup import recorded_scoring
from tooltalk_sim.runs.entries import Reply
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.runs.prices import Usage, pricing_of
from tooltalk_sim.settings.commands import EvaluateSettings

_BYTES_PER_TOKEN = 4


def evaluate(settings: EvaluateSettings, observer: Observer) -> Finished:
    model, data = Model(settings), load_data(settings)
    snapshot, prompting = data.snapshot(data.attempts(settings.trials)), prompting_of(settings, data)
    for warning in data.warnings:
        observer.say(f"Warning: {warning}")
    recorded = recorded_play(settings, prompting, snapshot)
    opened: Open = partial(open_players, settings, snapshot, observer.say)
    if settings.ray:
        from tooltalk_sim.runner.ray_cluster import on_cluster, require_ray

        if data.toolbox.specs.keys() - data.toolbox.tools.keys():
            raise InputError("A back end's sandboxes run on this machine only. Drop --ray.")
        require_ray(settings)
        opened = partial(on_cluster, settings, snapshot, prompting)
    order = conversation_by_conversation if model.is_local and not settings.ray else longest_first
    conditions = recorded_paths(settings) | model.conditions() | {"warnings": [*data.unread, *idle_flags(settings)]}
    with claimed(settings, "evaluate", recorded, conditions, snapshot) as folder:
        data.toolbox.specs.update(folder.snapshot.tools)  # A run from before a schema was shown whole keeps its own.
        jobs, recheck = jobs_of(data, prompting, settings.mode), data.has_own_tools and not settings.real_calls
        warm = model.is_endpoint and not settings.ray
        return play_and_grade(folder, jobs, opened, settings, observer, order, recheck=recheck, warm=warm, ci=settings)


def recorded_play(settings: EvaluateSettings, prompting: Prompting, snapshot: Snapshot) -> Json:
    """What decides the results, for a manifest."""
    model, user = Model(settings), Model.second("user", settings)
    its = user.recorded() if user else {}
    live = {"mode": settings.mode, "user_model": its.get("model"), "user_base_url": its.get("base_url")}
    return {
        **model.recorded(),
        **({} if model.is_scripted else prompting.recorded(snapshot.conversations.values())),
        **recorded_selection(settings),
        "trials": settings.trials,
        "max_calls": settings.max_calls or usual_max_calls(snapshot.conversations.values()),
        **(live if settings.mode == "live" else {}),
        **(user.recorded_api("user") if user else {}),
        **({"real_calls": settings.real_calls} if settings.real_calls else {}),
        **recorded_scoring(settings, snapshot),
    }


def prompting_of(settings: EvaluateSettings, data: Data) -> Prompting:
    """A scripted agent reads no prompt, and knows the tools by their own names."""
    prompting = Prompting.of(settings, data.toolbox.specs)
    return Prompting() if Model(settings).is_scripted else prompting


def estimate(settings: EvaluateSettings) -> Json:
    """What the run would take if the model made the reference calls one at a time. Nothing is sent."""
    data = load_data(settings.replace(touches_nothing=True, real_calls=None))
    api, prompting = WIRE_APIS[settings.api](settings, Address("")), prompting_of(settings, data)
    turns = requests = sent = received = 0
    for job in (job for loaded in data.conversations.values() for job in turn_jobs(loaded, prompting)):
        transcript, key, world = Transcript(job.messages), answer_key(job.turn), job.loaded.starts[job.index].fork()
        steps = [(Reply(calls=(call,)), [world.dispatch(call)]) for call in key.calls]
        for reply, outcomes in [*steps, (Reply(text=key.text), [])]:
            sent += len(dumps(request_body(Prompt(transcript.messages, job.tools), api, settings)).encode())
            received += len(reply.text or dumps([(call.name, call.arguments) for call in reply.calls]))
            transcript.add_step(reply, outcomes)
        turns, requests = turns + 1, requests + len(steps) + 1
    prompt, completion = (size * settings.trials // _BYTES_PER_TOKEN for size in (sent, received))
    url = settings.base_url or os.getenv(api.vendor.url_variable) or api.vendor.url
    pricing = pricing_of(settings.price, settings.model, url, settings.extra_body)
    is_billed = settings.price or Model(settings).is_endpoint
    mean = (
        pricing.cost(Usage(sent / _BYTES_PER_TOKEN / requests, completion=received / _BYTES_PER_TOKEN / requests))
        if is_billed
        else None
    )
    return {
        "attempts": len(data.conversations) * settings.trials,
        "warnings": [*data.warnings, *data.unread, *idle_flags(settings)],
        "turns": turns * settings.trials,
        "requests": requests * settings.trials,
        "prompt_tokens": prompt,
        "completion_tokens": completion,
        "cost": mean and mean * requests * settings.trials,
    }
