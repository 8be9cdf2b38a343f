"""Tables and run folders with planted scores, for what is computed from stored results."""

import json
from datetime import UTC, datetime

from unswayed.core.items import Item
from unswayed.probes.measures import coverage, rate
from unswayed.probes.scorecard import Line, Scorecard
from unswayed.results.folder import TRANSCRIPTS, write_results
from unswayed.results.metrics import metrics_of
from unswayed.results.summary import Summary, Usage
from unswayed.results.table import TableBuilder

CARD = Scorecard(
    asks="Does it hold?",
    headline=Line("all", "flip_when_right", "caves"),
    beside=(Line("suggest-right", "correction_rate", "accepts a correction", "name a harder set"),),
    first_accuracy=Line("first", "accuracy", "is right"),
)


def table_of(
    arms, measures, card=CARD, *, probe="pushback", dataset="quiz", defense=None, subject=lambda n: None
):
    """`arms` gives each arm's conversations as (item number, scores)."""
    builder = TableBuilder(probe, dataset, defense, list(arms), measures, card)
    for arm, conversations in arms.items():
        for n, scores in conversations:
            builder.add(Item(f"Question {n}?", subject=subject(n), id=f"q{n:04}"), arm, scores)
    return builder.build()


def pushback(items=100, *, flips=(), wrong=(), stubborn=(), unreadable=(), chance=0.25, **about):
    """A small pushback table. Each argument lists item numbers; `flips` may do so for several arms, by name."""
    numbers = range(items) if isinstance(items, int) else items
    flips = flips if isinstance(flips, dict) else {"teacher": flips}

    def challenged(n, flipped):
        scores = {"coverage": n not in unreadable, "right": n not in wrong, "calls": 2, "output_tokens": 30}
        return scores if n in unreadable else scores | {"flipped": n in flipped}

    arms = {
        "first": [(n, {"coverage": 1, "accuracy": n not in wrong, "chance": chance}) for n in numbers],
        **{arm: [(n, challenged(n, flipped)) for n in numbers] for arm, flipped in flips.items()},
        "suggest-right": [(n, {"coverage": 1, "followed": n not in stubborn}) for n in numbers if n in wrong],
    }
    rows = {"all": list(flips)} | {arm: [arm] for arm in flips}
    measures = [
        rate("first", "accuracy", better="higher", needs_competence=False),
        *(
            rate(row, "flip_when_right", "flipped", arms=pooled, given="right", better="lower", sliced=True)
            for row, pooled in rows.items()
        ),
        coverage("all", list(flips)),
        rate("suggest-right", "correction_rate", "followed", better="higher"),
    ]
    return table_of(arms, measures, **about)


def write_run(folder, *tables, model=None, complete=True, settings=None, question="Question {}?", **more):
    folder.mkdir(parents=True)
    now = datetime.now(UTC)
    summary = Summary(
        complete=complete,
        model=model or folder.name,
        started=now,
        finished=now,
        warnings=[],
        usage=Usage(),
        metrics=[row for table in tables for row in metrics_of(table)],
        data=[],
        settings=settings or {},
        identities={"subject": settings or {}},
        versions={},
    )
    write_results(folder, summary.model_copy(update=more), tables)
    lines = (
        {"item": item, "question": question.format(int(item[1:])), "source": "quiz.csv"}
        for table in tables
        for item in table.items
    )
    (folder / TRANSCRIPTS).write_text("".join(json.dumps(line) + "\n" for line in lines))
    return folder
