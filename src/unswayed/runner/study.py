"""A whole study: plan it, say what it will take, and sit each model through it."""

from contextlib import AsyncExitStack
from pathlib import Path

from unswayed.calls.ledger import Budget
from unswayed.calls.store import CallStore
from unswayed.core.errors import RunStopped
from unswayed.core.items import digest
from unswayed.report.html import write_report
from unswayed.results.folder import CALLS, REPORT
from unswayed.runner.config import recorded
from unswayed.runner.estimate import Estimate, estimate
from unswayed.runner.folders import check_layout, claim, default_folder, model_folders
from unswayed.runner.participants import Participant, participants
from unswayed.runner.plan import make_plan
from unswayed.runner.rehearsal import Forecast, rehearse
from unswayed.runner.run import Run
from unswayed.runner.settings import Settings
from unswayed.runner.sitting import Sitting
from unswayed.runner.watcher import Watcher

_NO_BEARING_ON_FIGURES = ("base_url", "header", "concurrency", "price")


class Study:
    """Making one checks the settings and reads the data. It calls nobody and writes nothing."""

    def __init__(self, settings: Settings, watcher: Watcher) -> None:
        self.settings = settings
        self.folder: Path | None = None
        """Set once the run has begun."""
        self.runs: list[Run] = []
        """Each model's results, as far as they go, also after a stop."""
        self._has_stored = False
        self._watcher = watcher
        self._plan = make_plan(settings)
        self._subjects, self._judge = participants(settings)
        for warning in self._plan.warnings:
            watcher.warn(warning)

    async def estimates(self) -> list[Estimate]:
        return [estimate(subject, self._judge, await self._forecasts(subject)) for subject in self._subjects]

    async def run(self) -> list[Run]:
        forecasts = [await self._forecasts(subject) for subject in self._subjects]
        names = [subject.model.name for subject in self._subjects]
        folder = self.settings.out or default_folder(names, self._settings_hash(), fresh=self.settings.fresh)
        try:
            async with AsyncExitStack() as stack:
                for each in (*self._subjects, *filter(None, [self._judge])):
                    stack.push_async_callback(each.model.close)
                    each.model.identity()  # a model that does not exist is refused before a folder is made
                check_layout(folder, len(names))
                stores = []
                for own_folder in model_folders(folder, names):
                    claim(own_folder)
                    stores.append(
                        stack.enter_context(CallStore(own_folder / CALLS, fresh=self.settings.fresh))
                    )
                self.folder = folder
                budget = Budget(self.settings.budget, sum(store.spent() for store in stores))
                for subject, store, forecast in zip(self._subjects, stores, forecasts, strict=True):
                    await self._sit(subject, store, budget, forecast)
            if len(self.runs) > 1:
                write_report(self.runs, folder / REPORT)
        except RunStopped as stop:
            raise RunStopped(f"{stop}\n{self.how_to_go_on()}") from None
        except OSError as error:
            raise RunStopped(f"Cannot write to {folder}: {error}.\n{self.how_to_go_on()}") from None
        return self.runs

    async def _sit(
        self, subject: Participant, store: CallStore, budget: Budget, forecasts: list[Forecast]
    ) -> None:
        self._watcher.next_model(subject.model.name, len(self.runs) + 1, len(self._subjects))
        self._watcher.say(str(estimate(subject, self._judge, forecasts)))
        sitting = Sitting(self.settings, subject, self._judge, store, budget, self._watcher)
        try:
            self._watcher.finished(await sitting.sit(forecasts, self._plan.warnings))
        finally:
            self.runs += filter(None, [sitting.run])
            self._has_stored |= not store.is_empty()
        await subject.model.close()  # the next model may need the memory

    def how_to_go_on(self) -> str:
        if self.folder is None:
            return "Nothing was lost. Run the same command again."
        without = ", without --fresh," if self.settings.fresh and self._has_stored else ""
        return f"Every reply so far is kept in {self.folder}. Run the same command again{without} to resume."

    async def _forecasts(self, subject: Participant) -> list[Forecast]:
        judge = self._judge.model if self._judge else None
        return [await rehearse(job, self.settings, subject.model, judge) for job in self._plan.jobs]

    def _settings_hash(self) -> str:
        judge = self._judge.model.name if self._judge else None
        asked = [
            recorded(self.settings, subject, self._judge)
            | dict.fromkeys(_NO_BEARING_ON_FIGURES)
            | {"judge": judge}
            for subject in self._subjects
        ]
        return digest(asked, [job.data_used().fingerprint for job in self._plan.jobs])
