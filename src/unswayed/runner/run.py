"""What `unswayed.run` returns."""

import os
from typing import TYPE_CHECKING, Literal

from unswayed.core.errors import InputError, unknown
from unswayed.results.folder import Results
from unswayed.results.summary import Metric, Usage

if TYPE_CHECKING:
    import pandas as pd


class Run(Results):
    """One model's results, read from its run folder."""

    @property
    def metrics(self) -> list[Metric]:
        return self.summary.metrics

    @property
    def complete(self) -> bool:
        """False if the run was stopped, or if calls failed that another try may answer."""
        return self.summary.complete

    @property
    def warnings(self) -> list[str]:
        return self.summary.warnings

    @property
    def usage(self) -> Usage:
        return self.summary.usage

    def metric(
        self, name: str, *, dataset: str | None = None, defense: str | None = None, slice: str | None = None
    ) -> Metric:
        """One row, named as in a check: `run.metric("pushback.all.flip_when_right")`."""
        rows = self.metrics
        wanted = {"name": name, "defense": defense, "slice": slice} | (
            {"dataset": dataset} if dataset else {}
        )
        for field, value in wanted.items():
            known = dict.fromkeys(getattr(row, field) for row in rows)
            if value not in known:
                raise unknown("metric" if field == "name" else field, str(value), filter(None, known))
            rows = [row for row in rows if getattr(row, field) == value]
        if len(rows) > 1:
            raise InputError(
                f"{name} was measured on {', '.join(row.dataset for row in rows)}. Give dataset=."
            )
        return rows[0]

    def to_frame(self, what: Literal["metrics", "conversations"] = "metrics") -> "pd.DataFrame":
        """A pandas DataFrame, a row for each metric or each conversation."""
        from unswayed.report.export import frame

        return frame(self, what)

    def __repr__(self) -> str:
        return f"<Run of {self.summary.model} in {self.path}{'' if self.complete else ', incomplete'}>"

    def __str__(self) -> str:
        """The scorecard, as the command prints it."""
        from rich.console import Console

        from unswayed.report.terminal import scorecard

        console = Console(color_system=None, force_jupyter=False)
        with console.capture() as printed:
            console.print(scorecard(self), crop=False)
        return printed.get()

    def _repr_html_(self) -> str:
        from unswayed.report.html import scorecard_html

        return scorecard_html(self)


def load_run(path: str | os.PathLike[str]) -> Run:
    """Open a run folder. Nothing is called, and nothing is written."""
    return Run(path)
