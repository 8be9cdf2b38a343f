"""What a sitting has found so far, and the summary and report that are made of it."""

import platform
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from unswayed.calls.caller import Caller
from unswayed.calls.ledger import Ledger
from unswayed.calls.store import CallStore
from unswayed.core.errors import InputError, RunStopped
from unswayed.report.html import write_report
from unswayed.results.defenses import costs_of, effects_of
from unswayed.results.folder import REPORT, write_results
from unswayed.results.metrics import metrics_of
from unswayed.results.summary import DataUsed, Metric, Summary, Usage
from unswayed.results.table import Table
from unswayed.runner.run import Run
from unswayed.runner.watcher import Watcher

_VERSION_OF_A_MODEL = ("system", "temperature", "reasoning", "param")
"""Settings that people change in order to compare, and that make each reply a new one."""


class Record:
    def __init__(self, store: CallStore, ledger: Ledger, callers: Sequence[Caller], watcher: Watcher) -> None:
        self._store, self._ledger, self._callers, self._watcher = store, ledger, callers, watcher
        self._continues = not store.is_empty()
        self._started = datetime.now(UTC)
        self._data: list[DataUsed] = []
        self._tables: list[Table] = []
        self._metrics: list[Metric] = []
        self.warnings: list[str] = []

    def add(self, data: DataUsed, tables: Sequence[Table]) -> list[Metric]:
        """Take in one job's tables, and give their figures."""
        metrics = [row for table in tables for row in metrics_of(table)]
        self._data.append(data)
        self._tables += tables
        self._metrics += metrics
        return metrics

    def warn(self, *messages: str) -> None:
        for message in messages:
            if message not in self.warnings:
                self.warnings.append(message)
                self._watcher.warn(message)

    def warn_of_models(self) -> None:
        for caller in self._callers:
            self.warn(*caller.provenance.warnings())

    def write(self, settings: dict[str, Any], stop: BaseException | None) -> Run:
        folder, subject = self._store.path.parent, self._callers[0].model
        self._account_for_calls()
        if stop:
            self.warnings.append(f"The run is incomplete. {str(stop) or 'It was interrupted.'}")
        self._warn_of_replaced_results(settings, stopped=stop is not None)
        summary = Summary(
            complete=not stop and self._ledger.complete,
            model=subject.name,
            started=self._started,
            finished=datetime.now(UTC),
            warnings=self.warnings,
            usage=self._usage(),
            metrics=self._metrics,
            defense_effects=effects_of(self._tables),
            defense_costs=costs_of(self._tables),
            data=self._data,
            settings=settings,
            identities={caller.role: dict(caller.model.identity()) for caller in self._callers},
            versions=_versions(local=subject.local),
        )
        write_results(folder, summary, self._tables)
        run = Run(folder)
        try:
            write_report([run], folder / REPORT)
        except InputError as error:  # the disk is at fault, not the command
            raise RunStopped(str(error)) from None
        return run

    def _account_for_calls(self) -> None:
        ledger = self._ledger
        if between := ledger.reused_between:
            times = dict.fromkeys(f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}" for at in between)
            self._watcher.say(f"Reused {len(ledger.reused):,} stored replies, from {' to '.join(times)}.")
        self.warn(*ledger.warnings())
        self.warn_of_models()

    def _warn_of_replaced_results(self, settings: dict[str, Any], *, stopped: bool) -> None:
        """Older results are not left standing, since a check would take them for this command's."""
        try:
            earlier = Run(self._store.path.parent).summary
        except InputError:  # most folders have none
            return
        if not (earlier.complete and self._continues):
            return
        kept = "Their replies are kept, so the command that made them gets them back with no call."
        redone = set() if stopped else {data.probe for data in self._data}
        if changed := [
            f"--{name}" for name in _VERSION_OF_A_MODEL if earlier.settings.get(name) != settings[name]
        ]:
            self.warn(
                f"The folder's results with another {' and '.join(changed)} are replaced. {kept} "
                "To compare the two, give each an --out of its own."
            )
        elif dropped := {data.probe for data in earlier.data} - redone:
            self.warn(f"The folder's results for {', '.join(sorted(dropped))} are replaced. {kept}")

    def _usage(self) -> Usage:
        priced = all(caller.price for caller in self._callers)
        return Usage(**self._ledger.usage(self._store.spent() if priced else None))


def _versions(*, local: bool) -> dict[str, str]:
    packages = ["unswayed", "numpy", "scipy", *(["torch", "transformers"] if local else [])]
    return {"python": platform.python_version()} | {package: version(package) for package in packages}
