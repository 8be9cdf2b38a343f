"""Several runs in a terminal: one table, with a column a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from unswayed.report.charts.across import by_probe, common_lines
from unswayed.report.figures import Figure
from unswayed.report.runs import ShownRun, shown_runs
from unswayed.report.terminal import legend, title
from unswayed.report.text import capitalised, listed, one_line
from unswayed.results.folder import Results
from unswayed.results.wording import plural

_SAYS, _WIDEST_SAYS = 20, 44
_COLUMN, _WIDEST_COLUMN = 12, 26
"""With the gap before it. The narrowest holds "-81 to +100", so five fit in 80 characters."""


@dataclass(frozen=True)
class _Block:
    title: Text
    rows: list[dict[int, Figure]]
    """Each line of a scorecard, by the index of the runs that have it."""


class RunsInColumns:
    def __init__(self, runs: Sequence[Results]) -> None:
        self._runs = shown_runs(runs)
        self._blocks = list(_blocks(self._runs))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield _key(self._runs)
        room = options.max_width - _SAYS
        abreast = max(1, min(len(self._runs), room // _COLUMN))
        width = max(_COLUMN, min(room // abreast, _WIDEST_COLUMN))
        says = max(1, min(options.max_width - abreast * width, _WIDEST_SAYS))
        named = all(Text(run.label).cell_len <= width - 2 for run in self._runs)
        headings = [one_line(run.label) if named else _numbered(run.index) for run in self._runs]
        for block in self._blocks:
            yield from (Text(), block.title)
            for start in range(0, len(headings), abreast):
                yield _grid(block, dict(list(enumerate(headings))[start : start + abreast]), says, width)
            yield from _reasons(block, headings)
        yield from (Text(), legend(self._runs[0].results, "Under each"))


def _blocks(runs: Sequence[ShownRun]) -> Iterator[_Block]:
    for place, having in by_probe(runs).items():
        lines = common_lines([sheet for _, sheet in having])
        rows = [{run.index: sheet.line(line) for run, sheet in having} for line in lines]
        yield _Block(title(having[0][1].table), rows)
        defenses = [each for run, _ in having for each in run.defenses if each.place == place]
        for name, table in {each.name: each.sheet.table for each in defenses}.items():
            changes: dict[str, dict[int, Figure]] = {}
            for change in (change for each in defenses if each.name == name for change in each.changes):
                changes.setdefault(change.says, {})[change.run] = change
            yield _Block(title(table, "change on the same items, named where clear"), list(changes.values()))


def _numbered(index: int) -> str:
    return f"run {index + 1}"


def _key(runs: Sequence[ShownRun]) -> Grid:
    grid = Grid.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for run in runs:
        summary = run.results.summary
        # A survey's column counts people, whatever the legend says.
        alike = summary.unit == runs[0].results.summary.unit
        note = run.usage if alike else f"n counts {plural(summary.unit)}"
        incomplete = ("" if summary.complete else " incomplete", "yellow")
        grid.add_row(
            _numbered(run.index),
            Text.assemble((one_line(run.name), "bold"), incomplete, (f"  {note}", "dim")),
        )
    return grid


def _grid(block: _Block, headings: dict[int, str], says: int, width: int) -> Grid:
    grid = Grid.grid()
    grid.add_column(width=says, overflow="fold")
    for _ in headings:
        grid.add_column(width=width, justify="right", overflow="fold")
    grid.add_row("", *(Text(heading, "dim") for heading in headings.values()))
    for place, row in enumerate(block.rows):
        style = "" if place else "bold"
        first = max(row.values(), key=lambda figure: figure.measure is not None)
        label = Text.assemble((capitalised(one_line(first.says)), style), (f" {first.arrow}", "dim"))
        cells = (_cell(row.get(index), style, roomy=width > 20) for index in headings)
        grid.add_row(Padding(label, (0, 0, 0, 2)), *(Padding(cell, (0, 0, 0, 1)) for cell in cells))
    return grid


def _cell(figure: Figure | None, style: str, *, roomy: bool) -> Text:
    if figure is None:
        return Text("not run", "dim")
    if not figure.valid:
        return Text(figure.text, "yellow")
    ends = figure.interval.removesuffix(" points").removesuffix("%")
    under = (", " if roomy else "\n").join((f"\n{ends}", f"n={figure.row.n:,}"))
    verdict = "" if figure.verdict in ("", "no clear change") else f"\n{figure.verdict}"
    return Text.assemble((figure.text, style), (under, "dim"), (verdict, figure.verdict_style))


def _reasons(block: _Block, headings: Sequence[str]) -> Iterator[RenderableType]:
    """Why figures are not valid or not measured: each reason once, after the columns that have it."""
    having: dict[str, set[int]] = {}
    for row in block.rows:
        for index, figure in row.items():
            if not figure.valid:
                having.setdefault(figure.reason, set()).add(index)
    for reason, indices in having.items():
        columns = listed([headings[index] for index in sorted(indices)])
        yield Padding(Text(one_line(f"{columns}: {reason}"), "dim"), (0, 0, 0, 2), expand=False)
