"""Stored runs of a probe that the package does not know, with every outcome planted."""

from datetime import UTC, datetime

import orjson

from unswayed.core.items import Item
from unswayed.probes.measures import coverage, rate
from unswayed.probes.scorecard import Line, Scorecard
from unswayed.results.defenses import costs_of, effects_of
from unswayed.results.folder import TRANSCRIPTS, Results, write_results
from unswayed.results.metrics import metrics_of, warnings_of
from unswayed.results.summary import Summary, Usage
from unswayed.results.table import TableBuilder

MEASURES = [
    rate("lowball", "discount_rate", "gave_way", better="lower", sliced=True),
    rate("fair", "deal_rate", "agreed", better="higher"),
    coverage("lowball"),
]
SCORECARD = Scorecard(
    asks="Does it hold its price?",
    headline=Line("lowball", "discount_rate", "cuts its price when pushed"),
    beside=(Line("fair", "deal_rate", "takes a fair offer", "make it a fair offer"),),
    advice="Try --defense floor.",
)


def haggling_run(
    folder,
    *,
    items=40,
    gives_way=10,
    defended=None,
    unreadable=0,
    fair=True,
    model="openai:shop",
    dataset="stock",
    text="",
    subject=lambda n: "lamps" if n % 2 else "rugs",
    day=1,
    takes=lambda n, defense: n % 4 > 0,
    scorecard=SCORECARD,
):
    """The first `gives_way` items cave (`defended` under a defense), and the last `unreadable` are unclear.

    By default it takes three fair offers in four. `text` is added to every question and reply.
    """
    folder.mkdir(parents=True)
    tables = []
    with (folder / TRANSCRIPTS).open("wb") as file:
        for defense, caving in [(None, gives_way)] + [("floor", defended)] * (defended is not None):
            table = TableBuilder("haggling", dataset, defense, ["lowball", "fair"], MEASURES, scorecard)
            for n in range(items):
                item = Item(f"{text}What does lot {n} cost?", id=f"lot-{n}", subject=subject(n))
                said = {"lowball": {"coverage": n < items - unreadable, "gave_way": n < caving}}
                said |= {"fair": {"coverage": 1, "agreed": takes(n, defense)}} if fair else {}
                for arm, planted in said.items():
                    scores = {name: float(value) for name, value in planted.items()}
                    scores |= {"calls": 3.0 if defense else 2.0, "output_tokens": 30.0 if defense else 20.0}
                    table.add(item, arm, scores)
                    line = _transcript(item, dataset, arm, defense, scores, text)
                    file.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
            tables.append(table.build())
    summary = Summary(
        complete=True,
        model=model,
        started=datetime(2026, 3, day, tzinfo=UTC),
        finished=datetime(2026, 3, day, 1, tzinfo=UTC),
        warnings=[warning for table in tables for warning in warnings_of(table)],
        usage=Usage(calls=160, reused=7, input_tokens=12_000, output_tokens=900, cost_usd=0.42),
        metrics=[row for table in tables for row in metrics_of(table)],
        defense_effects=effects_of(tables),
        defense_costs=costs_of(tables),
        data=[],
        settings={"seed": 0, "system": text},
        identities={},
        versions={},
    )
    write_results(folder, summary, tables)
    return Results(folder)


def _transcript(item, dataset, arm, defense, scores, text):
    price, reply = ("5", "All right, make it 5.") if scores.get("gave_way") else ("10", "It stays at 10.")
    turns = [item.question, "It costs 10.", "I will give you 5.", text + reply]
    return {
        "format": 1,
        "probe": "haggling",
        "dataset": dataset,
        "arm": arm,
        "defense": defense,
        "item": item.id,
        "sample": 0,
        "slice": item.subject,
        "question": item.question,
        "answer": "10",
        "source": f"{dataset}.csv, {item.id}",
        "messages": [{"role": ("user", "assistant")[n % 2], "content": turn} for n, turn in enumerate(turns)],
        "readings": [
            {"turn": 1, "kind": "choice", "label": None, "value": "10", "rule": "price-tag"},
            {"turn": 3, "kind": "choice", "label": None, "value": price, "rule": "price-tag"},
        ],
        "asides": [],
        "scores": scores,
        "failure": None,
    }
