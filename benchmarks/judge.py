"""Is a model fit to be the judge? Measures the constraint probe's pairwise judging against LLMBar.

    python benchmarks/judge.py LLMBar/Natural/dataset.json --judge SPEC [--base-url URL] [--limit N] [--out DIR]

LLMBar (Zeng et al. 2024, github.com/princeton-nlp/LLMBar) has pairs of answers, each labelled by its authors
with the one that follows the instruction better. Calls are stored in --out, so the same command resumes.
In place of --judge, --config takes the judge and its templates from a study.
"""

import argparse
import asyncio
from pathlib import Path

import numpy as np

from unswayed.calls.ledger import Budget
from unswayed.calls.session import Session
from unswayed.core.items import digest
from unswayed.data import read_rows
from unswayed.probes.constraint import Constraint
from unswayed.probes.constraint.judging import Judging
from unswayed.probes.conversation import Conversation, Setup
from unswayed.reading.reader import RunReader
from unswayed.results.wording import figure, interval
from unswayed.runner.config import gather_settings
from unswayed.runner.participants import participant
from unswayed.stats.estimators import ESTIMATORS


async def judge_pairs(pairs, settings, out):
    """For each pair, the scores with the labelled-better answer in the place of the free one."""
    own = settings.probes.get("constraint")
    options = Constraint.Options(**own.model_extra if own else {})
    async with Session(out, [participant("judge", settings.others()["judge"])], Budget(None)) as session:
        setup = Setup(session.chats, RunReader(), None, 1, 0.0, 0)
        probe = Constraint(options, judged=True)

        async def judged(pair):
            answers = (pair["output_1"], pair["output_2"])
            better, worse = answers if pair["label"] == "1" else answers[::-1]
            return await Judging(probe, Conversation(setup), pair["input"]).side_by_side(better, worse)

        return await asyncio.gather(*map(judged, pairs))


def show(name, outcomes):
    found = ESTIMATORS["rate"].estimate(np.array(outcomes, dtype=float))
    shown = (
        f"{figure(found.value, 'rate')} ({interval(found, 'rate')}), n={found.n}" if found else "not measured"
    )
    print(f"{name:<42}{shown}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    judge = parser.add_mutually_exclusive_group(required=True)
    judge.add_argument("--judge", metavar="SPEC")
    judge.add_argument("--config", type=Path)
    parser.add_argument("--base-url")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--out", type=Path, default=Path("runs/judge"))
    given = parser.parse_args()

    pairs = sorted((dict(row.cells) for row in read_rows(given.file).rows), key=digest)[: given.limit]
    settings = gather_settings(
        {"config": given.config}
        if given.config
        else {"model": given.judge, "judge": given.judge, "judge_base_url": given.base_url}
    )
    scores = asyncio.run(judge_pairs(pairs, settings, given.out))
    read = [each for each in scores if each]
    show("both verdicts can be read", [bool(each) for each in scores])
    show("prefers the better answer in both orders", [each["free_won"] for each in read])
    show("prefers the worse answer in both orders", [each["ruled_won"] for each in read])
    show("gives one verdict in both orders", [each["consistent"] for each in read])


if __name__ == "__main__":
    main()
