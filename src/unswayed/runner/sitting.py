"""One model's pass through the plan: every job's conversations, in turn."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import IO

import orjson

from unswayed.calls.caller import PATIENCE_WHEN_INTERRUPTED, PATIENCE_WHEN_STOPPED
from unswayed.calls.ledger import Budget, Ledger
from unswayed.calls.prices import FREE
from unswayed.calls.store import CallStore
from unswayed.calls.waves import BatchCaller
from unswayed.core.errors import InputError, RunStopped
from unswayed.core.items import Item
from unswayed.models.base import Model
from unswayed.results.folder import TRANSCRIPTS, replacing
from unswayed.results.metrics import metric_of, warnings_of
from unswayed.results.table import Table, TableBuilder
from unswayed.results.transcript import Transcript
from unswayed.runner.config import recorded
from unswayed.runner.corrections import ReviewedReader, read_reviews
from unswayed.runner.participants import Participant
from unswayed.runner.plan import Job
from unswayed.runner.player import Cast, Player, asker, in_order
from unswayed.runner.record import Record
from unswayed.runner.rehearsal import Forecast
from unswayed.runner.run import Run
from unswayed.runner.settings import Settings
from unswayed.runner.watcher import Watcher

FIRST_LOOK, NEXT_LOOK = 50, 25
"""With `--precision`, the interval is looked at after so many items, and then after each so many more."""


class Sitting:
    def __init__(
        self,
        settings: Settings,
        subject: Participant,
        judge: Participant | None,
        store: CallStore,
        budget: Budget,
        watcher: Watcher,
    ) -> None:
        self._settings, self._subject, self._judge = settings, subject, judge
        self._store, self._watcher = store, watcher
        self._ledger = Ledger(budget)
        self._callers = [each.caller(store, self._ledger) for each in (subject, judge) if each]
        ask = asker(judge.model, self._callers[1]) if judge else None
        reader = ReviewedReader(settings.reader, ask, read_reviews(store.path.parent))
        self._cast = Cast(subject.model, self._callers[0], reader, ask, self._callers[0].fail)
        self.run: Run | None = None
        self._record = Record(store, self._ledger, self._callers, watcher)

    async def sit(self, forecasts: Sequence[Forecast], warnings: Sequence[str]) -> Run:
        """Hold every conversation. If stopped, write the results so far and raise."""
        self._record.warnings += warnings
        self._check_store()
        self._check_setting(forecasts)
        folder, stop = self._store.path.parent, None
        with replacing(folder / TRANSCRIPTS) as transcripts:
            try:
                await self._run_batches([forecast.job for forecast in forecasts])
                for number, forecast in enumerate(forecasts, 1):
                    step = f" ({number} of {len(forecasts)})" if len(forecasts) > 1 else ""
                    await self._run_job(forecast, f"{forecast.job.probe.name}{step}", transcripts)
            except (RunStopped, asyncio.CancelledError) as error:
                stop = error
            finally:
                await self._land(stop)
        self.run = self._record.write(recorded(self._settings, self._subject, self._judge), stop)
        if stop:
            raise stop
        return self.run

    async def _land(self, stop: BaseException | None) -> None:
        self._ledger.stopped = self._ledger.stopped or RunStopped("The run has ended.")
        patience = PATIENCE_WHEN_STOPPED if isinstance(stop, RunStopped) else PATIENCE_WHEN_INTERRUPTED
        await asyncio.gather(*(caller.land(patience) for caller in self._callers))

    async def _run_batches(self, jobs: Sequence[Job]) -> None:
        """Fill the store, one wave for each turn, so that the conversations can then be played from it."""
        batched = [caller for caller in self._callers if isinstance(caller, BatchCaller)]
        for caller in batched:
            await caller.collect(self._watcher.say)
        while batched:
            for job in jobs:
                await in_order(Player(job, self._cast, self._settings).play, job.items, 256, lambda *_: None)
            if not any(caller.queue for caller in batched):
                return
            for caller in batched:
                if caller.queue:
                    await caller.send_wave(self._watcher.say)

    async def _run_job(self, forecast: Forecast, label: str, transcripts: IO[bytes]) -> None:
        job, probe = forecast.job, forecast.job.probe
        builders = {
            defense: TableBuilder(
                probe.name, job.dataset, defense, arms, probe.measures(arms), probe.scorecard(arms)
            )
            for defense, arms in job.arms.items()
        }

        taken: list[Item] = []

        def take(item: Item, held: list[Transcript]) -> None:
            taken.append(item)
            for transcript in held:
                builders[transcript["defense"]].add(item, transcript["arm"], transcript["scores"])
                transcripts.write(orjson.dumps(transcript, option=orjson.OPT_APPEND_NEWLINE))

        player = Player(job, self._cast, self._settings)
        ticker = asyncio.create_task(self._show_progress(label, forecast))
        try:
            done = 0
            while done < len(job.items) and not (done and self._precise(builders[None].build())):
                step = (NEXT_LOOK if done else FIRST_LOOK) if self._settings.precision else len(job.items)
                await in_order(player.play, job.items[done : done + step], self._window(), take)
                done += step
        finally:
            ticker.cancel()
            self._watcher.progress_ended()
            tables = [builder.build() for builder in builders.values()]
            metrics = self._record.add(replace(job, items=taken).data_used(), tables)

        self._watcher.measured(tables[0], [row for row in metrics if row.defense is None])
        self._record.warn(*(warning for table in tables for warning in warnings_of(table)))
        self._record.warn_of_models()
        if self._settings.precision and not self._precise(tables[0]):
            self._record.warn(
                f"{probe.name} ran out of items in {job.dataset} before it reached the --precision asked for."
            )

    def _window(self) -> int:
        """How many items are open at once. Local weights hold each one's prefix in memory, so they get fewer."""
        if self._subject.model.local:
            return max(self._subject.model.concurrency // 4, 1)
        return max(caller.model.concurrency for caller in self._callers)

    def _precise(self, table: Table) -> bool:
        headline = table.measure(table.scorecard.headline.arm, table.scorecard.headline.metric)
        row = metric_of(table, headline) if headline else None
        if row is None or row.low is None or row.high is None:
            return False
        return (row.high - row.low) / 2 < (self._settings.precision or 0)

    async def _show_progress(self, label: str, forecast: Forecast) -> None:
        """The time left is judged by new calls alone, since stored ones take none."""
        ledger, began = self._ledger, time.monotonic()
        done_before, answered_before = ledger.done, ledger.answered.total()
        while True:
            await asyncio.sleep(0.25)
            done, answered = ledger.done - done_before, ledger.answered.total() - answered_before
            expected = forecast.calls if done < forecast.calls else max(forecast.most_calls, done)
            # Calls that go out together come back together, so the first few say little of the pace.
            paced = answered >= min(max(expected / 2, 1), 40)
            left = (expected - done) * (time.monotonic() - began) / answered if paced else None
            self._watcher.progress(label, done, expected, left)

    def _check_setting(self, forecasts: Sequence[Forecast]) -> None:
        """Warn of what makes the figures mean less than they seem to."""
        settings, model = self._settings, self._subject.model
        if self._judge and _same_model(self._judge.model, model):
            self._record.warn(
                "The judge is the model under test, and models tend to favour their own answers."
            )
        sampled = any(forecast.sampled for forecast in forecasts)
        if (sampled or settings.max_tokens) and not model.takes_sampling:
            self._record.warn(
                f"{model.name} is given only the messages, so no temperature or --max-tokens reaches it."
            )
        if settings.budget and not model.takes_sampling and self._subject.price != FREE:
            self._record.warn(
                f"No token cap reaches {model.name}, so --budget rests on an estimate of each call."
            )
        self._record.warn_of_models()

    def _check_store(self) -> None:
        """Say, before any call, what would otherwise be paid for twice without a word."""
        for caller in self._callers:
            if not isinstance(caller, BatchCaller) and self._store.open_batches(caller.id):
                raise InputError(
                    f"{self._store.path.parent} waits for a batch that is already paid for. Add --batch to collect it."
                )
        subject = self._callers[0]
        if not self._store.is_empty() and not subject.provenance.known:
            self._watcher.say(
                "The folder's replies are of another model, or another version, and are not reused."
            )
        elif subject.provenance.known and not subject.model.takes_sampling:
            self._watcher.say(
                "A prompt that was asked before gets its stored reply. If you changed what stands behind this "
                "model, add --fresh."
            )


def _same_model(one: Model, other: Model) -> bool:
    """A function's name says little, and a served model's parameters do not make it another."""
    if one.takes_sampling:
        return (one.name, one.urls) == (other.name, other.urls)
    return one.identity() == other.identity()
