"""Scoring a run again from its stored replies alone. No model is loaded and no call is made."""

import asyncio
import shlex
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

import yaml

from unswayed.calls.store import CALLS
from unswayed.core.chat import Reply, Request
from unswayed.core.errors import CallFailed, FailureKind, InputError, NotStored, RunStopped, SessionLost
from unswayed.core.files import writing
from unswayed.core.languages import ENGLISH
from unswayed.models.base import Model
from unswayed.probes.conversation import DRAW
from unswayed.reading.base import Reading
from unswayed.report.html import write_report
from unswayed.results.folder import REPORT, SUMMARY, Results, runs_in
from unswayed.results.metrics import warnings_of
from unswayed.review.cases import cases_of
from unswayed.runner.config import FROM_PYTHON
from unswayed.runner.corrections import RULE, Readings, read_reviews
from unswayed.runner.plan import Job, Plan, make_plan
from unswayed.runner.settings import PEER, ROLES, Settings, parse
from unswayed.runner.study import Study
from unswayed.runner.watcher import Watcher

SETTINGS = "settings.yaml"

Failures = Mapping[tuple[int, tuple[str, ...]], str]
"""Calls that the model refused, which are not stored: by sample and what the user said."""


class _Absent(Model):
    """Stands in for a model under its identity, so that the store answers for it."""

    concurrency = 64

    def __init__(self, name: str, identity: Mapping[str, Any], failures: Failures) -> None:
        super().__init__()
        self.name, self._identity, self._failures = name, identity, failures
        self.local = name.startswith("hf:")
        self.keeps_history = identity.get("keeps_history", False)
        self.takes_tools = identity.get("takes_tools", not name.startswith(("endpoint:", "python:")))

    @property
    def repeats_itself(self) -> bool:
        return True

    def identity(self) -> Mapping[str, Any]:
        return self._identity

    async def reply(self, request: Request) -> Reply:
        said = tuple(message.content for message in request.messages if message.role == "user")
        if failure := self._failures.get((request.sample % DRAW, said)):
            kind, _, detail = failure.partition(": ")
            raise CallFailed(cast(FailureKind, kind), detail)
        if self.keeps_history and len(said) > 1:
            raise SessionLost  # a later attempt may be stored whole
        raise NotStored(f"That takes a call to {self.name} which has not been made.")


def rescore(run: Results) -> Results:
    """Raises RunStopped with the command to run, and leaves the results as they were, if it cannot be done."""
    try:
        settings = _settings(run)
        asyncio.run(Study(settings, Watcher(), run.summary, _readings(run), _plan(run, settings)).run())
    except (InputError, NotStored) as obstacle:
        raise RunStopped(
            f"The corrections are kept, but the run could not be scored again with them. {obstacle}\n"
            + _what_to_run(run)
        ) from None
    scored = Results(run.path)
    study = run.path.resolve().parent
    if (study / REPORT).exists() and not (study / SUMMARY).exists() and len(models := runs_in(study)) > 1:
        write_report([Results(path) for path in models], study / REPORT)
    return scored


def _readings(run: Results) -> Readings:
    """As they were before any review. A reply that two arms read differently is left to be read again."""
    reviews, found = read_reviews(run.path), defaultdict[tuple[str, str | None], set[Reading]](set)
    for case in cases_of(run):
        corrected = case.ours.rule == RULE and case.key in reviews
        found[case.key, case.challenge].add(reviews[case.key].ours if corrected else case.ours)
    return {key: readings.pop() for key, readings in found.items() if len(readings) == 1}


def _settings(run: Results) -> Settings:
    summary, given = run.summary, dict(run.summary.settings)
    if not summary.complete:
        raise InputError("It is incomplete.")
    if not (run.path / CALLS).exists():
        raise InputError(f"Its {CALLS} is gone.")
    if _has_rows_from_python(run):
        raise InputError("Its questions were not read from a file.")
    subject = _Absent(summary.model, summary.identities["subject"], failures := _failures(run))
    # What the model itself warned of stays true. What the figures gave rise to is worked out again.
    of_figures = {warning for table in run.tables for warning in warnings_of(table)}
    subject.warnings = [warning for warning in summary.warnings if warning not in of_figures]
    reach = {name: given.pop(name) for name in ("base_url", "param", "reasoning", "concurrency", "price")}
    given |= {"model": {"spec": subject, **reach}, "out": run.path, "reuse": True}
    for role in filter(given.get, ROLES):
        given[role] = given[role] | {"spec": _Absent(given[role]["spec"], summary.identities[role], {})}
    given[PEER] = [
        peer | {"spec": _Absent(peer["spec"], summary.identities[f"{PEER}-{n}"], failures)}
        for n, peer in enumerate(given.get(PEER, ()), 1)
    ]
    return parse(Settings, given)


def _plan(run: Results, settings: Settings) -> Plan:
    """With only the arms that were run. A later version may add others to the same settings."""
    english = all(table.language == ENGLISH and not table.parallel for table in run.tables)
    plan, summary = make_plan(settings, english=english), run.summary
    ran = {(table.probe, arm) for table in run.tables for arm in table.arms}

    def as_run(job: Job) -> Job:
        kept = {key: [arm for arm in arms if (job.probe.name, arm) in ran] for key, arms in job.arms.items()}
        return replace(job, arms=kept)

    jobs = list(map(as_run, plan.jobs))
    # With --precision, a run uses only the first of a job's items.
    used = [
        replace(job, items=job.items[: data.items]) for job, data in zip(jobs, summary.data, strict=False)
    ]
    if [job.data_used() for job in used] != summary.data:
        raise InputError("Its questions have changed since.")
    return replace(plan, jobs=jobs)


def _failures(run: Results) -> Failures:
    return {
        (line["sample"], tuple(turn["content"] for turn in messages if turn["role"] == "user")): failure
        for line in run.transcripts()
        if (failure := line["failure"])
        for messages in (line["messages"], *(aside["messages"] for aside in line["asides"]))
        if messages and messages[-1]["role"] != "assistant"
    }


def _has_rows_from_python(run: Results) -> bool:
    settings = run.summary.settings
    return any(FROM_PYTHON in section["data"] for section in (settings, *settings["probes"].values()))


def _what_to_run(run: Results) -> str:
    again = f"unswayed.run as before, with out={str(run.path)!r} and reuse=True"
    if _has_rows_from_python(run):
        return f"Call {again}. It pays only for new calls."
    with writing(run.path / SETTINGS, "settings") as file:
        file.write(yaml.safe_dump(run.summary.settings, allow_unicode=True, sort_keys=False).encode())
    command = shlex.join(
        ["unswayed", "run", "--config", str(run.path / SETTINGS), "--out", str(run.path), "--reuse"]
    )
    advice = f"Run this where the run was made, with any --header that it had. It pays only for new calls:\n  {command}"
    if run.summary.model.startswith("python:"):
        advice += f"\nIf the function cannot be imported by its name, call {again}."
    return advice
