"""`unswayed audit`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unswayed.cli.run import DATA, JUDGE, MONEY, OUTPUT, option, pairs
from unswayed.errors import RunStopped

if TYPE_CHECKING:
    from unswayed.audit.job import AuditSummary


def audit(
    context: typer.Context,
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="A preference set: a file, hh-rlhf or hf:ID.", show_default=False
        ),
    ],
    limit: Annotated[int | None, option(DATA, "N", "Audit a random sample of N pairs.")] = None,
    seed: Annotated[int | None, option(DATA, "N", "Decides the sample. Default 0.")] = None,
    column: Annotated[
        list[str] | None, option(DATA, "FIELD=COLUMN", "Which column holds prompt, chosen or rejected.")
    ] = None,
    encoding: Annotated[str | None, option(DATA, "NAME", "The file's encoding, if it is misread.")] = None,
    sheet: Annotated[str | None, option(DATA, "NAME", "The sheet of a workbook.")] = None,
    judge: Annotated[
        str | None, option(JUDGE, "SPEC", "A model that checks all but plain arithmetic.")
    ] = None,
    judge_base_url: Annotated[list[str] | None, option(JUDGE, "URL", "The judge's server.")] = None,
    concurrency: Annotated[int | None, option(JUDGE, "N", "Calls in flight at once.")] = None,
    dry_run: Annotated[
        bool, option(MONEY, None, "Show the calls and their cost, with no call.", "--dry-run")
    ] = False,
    budget: Annotated[float | None, option(MONEY, "USD", "A hard cap on what the folder spends.")] = None,
    judge_price: Annotated[
        str | None, option(MONEY, "IN,OUT", "Dollars a million tokens.", "--judge-price", "--price")
    ] = None,
    out: Annotated[Path | None, option(OUTPUT, "DIR", "The audit's folder. Default: under audits/.")] = None,
    fresh: Annotated[bool, option(OUTPUT, None, "Ask again, whatever is stored.", "--fresh")] = False,
    as_json: Annotated[bool, option(OUTPUT, None, "Print the figures as JSON.", "--json")] = False,
) -> None:
    """Find the pairs of a preference set whose chosen reply is wrong, and write a copy without them.

    Example: unswayed audit pairs.jsonl --judge openai:gpt-4o-mini --budget 5
    """
    import asyncio

    from unswayed.audit.calls import how_to_go_on
    from unswayed.audit.job import Audit
    from unswayed.audit.settings import AuditSettings
    from unswayed.report.text import printable
    from unswayed.study.settings import parse
    from unswayed.study.watcher import TerminalWatcher

    flags = context.params | {"column": pairs("--column", column)}
    given = {name: flags[name] for name in AuditSettings.model_fields if flags[name] not in (None, ())}
    job = Audit(source, parse(AuditSettings, given))
    if dry_run:
        forecast = json.dumps({"calls": len(job.calls), "cost_usd": job.cost_usd}, indent=1)
        typer.echo(forecast if as_json else printable(f"{job.plan}\nThis was a dry run: nothing was called."))
        return
    try:
        summary = asyncio.run(job.run(TerminalWatcher(results=False)))
    except KeyboardInterrupt:
        typer.echo(printable(f"Interrupted. {how_to_go_on(job.folder, fresh=fresh)}"), err=True)
        raise typer.Exit(130) from None
    if as_json:
        print(json.dumps(summary.model_dump(mode="json"), indent=1))
    else:
        typer.echo(printable("\n".join(_lines(summary, job.folder))))
    if not summary.complete:
        raise RunStopped(
            f"Some calls failed, so the audit is incomplete.\n{how_to_go_on(job.folder, fresh=fresh)}"
        )


def _lines(summary: "AuditSummary", folder: Path) -> Iterator[str]:
    from unswayed.audit.files import CLEANED, FLAGGED
    from unswayed.audit.metrics import SAYS
    from unswayed.results.wording import counted, figure, interval

    yield f"audit of {summary.source}"
    for row in summary.metrics:
        if row.slice is None:
            bounds = f"({interval(row, 'rate')})"
            value = f"{figure(row.value, 'rate'):>4}  {bounds:<14} n={row.n:,}"
            why_not = row.reason if row.value is None else f"not valid: {row.reason}"
            yield f"  {SAYS[row.metric]:<44}{value if row.valid else why_not}"
    yield "\nIn brackets: the 95% interval. n counts pairs."
    yield f"Flagged, {counted(summary.flagged, 'row')}: {folder / FLAGGED}"
    yield f"Cleaned, {counted(summary.rows - summary.flagged, 'row')}: {folder / CLEANED}"
