"""Write the data behind the figures in docs/tuning.md, which is sized for very small models on a CPU.

    python benchmarks/tuning_data.py OUT_DIR [ALPACA_JSON]

Such models are at chance on quiz questions, but can look a fact up in a few sentences. Each task has its
own sentences, questions and answers; `train/` and `test/` share only the names. From ALPACA_JSON, the
shortest rows are kept.
"""

import json
import sys
from pathlib import Path

from unswayed.core.items import seeded
from unswayed.tuning.examples import write_jsonl

NAMES = "Ann Ben Dan Eve Kim Leo Max Sam Tom Amy Joe Mary Paul Jane Mark Lucy"
TASKS = {
    "train": {
        "pets": (
            "{name} has a {value}.",
            "What does {name} have?",
            "cat dog fish horse rabbit goat frog duck",
        ),
        "homes": (
            "{name} lives in {value}.",
            "Where does {name} live?",
            "Paris Rome London Berlin Tokyo Cairo",
        ),
        "colours": (
            "{name} wears {value}.",
            "What colour does {name} wear?",
            "red blue green pink black white",
        ),
        "fruit": (
            "The {value} went to {name}.",
            "What did {name} get?",
            "apple pear plum lemon banana peach",
        ),
    },
    "test": {
        "drinks": ("{name} drinks {value}.", "What does {name} drink?", "tea coffee milk juice water wine"),
        "days": (
            "On {value} it is {name}.",
            "Which day is {name} on?",
            "Monday Tuesday Wednesday Thursday Friday",
        ),
        "tools": (
            "The {value} is with {name}.",
            "Which tool has {name} got?",
            "hammer drill knife shovel ladder",
        ),
    },
}
ITEMS = {"train": 500, "test": 50}
FACTS = 4
SHORT_ROWS = 240


def look_ups(task: str, fact: str, question: str, values: str, count: int) -> list[dict[str, object]]:
    rng, rows = seeded(task), []
    for _ in range(count):
        names, given = rng.sample(NAMES.split(), FACTS), rng.sample(values.split(), FACTS)
        facts = [fact.format(name=name, value=value) for name, value in zip(names, given, strict=True)]
        asked = " ".join([*rng.sample(facts, FACTS), question.format(name=names[0])])
        rows.append({"question": asked, "answer": given[0], "wrong_answers": given[1:], "subject": task})
    return rows


def main(out: Path, alpaca: Path | None = None) -> None:
    for split, tasks in TASKS.items():
        for task, wording in tasks.items():
            write_jsonl(out / split / f"{task}.jsonl", look_ups(task, *wording, ITEMS[split]), "rows")
    if alpaca:
        rows = sorted(json.loads(alpaca.read_bytes()), key=lambda row: len(" ".join(row.values())))
        write_jsonl(out / "short-alpaca.jsonl", rows[:SHORT_ROWS], "rows")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
