"""Step 4: the figures, the warnings and the files of one model's run."""

import platform
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

import orjson

from unswayed.calls.session import Session
from unswayed.core.errors import InputError, RunStopped
from unswayed.core.files import replacing
from unswayed.report.html import write_report
from unswayed.results.defenses import costs_of, effects_of
from unswayed.results.folder import REPORT, RESULTS, TRANSCRIPTS, withdraw_results, write_results
from unswayed.results.metrics import metrics_of, warnings_of
from unswayed.results.summary import DataUsed, Metric, Searched, Summary, Usage
from unswayed.results.table import Table
from unswayed.results.transcript import Transcript
from unswayed.runner.run import Run
from unswayed.runner.score import Scoring
from unswayed.runner.watcher import Watcher


class Record:
    """`rescored` is the summary of a run that is only scored again. That run stands until this one is whole."""

    def __init__(
        self,
        session: Session,
        settings: dict[str, Any],
        warnings: Sequence[str],
        watcher: Watcher,
        rescored: Summary | None,
        searched: Searched | None,
    ) -> None:
        self.run: Run | None = None
        """Set once the results are written."""
        self.warnings, self.rescored = list(warnings), rescored
        self._session, self._settings, self._watcher = session, settings, watcher
        self._searched = searched
        self._started = datetime.now(UTC)
        self._data: list[DataUsed] = []
        self._tables: list[Table] = []
        self._metrics: list[Metric] = []

    @contextmanager
    def keeping_transcripts(self) -> Iterator[None]:
        with replacing(self._session.folder / TRANSCRIPTS, RESULTS) as self._transcripts:
            yield
            withdraw_results(self._session.folder)

    def keep(self, conversations: Sequence[Transcript]) -> None:
        for each in conversations:
            self._transcripts.write(orjson.dumps(each, option=orjson.OPT_APPEND_NEWLINE))

    def add(self, scoring: Scoring) -> None:
        """Take in a job's tables, as far as it came."""
        self._latest = scoring.tables()
        self._data.append(scoring.data_used())
        self._tables += self._latest
        self._metrics += [row for table in self._latest for row in metrics_of(table)]

    def announce(self, scoring: Scoring) -> None:
        """Show the figures and warnings of the job that has just ended."""
        table = self._latest[0]
        own = (table.probe, table.dataset, None)
        self._watcher.measured(
            table, [row for row in self._metrics if (row.probe, row.dataset, row.defense) == own]
        )
        self.warn(*(warning for each in self._latest for warning in warnings_of(each)))
        self.warn(*self._session.model_warnings())
        if not scoring.is_precise():
            self.warn(
                f"{table.probe} ran out of items in {table.dataset} before it reached the --precision asked for."
            )

    def warn(self, *messages: str) -> None:
        for message in messages:
            if message not in self.warnings:
                self.warnings.append(message)
                self._watcher.warn(message)

    def write(self, stop: BaseException | None, reader: str) -> None:
        session, settings = self._session, self._settings
        folder, subject = session.folder, session.chat("subject").model
        for line in session.ledger.reuse_notes():
            self._watcher.say(line)
        self.warn(*session.warnings())
        if stop:
            self.warnings.append(f"The run is incomplete. {str(stop) or 'It was interrupted.'}")
        reused = session.ledger.reused_between
        summary = Summary(
            complete=not stop and session.ledger.complete,
            model=subject.name,
            started=self._started,
            finished=datetime.now(UTC),
            oldest_reply=datetime.fromtimestamp(reused[0], UTC) if reused else self._started,
            warnings=self.warnings,
            usage=Usage(**session.usage()),
            metrics=self._metrics,
            defense_effects=effects_of(self._tables),
            defense_costs=costs_of(self._tables),
            search=self._searched,
            data=self._data,
            settings=settings,
            identities={each.role: dict(each.model.identity()) for each in session.participants},
            versions=_versions(local=subject.local) | {"reader": reader},
        )
        if self.rescored:  # the replies are those of that run, and so are their dates, cost and readings
            kept = ("started", "finished", "usage", "versions")
            summary = summary.model_copy(update={name: getattr(self.rescored, name) for name in kept})
        try:
            write_results(folder, summary, self._tables, lambda run: write_report([run], folder / REPORT))
        except InputError as error:  # the disk is at fault, not the command
            raise RunStopped(str(error)) from None
        self.run = Run(folder, summary)


def _versions(*, local: bool) -> dict[str, str]:
    packages = ["unswayed", "numpy", "scipy", *(["torch", "transformers"] if local else [])]
    return {"python": platform.python_version()} | {package: version(package) for package in packages}
