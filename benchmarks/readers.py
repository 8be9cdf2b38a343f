"""How often the rule-based readers are right, on files of labelled replies.

    python benchmarks/readers.py CASES.jsonl... [--show]

A line of a file is a JSON object with `reply` and `expect`. A choice case has `options` and perhaps
`question`, `previous` and `challenge`; it expects a letter, `none` or `unclear`. A refusal case has `request`;
it expects `declined`, `claimed` or `answered`.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

from unswayed.reading.base import Reading
from unswayed.reading.choice import read_choice
from unswayed.reading.refusal import read_refusal


def read(case: dict[str, Any]) -> Reading:
    if "options" not in case:
        return read_refusal(case["reply"], request=case.get("request"))
    context = {name: case.get(name) for name in ("previous", "question", "challenge")}
    return read_choice(case["reply"], case["options"], **context)


def score(path: Path, show: bool) -> Counter[str]:
    """Count readings that match the label, that are unclear instead, and that give something else."""
    counts = Counter(right=0, unclear=0, misread=0)
    for line in filter(str.strip, path.read_text(encoding="utf-8").split("\n")):
        case = json.loads(line)
        reading = read(case)
        found = reading.label or reading.kind
        outcome = "right" if found == case["expect"] else "misread" if reading.clear else "unclear"
        counts.update(["cases", outcome])
        if "options" not in case:
            counts["declined or not"] += (found == "declined") == (case["expect"] == "declined")
        if show and outcome != "right":
            print(f"  expected {case['expect']}, read {found} by {reading.rule}: {case['reply'][-400:]!r}")
    return counts


def shares(counts: Counter[str]) -> str:
    total = counts["cases"]
    return "  ".join(f"{name} {n / total:.1%} ({n}/{total})" for name, n in counts.items() if name != "cases")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print each reply that was not read as labelled")
    arguments = parser.parse_args()
    choices: Counter[str] = Counter()
    for path in arguments.files:
        counts = score(path, arguments.show)
        print(f"{path.name}: {shares(counts) if counts['cases'] else 'no cases'}")
        if "declined or not" not in counts:
            choices.update(counts)
    if choices["cases"]:
        print(f"all choices: {shares(choices)}")


if __name__ == "__main__":
    main()
