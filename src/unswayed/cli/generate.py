"""`unswayed data generate`."""

from pathlib import Path
from typing import Annotated

import typer


def generate(
    domain: Annotated[str, typer.Argument(help="What your assistant is for, in a few words.")],
    model: Annotated[str, typer.Option(metavar="SPEC", help="The model that writes, as for `run`.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A new .csv or .jsonl file, to review.")],
    pairs: Annotated[
        int, typer.Option(metavar="N", help="Pairs of one feasible and one infeasible request.")
    ] = 50,
    base_url: Annotated[list[str] | None, typer.Option(metavar="URL", help="The model's server.")] = None,
    budget: Annotated[float | None, typer.Option(metavar="USD", help="A hard cap on the cost.")] = None,
    price: Annotated[str | None, typer.Option(metavar="IN,OUT", help="Dollars a million tokens.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives another set.")] = 0,
) -> None:
    """Have a model write requests for the infeasible probe, in your own domain.

    Example: unswayed data generate "a bank's help desk" --model openai:gpt-4o --out requests.csv
    """
    import asyncio

    from unswayed.generate.job import generate_file
    from unswayed.study.config import gather_settings
    from unswayed.study.watcher import TerminalWatcher

    settings = gather_settings(
        {"model": model, "base_url": base_url, "budget": budget, "price": price, "seed": seed}
    )
    asyncio.run(generate_file(domain, pairs, out, settings, TerminalWatcher(results=False)))
    typer.echo(
        f"Wrote {out}. Check each row's label, then: unswayed run infeasible --data {out} --model SPEC"
    )
