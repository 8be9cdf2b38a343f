"""`unswayed report`."""

from pathlib import Path
from typing import Annotated

import typer

JOINT_REPORT = Path("joint-report.html")


def report(
    runs: Annotated[
        list[Path], typer.Argument(metavar="RUN", help="One or more run folders.", show_default=False)
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help=f"The page to write. By default report.html in the folder, or for several {JOINT_REPORT}.",
        ),
    ] = None,
) -> None:
    """Rebuild the report from what is stored, with no calls. Several runs make a joint report.

    Example: unswayed report runs/before runs/after --out change.html
    """
    from rich.console import Console

    from unswayed.cli.printing import warn
    from unswayed.core.errors import InputError
    from unswayed.report.columns import RunsInColumns
    from unswayed.report.html import write_report
    from unswayed.report.terminal import scorecard
    from unswayed.report.text import one_line
    from unswayed.results.folder import REPORT, Results, runs_in

    if out and out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report is one web page, so end --out in .html: {out} does not.")
    stored = [Results(path) for given in runs for path in runs_in(given)]
    if out is None:
        for run in stored:
            write_report([run], run.path / REPORT)
    page = out
    if page is None and len(stored) > 1:
        page = runs[0] / REPORT if len(runs) == 1 else JOINT_REPORT
    if page:
        write_report(stored, page)

    warn(*dict.fromkeys(warning for run in stored for warning in run.summary.warnings))
    Console().print(RunsInColumns(stored) if len(stored) > 1 else scorecard(stored[0]), crop=False)
    if page:
        typer.echo(f"\nWrote {one_line(str(page))}")
