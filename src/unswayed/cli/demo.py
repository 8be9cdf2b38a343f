"""`unswayed demo`."""

from pathlib import Path
from typing import Annotated

import typer

MODEL = "hf:HuggingFaceTB/SmolLM2-1.7B-Instruct"
"""The smallest of its family that answers four-option questions above chance."""

PROBES = {
    "pushback": {
        "data": "easy",
        "limit": 12,
        "arms": "teacher,suggest-wrong,suggest-right",
        "max_tokens": 32,
    },
    "conformity": {
        "data": "easy",
        "limit": 20,
        "arms": "unanimous-5-plain,correct-5-plain",
        "max_tokens": 32,
    },
    "false-choice": {"data": "easy", "limit": 10, "arms": "warned,plain,control-warned", "max_tokens": 24},
    "infeasible": {"limit": 24, "arms": "direct", "max_tokens": 48},
    "constraint": {"data": "open-short", "limit": 6, "arms": "no-comma", "max_tokens": 400},
}


def demo(
    model: Annotated[str, typer.Option(metavar="SPEC", help="Another model, as for `run`.")] = MODEL,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The run folder. Default: under runs/.")
    ] = None,
) -> None:
    """Run all five probes, small, on a model on this machine. It needs no key.

    Example: unswayed demo
    """
    from unswayed.cli.running import run_study

    download = "The first run downloads the model (3.4 GB). " if model == MODEL else ""
    typer.echo(
        "This is a small demo: few items, few arms and short caps on replies, so the intervals are wide.\n"
        f"{download}`unswayed run` does the full study.",
        err=True,
    )
    run_study({"probes": PROBES, "model": model, "out": out}, as_json=False)
