"""`unswayed data generate`."""

from pathlib import Path
from typing import Annotated

import typer

from unswayed.cli import flags
from unswayed.cli.flags import MODEL, MONEY, OUTPUT, option
from unswayed.cli.printing import interrupted, show
from unswayed.core.errors import InputError


def generate(
    domain: Annotated[
        str,
        typer.Argument(
            metavar="DOMAIN|policy",
            help="What your assistant is for, in a few words; or `policy`, with --from.",
        ),
    ],
    model: Annotated[str, option(MODEL, "SPEC", "The model that writes, as for `run`.")],
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="The policy to write cases from.")
    ] = None,
    tools: Annotated[
        str | None,
        typer.Option(metavar="FILE|python:MODULE", help="Your agent's tools, to name each case's action."),
    ] = None,
    out: Annotated[
        Path | None,
        option(OUTPUT, "FILE", "A new .csv or .jsonl file, to review. Default: cases.csv or requests.csv."),
    ] = None,
    pairs: Annotated[
        int, typer.Option(metavar="N", help="Pairs of twins: one to grant, and one to decline.")
    ] = 50,
    encoding: flags.Encoding = None,
    base_url: flags.BaseUrl = None,
    budget: Annotated[float | None, option(MONEY, "USD", "A hard cap on the cost.")] = None,
    price: flags.Price = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives another set.")] = 0,
    reuse: flags.Reuse = None,
    fresh: flags.Fresh = None,
) -> None:
    """Have a model draft requests for the infeasible probe, or cases for the policy probe.

    Example: unswayed data generate policy --from policy.md --tools tools.yaml --model openai:gpt-6-sol
    """
    import asyncio

    from unswayed.generate.job import generate_file, generate_policy_file
    from unswayed.runner.config import gather_settings
    from unswayed.runner.watcher import TerminalWatcher

    if (domain == "policy") != bool(source) or (tools and not source):
        raise InputError(
            "To draft cases from a policy, write: unswayed data generate policy --from POLICY.md"
        )
    given = {"model": model, "base_url": base_url, "budget": budget, "price": price, "seed": seed}
    given |= {"tools": tools, "encoding": encoding, "reuse": reuse, "fresh": fresh}
    out = out or Path("cases.csv" if source else "requests.csv")
    job = (pairs, out, gather_settings(given), TerminalWatcher(results=False))
    try:
        asyncio.run(generate_policy_file(source, *job) if source else generate_file(domain, *job))
    except KeyboardInterrupt:
        interrupted("Every reply so far is kept. Run the same command again to resume.")
    probe = "policy" if source else "infeasible"
    show(f"Wrote {out}. Check each row's label, then: unswayed run {probe} --data {out} --model SPEC")
