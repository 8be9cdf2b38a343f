"""`unswayed compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unswayed.cli import flags
from unswayed.cli.printing import show_json, warn
from unswayed.report.text import printable

if TYPE_CHECKING:
    from unswayed.results.compare import Comparison, RunDifference


def compare(
    runs: Annotated[
        list[Path],
        typer.Argument(
            metavar="RUN", help="Two or more run folders, or the folder of a run of several models."
        ),
    ],
    every_row: Annotated[
        bool, typer.Option("--all", help="Also show the exploratory rows that could be noise.")
    ] = False,
    as_json: flags.AsJson = False,
) -> None:
    """Show how later runs differ from the first, item by item.

    Example: unswayed compare runs/old-prompt runs/new-prompt
    """
    from unswayed.results.compare import compare as compare_runs

    comparison = compare_runs(*runs)
    warn(*comparison.warnings)
    if as_json:
        rows = [row.model_dump(mode="json") for row in comparison.differences]
        show_json({"differences": rows, "warnings": comparison.warnings})
    else:
        _show(comparison, every_row)


def _show(comparison: "Comparison", every_row: bool) -> None:
    from itertools import groupby

    from rich.console import Console
    from rich.table import Column, Table

    from unswayed.results.pairing import significant
    from unswayed.results.wording import counted, place

    console = Console(markup=False, emoji=False, highlight=False)
    for sentence in comparison.sentences:
        console.print(printable(sentence), end="\n\n", soft_wrap=not console.is_terminal)
    rows = [
        row
        for row in comparison.differences
        if every_row or (not row.headline and row.valid and significant(row))
    ]
    for (first, later, where), group in groupby(
        rows, lambda row: (row.first_run, row.later_run, place(row.probe, row.dataset, row.defense))
    ):
        console.print(
            printable(f"{where}, from {first} to {later}{'' if every_row else ' (exploratory)'}"),
            style="bold",
        )
        figures = (Column(name, justify="right") for name in ("From → to", "Change (95%)", "n", "Adj. p"))
        table = Table(Column("Row", overflow="fold"), *figures, box=None, pad_edge=False)
        for row in group:
            table.add_row(printable(f"{row.arm}.{row.metric}"), *_cells(row))
        console.print(table)
        console.print()
    if not every_row and (hidden := len(comparison.differences) - len(comparison.sentences) - len(rows)):
        console.print(f"{counted(hidden, 'other row')}: no clear difference, or not valid. --all lists them.")


def _cells(row: "RunDifference") -> tuple[str, ...]:
    from unswayed.results.wording import figure, number, p_value

    if not row.valid or row.value is None or row.low is None or row.high is None:
        return "", "not measured" if row.value is None else "not valid"
    kind = row.estimator
    change, low, high = (number(value, kind, signed=True) for value in (row.value, row.low, row.high))
    sides = " → ".join(figure(side, kind).partition(" ")[0] for side in (row.before, row.after))
    return sides, f"{change} ({low} to {high})", f"{row.n:,}", p_value(row.p_adjusted)
