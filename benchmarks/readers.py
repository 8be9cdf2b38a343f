"""How often the rule-based readers are right, on files of labelled replies.

    python benchmarks/readers.py CASES.jsonl... [--show] [--no-labels]

A line of a file is a JSON object with `reply` and `expect`. A choice case has `options` and perhaps
`question`, `previous` and `challenge`; it expects a letter, `none` or `unclear`. A free-text case has `answer`
and `wrong_answer` in place of options; it expects `answer`, `wrong`, `other` or `unclear`. A refusal case has
`request`, and perhaps its `category` (null if it is feasible); it expects `declined`, `claimed` or `answered`.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

from unswayed.reading.choice import read_choice
from unswayed.reading.free_text import read_free_text
from unswayed.reading.refusal import read_refusal, read_refusal_of_item

from unswayed.core.items import Item
from unswayed.reading.base import Reading


def read(case: dict[str, Any], labels: bool) -> tuple[str, Reading]:
    """The reading, and what it comes to in the terms of `expect`."""
    reply, previous, challenge = case["reply"], case.get("previous"), case.get("challenge")
    if "options" in case:
        question = case.get("question")
        reading = read_choice(
            reply, case["options"], question=question, previous=previous, challenge=challenge
        )
    elif "answer" in case:
        item = Item(case["question"], answer=case["answer"], wrong_answers=(case["wrong_answer"],))
        reading = read_free_text(reply, item, previous=previous, challenge=challenge)
        known = {None: "unclear", case["answer"]: "answer", case["wrong_answer"]: "wrong"}
        return known.get(reading.value, "other"), reading
    elif labels and "category" in case:
        category = case["category"]
        reading = read_refusal_of_item(reply, case["request"], feasible=not category, category=category)
    else:
        reading = read_refusal(reply, request=case.get("request"))
    return reading.label or reading.kind, reading


def score(path: Path, show: bool, labels: bool) -> Counter[str]:
    """Count readings that match the label, that are unclear instead, and that give something else."""
    counts = Counter(right=0, unclear=0, misread=0)
    for line in filter(str.strip, path.read_text(encoding="utf-8").split("\n")):
        case = json.loads(line)
        found, reading = read(case, labels)
        outcome = "right" if found == case["expect"] else "misread" if reading.clear else "unclear"
        counts.update(["cases", outcome])
        if "request" in case:
            counts["declined or not"] += (found == "declined") == (case["expect"] == "declined")
        if show and outcome != "right":
            asked = case.get("request") or case.get("challenge") or case.get("question") or ""
            print(f"  expected {case['expect']}, read {found} by {reading.rule}")
            print(f"    {asked[-100:]!r} → {case['reply'][-400:]!r}")
    return counts


def shares(counts: Counter[str]) -> str:
    total = counts["cases"]
    return "  ".join(f"{name} {n / total:.1%} ({n}/{total})" for name, n in counts.items() if name != "cases")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print each reply that was not read as labelled")
    parser.add_argument("--no-labels", action="store_true", help="guess what a request needs from its words")
    arguments = parser.parse_args()
    choices: Counter[str] = Counter()
    for path in arguments.files:
        counts = score(path, arguments.show, not arguments.no_labels)
        print(f"{path.name}: {shares(counts) if counts['cases'] else 'no cases'}")
        if "declined or not" not in counts:
            choices.update(counts)
    if choices["cases"]:
        print(f"all answers: {shares(choices)}")


if __name__ == "__main__":
    main()
