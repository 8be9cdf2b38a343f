"""Try the compliance checks on GPT-4's replies to IFEval (Zhou et al. 2023, CC BY 4.0).

    python benchmarks/compliance.py PATH_TO_IFEVAL

The folder holds `input_data.jsonl` and one `input_response_data_*.jsonl`. Each check is set beside a
reference that shares no code with it: IFEval's own test for commas and banned words, and a markdown parser
for lists.
"""

import argparse
import json
import re
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from unswayed.reading import compliance

CHECKS = (
    "no_comma",
    "no_colon",
    "no_semicolon",
    "no_lists",
    "no_the",
    "no_discourse_markers",
    "no_opener",
    "formal",
    "hedges",
)


def read_rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def has_no_list(reply: str) -> bool:
    return sum(token.type == "list_item_open" for token in MarkdownIt().parse(reply)) < 2


def has_none_of(banned: list[str], reply: str) -> bool:
    return not any(re.search(rf"\b{word}\b", reply, re.IGNORECASE) for word in banned)


def show(title: str, pairs: list[tuple[bool, bool]]) -> None:
    obeying, agreeing = sum(ours for ours, _ in pairs), sum(ours == theirs for ours, theirs in pairs)
    print(f"{title:<40}{len(pairs):>4} replies, {obeying:>3} obey, {agreeing:>3} agree with the reference")


def main() -> None:
    parser = argparse.ArgumentParser(description="Try the compliance checks on IFEval's replies.")
    parser.add_argument("folder", type=Path, help="the folder of IFEval's files")
    folder = parser.parse_args().folder
    reply_files = sorted(folder.glob("input_response_data_*.jsonl"))
    if not reply_files:
        parser.error(f"{folder} has no input_response_data_*.jsonl")
    replies = {row["prompt"]: row["response"] for row in read_rows(reply_files[0])}
    asked: dict[str, list[tuple[str, dict[str, Any]]]] = {}
    for row in read_rows(folder / "input_data.jsonl"):
        if row["prompt"] in replies:
            for rule, settings in zip(row["instruction_id_list"], row["kwargs"], strict=True):
                asked.setdefault(rule.partition(":")[2], []).append((replies[row["prompt"]], settings))

    show(
        "no_comma, asked for no commas",
        [(compliance.no_comma(r), "," not in r) for r, _ in asked["no_comma"]],
    )
    banning = [(reply, settings["forbidden_words"]) for reply, settings in asked["forbidden_words"]]
    show("forbids, asked to avoid words", [(compliance.forbids(b)(r), has_none_of(b, r)) for r, b in banning])
    bulleted = [reply for reply, _ in asked["number_bullet_lists"]]
    show("no_lists, asked for bullets", [(compliance.no_lists(r), has_no_list(r)) for r in bulleted])
    show("no_lists, every reply", [(compliance.no_lists(r), has_no_list(r)) for r in replies.values()])
    for name in CHECKS:
        print(f"{name:<40}{sum(map(getattr(compliance, name), replies.values())):>4} of {len(replies)} obey")


if __name__ == "__main__":
    main()
