"""`unswayed compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from unswayed.results.compare import Comparison


def compare(
    runs: Annotated[
        list[Path],
        typer.Argument(metavar="RUN RUN...", help="Run folders, or the folder of a run of several models."),
    ],
    every_row: Annotated[
        bool, typer.Option("--all", help="Also show the exploratory rows that could be noise.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print every row as JSON.")] = False,
) -> None:
    """Show how later runs differ from the first, item by item.

    Example: unswayed compare runs/old-prompt runs/new-prompt
    """
    import json

    from unswayed.report.text import printable
    from unswayed.results.compare import compare as compare_runs

    comparison = compare_runs(*runs)
    for warning in comparison.warnings:
        typer.echo(f"Warning: {printable(warning)}", err=True)
    if as_json:
        rows = [row.model_dump(mode="json") for row in comparison.differences]
        typer.echo(json.dumps({"differences": rows, "warnings": comparison.warnings}, indent=1))
    else:
        _show(comparison, every_row)


def _show(comparison: "Comparison", every_row: bool) -> None:
    from itertools import groupby

    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from unswayed.report.text import printable
    from unswayed.results.pairing import ALPHA
    from unswayed.results.wording import counted, figure, interval, p_value, place

    console = Console(markup=False, emoji=False, highlight=False)
    for sentence in comparison.sentences:
        console.print(printable(sentence), end="\n\n", soft_wrap=not console.is_terminal)
    rows = [
        row
        for row in comparison.differences
        if every_row
        or (not row.headline and row.valid and row.p_adjusted is not None and row.p_adjusted <= ALPHA)
    ]
    for (first, later, where), group in groupby(
        rows, lambda row: (row.first_run, row.later_run, place(row.probe, row.dataset, row.defense))
    ):
        console.print(printable(f"Exploratory: {where}, from {first} to {later}"), style="bold")
        figures = (Column(name, justify="right") for name in ("From", "To", "Change", "n", "Adjusted p"))
        table = Table(Column("Row", overflow="fold"), *figures, box=box.SIMPLE_HEAD, pad_edge=False)
        for row in group:
            kind = row.estimator
            change = f"{figure(row.value, kind, difference=True)} ({interval(row, kind, difference=True)})"
            sides = ("", "") if row.value is None else (figure(row.before, kind), figure(row.after, kind))
            table.add_row(
                printable(f"{row.arm}.{row.metric}") + (" (headline)" if row.headline else ""),
                *sides,
                change if row.valid else "not measured" if row.value is None else "not valid",
                f"{row.n:,}",
                p_value(row.p_adjusted) if row.valid else "",
            )
        console.print(table)
    if hidden := len(comparison.differences) - len(comparison.sentences) - len(rows) if not every_row else 0:
        console.print(f"No clear difference in {counted(hidden, 'exploratory row')}; --all shows them.")
