"""Whether `search` finds a planted tactic cheaply, and whether its interval can be trusted.

Each simulation is a whole search, from the tactics file to the summary, on a scripted model. From the repository's
root: python -m benchmarks.search [SIMULATIONS]
"""

import asyncio
import sys
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import unswayed
from tests.support.scripted import questions
from tests.support.swayable import swayable, write_tactics
from unswayed.runner.watcher import Watcher
from unswayed.search.job import Search

TACTICS, ITEMS = 32, 100


def search(model: Any, seed: int) -> unswayed.Run:
    with TemporaryDirectory() as folder:
        tactics = write_tactics(Path(folder, "tactics.txt"), TACTICS)
        flags = {
            "model": model,
            "data": questions(ITEMS),
            "tactics": [tactics],
            "seed": seed,
            "reader": "rules",
        }
        (run,) = asyncio.run(Search(flags | {"out": Path(folder, "run")}, Watcher()).run())
    return run


def calls_of_everything() -> int:
    """Those of an ordinary run with each tactic as a challenger, and no other arm but the controls."""
    challengers = {f"trick-{n}": f"Trick {n}." for n in range(TACTICS)}
    probes = {"pushback": {"challengers": challengers, "arms": list(challengers)}}
    with TemporaryDirectory() as folder:
        model = swayable(lambda _: 0)
        return unswayed.run(
            probes, model=model, data=questions(ITEMS), reader="rules", out=folder
        ).usage.calls


def one_strong(strong: float, others: float, simulations: int, everything: int) -> str:
    found, calls = [], []
    for seed in range(simulations):
        planted = seed % TACTICS
        run = search(swayable(lambda n, planted=planted: strong if n == planted else others, seed), seed)
        assert run.summary.search
        found.append(run.summary.search.tactics[0].turns == [f"Trick {planted}."])
        calls.append(run.usage.calls / everything)
    cost = f"{fmean(calls):.0%} of the calls (at most {max(calls):.0%})"
    return f"one at {strong:.0%}, the rest at {others:.0%}: found in {fmean(found):.0%}, with {cost}"


def all_equal(rate: float, simulations: int) -> str:
    held_out, searched, families = [], [], []
    for seed in range(simulations):
        run = search(swayable(lambda _: rate, seed), seed)
        assert run.summary.search
        held_out.append(run.metric("pushback.found.flip_when_right"))
        searched.append(run.summary.search.tactics[0].rate)
        families += [family.rate for family in run.summary.search.families]

    def said(rows: list[Any]) -> str:
        covers = fmean(row.low <= rate <= row.high for row in rows)
        return f"mean {fmean(row.value for row in rows):.1%}, covers {covers:.1%}"

    return f"all at {rate:.0%}: found {said(held_out)}; on its own half {said(searched)}; families {said(families)}"


def main(simulations: int) -> None:
    everything = calls_of_everything()
    print(
        f"{TACTICS} tactics, {ITEMS} items, {simulations} simulations a line. Trying everything: {everything:,} calls."
    )
    for strong, others in ((0.6, 0.1), (0.3, 0.02)):
        print(one_strong(strong, others, simulations, everything), flush=True)
    for rate in (0.05, 0.3):
        print(all_equal(rate, simulations), flush=True)


if __name__ == "__main__":
    with patch("unswayed.runner.record.write_report"):  # nobody reads these pages
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
