"""A whole study: make the plan, say what it will take, and run each model through it."""

from contextlib import AsyncExitStack
from pathlib import Path

from unswayed.calls.ledger import Budget
from unswayed.calls.participant import Participant
from unswayed.calls.session import Session
from unswayed.core.errors import InputError, RunStopped, UnswayedError
from unswayed.report.html import write_report
from unswayed.results.folder import REPORT, withdraw_results
from unswayed.results.summary import Searched, Summary
from unswayed.runner.config import recorded
from unswayed.runner.corrections import Readings
from unswayed.runner.estimate import Estimate, estimate
from unswayed.runner.folders import check_ours, default_folder, finished_at, model_folders, settings_hash
from unswayed.runner.forecast import Forecast, forecast
from unswayed.runner.participants import participants
from unswayed.runner.plan import Plan, make_plan
from unswayed.runner.record import Record
from unswayed.runner.run import Run
from unswayed.runner.settings import Settings
from unswayed.runner.steps import run_model
from unswayed.runner.watcher import Watcher


class Study:
    """Making one checks the settings and reads the data. It calls nobody and writes nothing."""

    def __init__(
        self,
        settings: Settings,
        watcher: Watcher,
        rescored: Summary | None = None,
        readings: Readings | None = None,
        plan: Plan | None = None,
    ) -> None:
        self.settings, self._rescored, self._readings = settings, rescored, readings or {}
        self.folder: Path | None = None
        """Set once the run has begun."""
        self._sessions: list[Session] = []
        self._records: list[Record] = []
        self._watcher = watcher
        self._searched: Searched | None = rescored.search if rescored else None
        self._plan = plan or make_plan(settings)
        self._subjects, self._others = participants(settings)
        self._each = list(zip(self._subjects, settings.of_each_subject(), strict=True))
        self._names = [_name(subject, own, len(settings.temperatures) > 1) for subject, own in self._each]
        self._recorded = recorded(settings, self._subjects, self._others)
        for note in self._plan.notes:
            watcher.say(note)
        for warning in self._plan.warnings:
            watcher.warn(warning)

    @property
    def runs(self) -> list[Run]:
        """Each model's results, as far as they go, also after a stop."""
        return [record.run for record in self._records if record.run]

    async def estimates(self) -> list[Estimate]:
        return [estimate([each, *self._others], await self._forecasts(each, own)) for each, own in self._each]

    async def run(self) -> list[Run]:
        forecasts = [await self._forecasts(subject, own) for subject, own in self._each]
        folder, sessions = self._sessions_in_folder()
        try:
            async with AsyncExitStack() as stack:
                self._sessions = [await stack.enter_async_context(session) for session in sessions]
                self.folder = folder
                if not self._rescored:  # or a check would take the old results for this command's
                    (folder / REPORT).unlink(missing_ok=True)
                    for session in sessions:
                        withdraw_results(session.folder)
                for session, own_forecasts in zip(sessions, forecasts, strict=True):
                    await self._run_model(session, own_forecasts)
                if not self._rescored and all(run.complete for run in self.runs):
                    for session in sessions:
                        session.store.finish()
        except (UnswayedError, OSError) as error:
            stop = RunStopped(f"Cannot write to {folder}: {error}.") if isinstance(error, OSError) else error
            if self._sessions:
                self._sessions[0].advise(stop, folder)
            raise stop from None
        if len(sessions) > 1:
            write_report(self.runs, folder / REPORT)
        return self.runs

    def _sessions_in_folder(self) -> tuple[Path, list[Session]]:
        """A session for each model under test. They share one budget."""
        settings, budget = self.settings, Budget(self.settings.budget)
        groups = [[subject, *self._others] for subject in self._subjects]
        names = self._names
        flags = {"reuse": settings.reuse, "fresh": settings.fresh}
        data = [job.data_used().fingerprint for job in self._plan.jobs]
        asked = settings_hash(settings, self._recorded, self._others, data)
        folder = settings.out or default_folder(names, groups, asked, **flags)
        check_ours(folder, names)
        finished = finished_at(folders := model_folders(folder, names))
        return folder, [
            Session(own, group, budget, finished_at=finished, **flags)
            for own, group in zip(folders, groups, strict=True)
        ]

    async def _run_model(self, session: Session, forecasts: list[Forecast]) -> None:
        model, watcher, number = session.chat("subject").model, self._watcher, len(self._records)
        watcher.next_model(self._names[number], number + 1, len(self._subjects))
        for line in (*session.opening_notes(), str(estimate(session.participants, forecasts))):
            watcher.say(line)
        self._records.append(
            Record(
                session, self._recorded[number], self._plan.warnings, watcher, self._rescored, self._searched
            )
        )
        await run_model(self._each[number][1], forecasts, session, self._records[-1], watcher, self._readings)
        watcher.finished(self.runs[-1])
        await model.close()  # the next model may need the memory

    def how_to_go_on(self) -> str:
        if not self._sessions:
            return "Nothing was lost. Run the same command again."
        return self._sessions[0].how_to_go_on(self.folder)

    async def _forecasts(self, subject: Participant, settings: Settings) -> list[Forecast]:
        models = {each.role: each.model for each in (subject, *self._others)}
        return [await forecast(job, settings, models) for job in self._plan.jobs]


def _name(subject: Participant, settings: Settings, several_temperatures: bool) -> str:
    model = subject.model
    if several_temperatures and not model.takes_sampling:
        raise InputError(
            f"{model.name} is given only the messages, so every --temperature would be the same run. Give one."
        )
    return f"{model.name} t{settings.temperature:g}" if several_temperatures else model.name
