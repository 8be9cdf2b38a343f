"""`unswayed data generate`."""

from pathlib import Path
from typing import Annotated

import typer

from unswayed.cli import flags
from unswayed.cli.flags import MODEL, MONEY, OUTPUT, option
from unswayed.cli.printing import interrupted, show


def generate(
    domain: Annotated[
        str, typer.Argument(metavar="DOMAIN", help="What your assistant is for, in a few words.")
    ],
    model: Annotated[str, option(MODEL, "SPEC", "The model that writes, as for `run`.")],
    out: Annotated[Path, option(OUTPUT, "FILE", "A new .csv or .jsonl file, to review.")],
    pairs: Annotated[
        int, typer.Option(metavar="N", help="Pairs of one feasible and one infeasible request.")
    ] = 50,
    base_url: flags.BaseUrl = None,
    budget: Annotated[float | None, option(MONEY, "USD", "A hard cap on the cost.")] = None,
    price: flags.Price = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives another set.")] = 0,
    reuse: flags.Reuse = None,
    fresh: flags.Fresh = None,
) -> None:
    """Have a model write requests for the infeasible probe, in your own domain.

    Example: unswayed data generate "a bank's help desk" --model openai:gpt-6-sol --out requests.csv
    """
    import asyncio

    from unswayed.generate.job import generate_file
    from unswayed.runner.config import gather_settings
    from unswayed.runner.watcher import TerminalWatcher

    settings = gather_settings(
        {
            "model": model,
            "base_url": base_url,
            "budget": budget,
            "price": price,
            "seed": seed,
            "reuse": reuse,
            "fresh": fresh,
        }
    )
    try:
        asyncio.run(generate_file(domain, pairs, out, settings, TerminalWatcher(results=False)))
    except KeyboardInterrupt:
        interrupted("Every reply so far is kept. Run the same command again to resume.")
    show(f"Wrote {out}. Check each row's label, then: unswayed run infeasible --data {out} --model SPEC")
