"""`unswayed export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer


def export(
    folders: Annotated[
        list[Path], typer.Argument(metavar="RUN", help="One or more run folders.", show_default=False)
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the tables and the charts into this folder.")
    ] = None,
    metrics: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every figure to this .csv or .xlsx file.")
    ] = None,
    conversations: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every conversation to this .csv or .xlsx file.")
    ] = None,
    charts: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each chart into this folder.")
    ] = None,
    format: Annotated[
        Literal["svg", "png"], typer.Option(metavar="svg|png", help="The charts' format.")
    ] = "svg",
    pairs: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the run's failures to this .jsonl file, as pairs for DPO."),
    ] = None,
) -> None:
    """Write a run's figures and conversations as tables, and its charts as images.

    With no file or folder named, they go into the first run's export/ folder.

    Example: unswayed export runs/first --metrics figures.xlsx --charts figures --format png
    """
    from unswayed.core.errors import InputError
    from unswayed.report.export import export_charts, export_table
    from unswayed.report.spreadsheets import check_suffix
    from unswayed.report.text import one_line
    from unswayed.results.folder import TRANSCRIPTS, Results, runs_in
    from unswayed.results.wording import counted

    run, runs = folders[0], [Results(path) for given in folders for path in runs_in(given)]
    spoken = any((stored.path / TRANSCRIPTS).exists() for stored in runs)
    if (conversations or pairs) and not spoken:
        raise InputError(f"{run} has no {TRANSCRIPTS}, as in a baseline. Export them from the run itself.")
    if metrics and conversations and metrics.resolve() == conversations.resolve():
        raise InputError(f"--metrics and --conversations both name {metrics}. Give each a file of its own.")
    if out or not (metrics or conversations or charts or pairs):
        folder = out or (run if run.is_dir() else run.parent) / "export"
        metrics, charts = metrics or folder / "metrics.csv", charts or folder / "charts"
        conversations = conversations or (folder / "conversations.csv" if spoken else None)
    for path in filter(None, (metrics, conversations)):
        check_suffix(path)

    notes = []
    if pairs:
        from unswayed.tuning.pairs import export_pairs

        notes += export_pairs(runs, pairs)
        typer.echo(one_line(f"Wrote {pairs}"))
    if metrics:
        notes += export_table(runs, "metrics", metrics)
        typer.echo(one_line(f"Wrote {metrics}"))
    if conversations:
        notes += export_table(runs, "conversations", conversations)
        typer.echo(one_line(f"Wrote {conversations}"))
    if charts:
        written = export_charts(runs, charts, format)
        typer.echo(one_line(f"Wrote {counted(len(written), 'chart')} to {charts}"))
    for note in notes:
        typer.echo(one_line(note), err=True)
