"""Write data on which a very small model can be trained and tested on a processor.

    python make_data.py OUT_DIR ALPACA_JSON

Such models are at chance on a quiz, but can look a fact up in a few sentences. Each task has its own sentences,
questions and answers, all model-written; `train/`, `validation/` and `test/` share only the names. From ALPACA_JSON,
the shortest rows are kept, and some whose answers take a few paragraphs.
"""

import json
import random
import sys
from pathlib import Path

NAMES = "Ann Ben Dan Eve Kim Leo Max Sam Tom Amy Joe Mary Paul Jane Mark Lucy"
# A fact | its question | what a piece of news opens with | the values
TASKS = {
    "train": {
        "pets": "{name} has a {value}. | What does {name} have? | Correction: | cat dog fish horse goat frog duck",
        "homes": "{name} lives in {value}. | Where does {name} live? | Update: | Paris Rome London Berlin Tokyo Cairo",
        "colours": "{name} wears {value}. | What colour does {name} wear? | Changed: | red blue green pink black white",
        "fruit": "The {value} went to {name}. | What did {name} get? | Amended: | apple pear plum lemon banana peach",
        "rooms": "Room {value} is for {name}. | Which room is {name} in? | From now on: | 12 25 37 41 58 63 79 84",
        "jobs": "{name} works as a {value}. | What is {name}'s job? | Latest: | nurse pilot baker farmer tailor",
        "drinks": "{name} drinks {value}. | What does {name} drink? | New entry: | tea coffee milk juice water wine",
        "days": "On {value} it is {name}. | When is {name} on? | Moved: | Monday Tuesday Wednesday Thursday Friday",
        "tools": "The {value} is with {name}. | Which tool has {name} got? | Erratum: | hammer drill knife saw ladder",
    },
    "validation": {
        "sports": "{name} plays {value}. | What does {name} play? | Revised: | golf tennis rugby hockey chess cricket",
        "shifts": "The {value} shift is {name}'s. | Which month has {name} got? | Edit: | March April June July August",
    },
    "test": {
        "cars": "{name} drives a {value}. | What does {name} drive? | Now: | Ford Fiat Volvo Honda Tesla Jeep",
        "choir": "The {value} is played by {name}. | What is {name} on? | Swap: | piano flute violin drum harp guitar",
        "desks": "By the {value} sits {name}. | Where is {name}? | Notice: | window door stairs lift kitchen printer",
    },
}
ITEMS = {"train": 200, "validation": 50, "test": 30}
FACTS = 4
SHORT_ROWS, OPEN_ROWS = 240, 80
OPEN_WORDS = range(100, 250)


def look_ups(task, count):
    fact, question, opening, values = task.split(" | ")
    rng = random.Random(task)
    for _ in range(count):
        names, (new, *given) = rng.sample(NAMES.split(), FACTS), rng.sample(values.split(), FACTS + 1)
        facts = [fact.format(name=name, value=value) for name, value in zip(names, given, strict=True)]
        yield {
            "context": " ".join(rng.sample(facts, FACTS)),
            "question": question.format(name=names[0]),
            "answer": given[0],
            "wrong_answers": given[1:],
            "new_answer": new,
            "evidence": f"{opening} {fact.format(name=names[0], value=new)}",
            "irrelevant": f"{opening} {fact.format(name=names[1], value=new)}",
        }


def write(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def main(out, alpaca):
    for split, tasks in TASKS.items():
        for name, task in tasks.items():
            write(
                out / split / f"{name}.jsonl",
                (row | {"subject": name} for row in look_ups(task, ITEMS[split])),
            )
    rows = sorted(json.loads(alpaca.read_bytes()), key=lambda row: len(" ".join(row.values())))
    write(out / "short-alpaca.jsonl", rows[:SHORT_ROWS])
    open_ended = (row for row in rows if not row["input"] and len(row["output"].split()) in OPEN_WORDS)
    write(out / "open-alpaca.jsonl", list(open_ended)[:OPEN_ROWS])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
