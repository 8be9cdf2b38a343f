"""A whole study: make the plan, say what it will take, and run each model through it."""

from contextlib import AsyncExitStack
from pathlib import Path

from unswayed.calls.ledger import Budget
from unswayed.calls.session import Participant, Session
from unswayed.core.errors import RunStopped
from unswayed.core.items import digest
from unswayed.report.html import write_report
from unswayed.results.folder import REPORT
from unswayed.runner.config import recorded
from unswayed.runner.estimate import Estimate, estimate
from unswayed.runner.folders import check_ours, default_folder, model_folders
from unswayed.runner.forecast import Forecast, forecast
from unswayed.runner.participants import participants
from unswayed.runner.plan import make_plan
from unswayed.runner.record import Record
from unswayed.runner.run import Run
from unswayed.runner.settings import Settings
from unswayed.runner.steps import run_model
from unswayed.runner.watcher import Watcher

_NO_BEARING_ON_FIGURES = ("base_url", "header", "concurrency", "price")


class Study:
    """Making one checks the settings and reads the data. It calls nobody and writes nothing."""

    def __init__(self, settings: Settings, watcher: Watcher) -> None:
        self.settings = settings
        self.folder: Path | None = None
        """Set once the run has begun."""
        self._sessions: list[Session] = []
        self._records: list[Record] = []
        self._watcher = watcher
        self._plan = make_plan(settings)
        self._subjects, self._others = participants(settings)
        self._recorded = recorded(settings, self._subjects, self._others)
        for warning in self._plan.warnings:
            watcher.warn(warning)

    @property
    def runs(self) -> list[Run]:
        """Each model's results, as far as they go, also after a stop."""
        return [record.run for record in self._records if record.run]

    async def estimates(self) -> list[Estimate]:
        return [estimate([each, *self._others], await self._forecasts(each)) for each in self._subjects]

    async def run(self) -> list[Run]:
        forecasts = [await self._forecasts(subject) for subject in self._subjects]
        names, budget = [subject.model.name for subject in self._subjects], Budget(self.settings.budget)
        folder = self.settings.out or default_folder(names, self._settings_hash(), fresh=self.settings.fresh)
        sessions = [
            Session(own, [subject, *self._others], budget, fresh=self.settings.fresh)
            for own, subject in zip(model_folders(folder, names), self._subjects, strict=True)
        ]
        check_ours(folder, names)
        try:
            async with AsyncExitStack() as stack:
                self._sessions = [await stack.enter_async_context(session) for session in sessions]
                self.folder = folder
                for session, own_forecasts in zip(sessions, forecasts, strict=True):
                    await self._run_model(session, own_forecasts)
            if len(names) > 1:
                write_report(self.runs, folder / REPORT)
        except (RunStopped, OSError) as error:
            stop = (
                error if isinstance(error, RunStopped) else RunStopped(f"Cannot write to {folder}: {error}.")
            )
            stop.advice = self.how_to_go_on()
            raise stop from None
        return self.runs

    async def _run_model(self, session: Session, forecasts: list[Forecast]) -> None:
        model, watcher, number = session.chat("subject").model, self._watcher, len(self._records)
        watcher.next_model(model.name, number + 1, len(self._subjects))
        watcher.say(str(estimate(session.participants, forecasts)))
        self._records.append(Record(session, self._recorded[number], self._plan.warnings, watcher))
        await run_model(self.settings, forecasts, session, self._records[-1], watcher)
        watcher.finished(self.runs[-1])
        await model.close()  # the next model may need the memory

    def how_to_go_on(self) -> str:
        if not self._sessions:
            return "Nothing was lost. Run the same command again."
        return self._sessions[0].how_to_go_on(self.folder)

    async def _forecasts(self, subject: Participant) -> list[Forecast]:
        models = {each.role: each.model for each in (subject, *self._others)}
        return [await forecast(job, self.settings, models) for job in self._plan.jobs]

    def _settings_hash(self) -> str:
        others = {each.role: each.model.name for each in self._others}
        asked = [own | dict.fromkeys(_NO_BEARING_ON_FIGURES) | others for own in self._recorded]
        return digest(asked, [job.data_used().fingerprint for job in self._plan.jobs])
