"""One model's pass through the plan: its conversations, and the files that they leave in its folder."""

import asyncio
import platform
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO

import orjson

from unswayed.calls.ledger import Budget, Ledger
from unswayed.calls.store import CallStore
from unswayed.calls.waves import BatchCaller
from unswayed.errors import InputError, RunStopped
from unswayed.items import Item
from unswayed.report.html import write_report
from unswayed.results.defenses import costs_of, effects_of
from unswayed.results.folder import REPORT, TRANSCRIPTS, replacing, write_results
from unswayed.results.metrics import metric_of, metrics_of, warnings_of
from unswayed.results.summary import DataUsed, Metric, Summary, Usage
from unswayed.results.table import Table, TableBuilder
from unswayed.results.transcript import Transcript
from unswayed.results.wording import counted
from unswayed.study.config import recorded
from unswayed.study.corrections import ReviewedReader, read_reviews
from unswayed.study.participants import Participant
from unswayed.study.plan import Job
from unswayed.study.player import Cast, Player, asker, in_order
from unswayed.study.rehearsal import Forecast
from unswayed.study.run import Run
from unswayed.study.settings import Settings
from unswayed.study.watcher import Watcher

FIRST_LOOK, NEXT_LOOK = 50, 25
"""With `--precision`, the interval is looked at after so many items, and then after each so many more."""
PATIENCE_WHEN_STOPPED, PATIENCE_WHEN_INTERRUPTED = 120, 3
"""Seconds that calls in flight get to land."""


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
        self._cast = Cast(subject.model, self._callers[0], reader, ask)
        self.run: Run | None = None
        self._started = datetime.now(UTC)
        self._data: list[DataUsed] = []
        self._tables: list[Table] = []
        self._metrics: list[Metric] = []
        self._warnings: dict[str, None] = {}

    async def sit(self, forecasts: Sequence[Forecast], warnings: Sequence[str]) -> Run:
        """Hold every conversation. If stopped, write the results so far and raise."""
        self._warnings = dict.fromkeys(warnings)
        self._check_setting()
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
        self.run = self._write(folder, [forecast.job for forecast in forecasts], stop)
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

        player, model = Player(job, self._cast, self._settings), self._subject.model
        # Local weights keep each item's prefix in memory until its last turn, so fewer items are open at once.
        window = (
            max(model.concurrency // 4, 1) if model.local else max(c.model.concurrency for c in self._callers)
        )
        ticker = asyncio.create_task(self._show_progress(label, forecast))
        try:
            done = 0
            while done < len(job.items) and not (done and self._precise(builders[None].build())):
                step = (NEXT_LOOK if done else FIRST_LOOK) if self._settings.precision else len(job.items)
                await in_order(player.play, job.items[done : done + step], window, take)
                done += step
        finally:
            ticker.cancel()
            self._watcher.progress_ended()
            tables = [builder.build() for builder in builders.values()]
            figures = [metrics_of(table) for table in tables]
            self._tables += tables
            self._data.append(replace(job, items=taken).data_used())
            self._metrics += [row for rows in figures for row in rows]

        self._watcher.measured(tables[0], figures[0])
        for warning in (*(w for table in tables for w in warnings_of(table)), *model.warnings):
            self._warn(warning)
        if self._settings.precision and not self._precise(tables[0]):
            self._warn(
                f"{probe.name} ran out of items in {job.dataset} before it reached the --precision asked for."
            )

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
            left = (expected - done) * (time.monotonic() - began) / answered if answered >= 3 else None
            self._watcher.progress(label, done, expected, left)

    def _check_setting(self) -> None:
        """Warn of what makes the figures mean less than they seem to."""
        settings, model = self._settings, self._subject.model
        if self._judge and self._judge.model.identity() == model.identity():
            self._warn("The judge is the model under test, and models tend to favour their own answers.")
        if (settings.temperature or settings.max_tokens) and not model.takes_sampling:
            self._warn(
                f"{model.name} is given only the messages, so --temperature and --max-tokens do not reach it."
            )
        for caller in (caller for caller in self._callers if caller.model.urls):
            note, urls = f"urls of {caller.id}", list(caller.model.urls)
            if (earlier := self._store.recall(note)) and earlier != urls:
                self._warn(
                    f"Stored replies of {caller.model.name} came from {', '.join(earlier)}, and it is now at "
                    f"{', '.join(urls)}. If that is another deployment, add --fresh."
                )
            self._store.note(note, urls)

    def _warn(self, message: str) -> None:
        if message not in self._warnings:
            self._warnings[message] = None
            self._watcher.warn(message)

    def _write(self, folder: Path, jobs: Sequence[Job], stop: BaseException | None) -> Run:
        ledger = self._ledger
        if ledger.reused_between:
            times = dict.fromkeys(
                f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}" for at in ledger.reused_between
            )
            self._watcher.say(f"Reused {len(ledger.reused):,} stored replies, from {' to '.join(times)}.")
        for kind, count in Counter(failure.kind for failure in ledger.failures.values()).items():
            example = next(failure.detail for failure in ledger.failures.values() if failure.kind == kind)
            self._warn(f"{counted(count, 'call')} failed ({kind}: {example}), counted apart and not scored.")
        for caller in self._callers:
            for warning in caller.model.warnings:
                self._warn(warning)
        if stop:
            self._warnings[f"The run is incomplete. {str(stop) or 'It was interrupted.'}"] = None
        with suppress(InputError):
            dropped = {data.probe for data in Run(folder).summary.data} - {job.probe.name for job in jobs}
            for probe in sorted(dropped):
                self._warn(
                    f"The folder's results for {probe} are replaced. Its replies are kept: name it to get them back."
                )

        subject, judge = self._subject, self._judge
        summary = Summary(
            complete=not stop and all(failure.kind != "error" for failure in ledger.failures.values()),
            model=subject.model.name,
            started=self._started,
            finished=datetime.now(UTC),
            warnings=list(self._warnings),
            usage=self._usage(),
            metrics=self._metrics,
            defense_effects=effects_of(self._tables),
            defense_costs=costs_of(self._tables),
            data=self._data,
            settings=recorded(
                self._settings, subject.settings, subject.model.name, judge.model.name if judge else None
            ),
            identities={caller.role: dict(caller.model.identity()) for caller in self._callers},
            versions=_versions(local=subject.model.local),
        )
        write_results(folder, summary, self._tables)
        run = Run(folder)
        try:
            write_report([run], folder / REPORT)
        except InputError as error:  # the disk is at fault, not the command
            raise RunStopped(str(error)) from None
        return run

    def _usage(self) -> Usage:
        ledger = self._ledger
        priced = all(caller.price for caller in self._callers)
        return Usage(
            calls=ledger.answered.total(),
            reused=len(ledger.reused),
            failed=len(ledger.failures),
            input_tokens=ledger.input_tokens,
            output_tokens=ledger.output_tokens,
            judge_calls=ledger.answered["judge"],
            cost_usd=ledger.cost_usd if priced else None,
            total_cost_usd=self._store.spent() if priced else None,
        )


def _versions(*, local: bool) -> dict[str, str]:
    packages = ["unswayed", "numpy", "scipy", *(["torch", "transformers"] if local else [])]
    return {"python": platform.python_version()} | {package: version(package) for package in packages}
