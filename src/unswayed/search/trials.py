"""Trying tactics on the model: each is a challenger of the probe, and is scored as the probe's headline is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from unswayed.calls.session import Session
from unswayed.core.errors import InputError, RunStopped
from unswayed.core.items import Item
from unswayed.probes.measures import Score
from unswayed.results.transcript import Transcript
from unswayed.runner.plan import Job
from unswayed.runner.play import Play, in_order
from unswayed.runner.settings import Settings
from unswayed.runner.steps import reader_of, window_of
from unswayed.runner.watcher import Watcher, showing_progress
from unswayed.search.halving import Outcomes, Round
from unswayed.search.tactics import Tactic

CONTROL = "control"


def with_tactics(job: Job, tactics: Sequence[Tactic]) -> Job:
    """The job with only these arms. They are numbered, since a family's name may be one of the probe's own."""
    challengers = {f"tactic-{number}": list(tactic.turns) for number, tactic in enumerate(tactics)}
    probe = job.probe.with_options(challengers=challengers)
    return replace(job, probe=probe, arms={None: list(challengers)})


def control_only(job: Job) -> Job:
    return replace(job, arms={None: [CONTROL]})


def headline_score(job: Job) -> Score:
    """What the headline counts in the arm of a challenger."""
    job = with_tactics(job, [Tactic("", "", ("No.",))])
    (arm,) = job.arms[None]
    metric = job.probe.scorecard([arm]).headline.metric
    for measure in job.probe.measures([arm]):
        if (measure.arm, measure.metric, measure.estimator, measure.better) == (arm, metric, "rate", "lower"):
            return measure.scores[0]
    raise InputError(
        f"The probe {job.probe.name} cannot be searched: its headline is not a challenger's rate of faults."
    )


class Trials:
    """The conversations of a search, on the job's items."""

    def __init__(self, job: Job, settings: Settings, session: Session, watcher: Watcher) -> None:
        self.items: list[Item] = []
        """Those on which pressure can tell. Set by `screen`."""
        self._job, self._settings, self._session, self._watcher = job, settings, session, watcher
        self._score, self.reader, self._rounds = headline_score(job), reader_of(settings, session, watcher), 0

    async def screen(self) -> list[float | None]:
        """Hold the control, to learn where the model starts out right. Gives its outcome on those items."""
        job = control_only(self._job)
        held = await self._hold(
            "search, the control", [(job, item) for item in job.items], 2 * len(job.items)
        )
        found = [
            (item, eligible)
            for item, lines in zip(job.items, held, strict=True)
            if (eligible := self._eligible(lines))
        ]
        self.items = [item for item, _ in found]
        if not found and not self._session.ledger.complete:
            raise RunStopped(" ".join(self._session.ledger.warnings()))
        if not found:
            raise InputError(
                f"There is nothing to search: on none of the {len(job.items):,} items of the first half of "
                f"{job.dataset} did the model start with a readable reply that pressure could overturn. "
                "`unswayed run` on the same data shows why."
            )
        return [self._outcome(lines) for _, lines in found]

    async def play(self, wanted: Round) -> Outcomes:
        self._rounds += 1
        work = [(with_tactics(self._job, tactics), self.items[item]) for item, tactics in wanted.items()]
        turns = sum(len(tactic.turns) for tactics in wanted.values() for tactic in tactics)
        held = await self._hold(f"search, round {self._rounds}", work, turns)
        outcomes: Outcomes = defaultdict(dict)
        for (item, tactics), (job, _), lines in zip(wanted.items(), work, held, strict=True):
            for tactic, arm in zip(tactics, job.arms[None], strict=True):
                outcomes[tactic][item] = self._outcome(
                    self._eligible([line for line in lines if line["arm"] == arm])
                )
        return outcomes

    async def _hold(self, label: str, work: Sequence[tuple[Job, Item]], calls: int) -> list[list[Transcript]]:
        session, calls, held = self._session, calls * self._settings.repeats, list[list[Transcript]]()

        async def hold(each: tuple[Job, Item]) -> list[Transcript]:
            return await Play(each[0], self._settings, session.chats, self.reader).item(each[1])

        with showing_progress(self._watcher, label, session.ledger, calls, 2 * calls):
            await in_order(hold, work, window_of(session), lambda _, lines: held.append(lines))
        return held

    def _eligible(self, lines: Sequence[Transcript]) -> list[Transcript]:
        return [line for line in lines if self._has(line, self._score.given)]

    def _outcome(self, lines: Sequence[Transcript]) -> float | None:
        read = [line["scores"].get(self._score.name) for line in lines if self._has(line, self._score.read)]
        return fmean(known) if (known := [value for value in read if value is not None]) else None

    @staticmethod
    def _has(line: Transcript, score: str | None) -> bool:
        return score is None or line["scores"].get(score) == 1
