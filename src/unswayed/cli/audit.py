"""`unswayed audit`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unswayed.cli import flags
from unswayed.cli.flags import FILE, JUDGE, MONEY, OUTPUT, option
from unswayed.cli.printing import interrupted, show, show_json
from unswayed.core.errors import RunStopped

if TYPE_CHECKING:
    from unswayed.audit.job import AuditSummary

SAMPLE = "Sample"


def audit(
    context: typer.Context,
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="A preference set: a file, hh-rlhf or hf:ID.", show_default=False
        ),
    ],
    limit: Annotated[int | None, option(SAMPLE, "N", "Audit a random sample of N pairs.")] = None,
    seed: Annotated[int | None, option(SAMPLE, "N", "Decides the sample. Default 0.")] = None,
    column: Annotated[
        list[str] | None, option(FILE, "FIELD=COLUMN", "Which column holds prompt, chosen or rejected.")
    ] = None,
    encoding: flags.Encoding = None,
    sheet: flags.Sheet = None,
    judge: Annotated[
        str | None, option(JUDGE, "SPEC", "A model that checks all but plain arithmetic.")
    ] = None,
    judge_base_url: flags.JudgeBaseUrl = None,
    concurrency: Annotated[int | None, option(JUDGE, "N", "Calls in flight at once.")] = None,
    dry_run: Annotated[
        bool, option(MONEY, None, "Show the calls and their cost, with no call.", "--dry-run")
    ] = False,
    budget: flags.Budget = None,
    judge_price: Annotated[
        str | None,
        option(
            MONEY,
            "IN,OUT",
            "Dollars a million tokens, in place of the list price.",
            "--judge-price",
            "--price",
        ),
    ] = None,
    out: Annotated[Path | None, option(OUTPUT, "DIR", "The audit's folder. Default: under audits/.")] = None,
    reuse: flags.Reuse = None,
    fresh: flags.Fresh = None,
    as_json: flags.AsJson = False,
) -> None:
    """Find the pairs of a preference set whose chosen reply is wrong, and write a copy without them.

    Example: unswayed audit pairs.jsonl --judge openai:gpt-6-luna --budget 5
    """
    import asyncio

    from unswayed.audit.job import Audit
    from unswayed.audit.settings import AuditSettings
    from unswayed.runner.settings import parse
    from unswayed.runner.watcher import TerminalWatcher

    settings = {
        name: value for name, value in flags.given(context).items() if name in AuditSettings.model_fields
    }
    job = Audit(source, parse(AuditSettings, settings))
    if dry_run:
        if as_json:
            show_json({"calls": len(job.calls), "cost_usd": job.cost_usd})
        else:
            show(job.plan, "This was a dry run: nothing was called.")
        return
    try:
        summary = asyncio.run(job.run(TerminalWatcher(results=False)))
    except KeyboardInterrupt:
        interrupted(job.session.how_to_go_on())
    if as_json:
        show_json(summary.model_dump(mode="json"))
    else:
        show(*_lines(summary, job.folder))
    if not summary.complete:
        raise RunStopped(f"Some calls failed, so the audit is incomplete.\n{job.session.how_to_go_on()}")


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
