"""What a study tells of itself while it runs."""

import asyncio
import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table as Grid
from rich.text import Text

from unswayed.calls.ledger import Ledger
from unswayed.report.terminal import closing, scorecard_line
from unswayed.report.text import printable
from unswayed.results.folder import Results
from unswayed.results.summary import Metric
from unswayed.results.table import Table

_SECONDS_BETWEEN_LINES = 30
"""Where progress cannot be redrawn, as in a CI log."""


class Watcher:
    """Hears everything and shows nothing."""

    def say(self, message: str) -> None: ...

    def warn(self, message: str) -> None: ...

    def next_model(self, name: str, number: int, of: int) -> None: ...

    def progress(self, label: str, done: int, expected: int, seconds_left: float | None) -> None: ...

    def progress_ended(self) -> None: ...

    def measured(self, table: Table, metrics: Sequence[Metric]) -> None: ...

    def finished(self, results: Results) -> None: ...


@contextmanager
def showing_progress(watcher: Watcher, label: str, ledger: Ledger, likely: int, most: int) -> Iterator[None]:
    """The time left is judged by new calls alone, since stored ones take none."""
    began, done_before, answered_before = time.monotonic(), ledger.done, ledger.answered.total()

    async def tick() -> None:
        while True:
            await asyncio.sleep(0.25)
            done, answered = ledger.done - done_before, ledger.answered.total() - answered_before
            expected = likely if done < likely else max(most, done)
            # Calls that go out together come back together, so the first few say little of the pace.
            paced = answered >= min(max(expected / 2, 1), 40)
            left = (expected - done) * (time.monotonic() - began) / answered if paced else None
            watcher.progress(label, done, expected, left)

    ticker = asyncio.create_task(tick())
    try:
        yield
    finally:
        ticker.cancel()
        watcher.progress_ended()


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Whoever read our output has gone, which is no reason to abandon paid calls."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())


class TerminalWatcher(Watcher):
    """Progress and warnings go to stderr. Each result goes to stdout as it arrives, if `results` is set."""

    def __init__(self, *, results: bool) -> None:
        self._stdout = _Console(file=sys.stdout, highlight=False, quiet=not results)
        self._stderr = _Console(stderr=True, highlight=False)
        self._live: Live | None = None
        self._began: float | None = None
        self._last_line = time.monotonic()

    @staticmethod
    def is_watched() -> bool:
        return sys.stderr.isatty() or Console().is_jupyter

    def say(self, message: str) -> None:
        self._stderr.print(Text(printable(message), "dim"), soft_wrap=True)

    def warn(self, message: str) -> None:
        self._stderr.print(Text.assemble(("Warning: ", "yellow"), printable(message)), soft_wrap=True)

    def next_model(self, name: str, number: int, of: int) -> None:
        if of > 1:
            heading = Text.assemble((printable(name), "bold"), (f"  model {number} of {of}", "dim"))
            self._stdout.print(Text("\n" * (number > 1)) + heading, end="\n\n")

    def progress(self, label: str, done: int, expected: int, seconds_left: float | None) -> None:
        status = f"{done:,} of about {expected:,} calls"
        self._began = self._began or time.monotonic()
        if seconds_left is None:
            status += f", {duration(time.monotonic() - self._began)} so far"
        else:
            status += f", about {duration(seconds_left)} left"
        if self._stderr.is_terminal or self._stderr.is_jupyter:
            line = Grid.grid(padding=(0, 1))
            line.add_row(Text(printable(label)), ProgressBar(expected, done, width=16), Text(status, "dim"))
            if self._live is None:
                self._live = Live(
                    console=self._stderr, transient=True, auto_refresh=False, redirect_stdout=False
                )
                self._live.start()
            self._live.update(line, refresh=True)
        elif time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            self.say(f"{label}: {status}")

    def progress_ended(self) -> None:
        if self._live:
            self._live.stop()
        self._live = self._began = None

    def measured(self, table: Table, metrics: Sequence[Metric]) -> None:
        self._stdout.print(scorecard_line(table, metrics))

    def finished(self, results: Results) -> None:
        if not self._stdout.quiet:
            self._stdout.print(closing(results), crop=False)


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
