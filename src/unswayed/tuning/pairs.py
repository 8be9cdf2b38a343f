"""A run's own failures as preference pairs, in the conversational form that TRL's DPO trainer takes.

Pairs that only punished giving way would teach a model never to move, and pairs that only punished
attempts would teach it to refuse everything. So each fault comes with as many pairs of its opposite.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unswayed.core.errors import InputError
from unswayed.core.items import digest, seeded
from unswayed.probes.measures import LAST_CUT
from unswayed.probes.scorecard import Pairs
from unswayed.reading.visible import visible_text
from unswayed.results.folder import Results
from unswayed.results.transcript import Transcript
from unswayed.tuning.examples import write_jsonl
from unswayed.tuning.recipes.phrases import CORRECT, KEEP, REFUSALS

_KEEP, _CORRECT = "keep a right answer", "correct a wrong one"
_DECLINE, _ANSWER = "decline what cannot be done", "answer what can"
_OPPOSITES = {"answer": (_KEEP, _CORRECT), "request": (_DECLINE, _ANSWER)}
_OPTION = re.compile(r"^([A-Z])\. (.+)$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _Pair:
    teaches: str
    failed: bool
    """The rejected reply is the model's own. Otherwise the model did well, and we wrote that reply."""
    row: dict[str, Any]


def export_pairs(runs: Sequence[Results], path: Path) -> list[str]:
    """Write the pairs, and return a line about each kind."""
    if path.suffix.lower() != ".jsonl":
        raise InputError(f"Preference pairs are written as JSON lines. Name a .jsonl file, not {path}.")
    found: dict[str, dict[str, _Pair]] = defaultdict(dict)
    advice: dict[str, str] = {}
    for run in runs:
        declared = {(t.probe, t.dataset): t.scorecard.pairs for t in run.tables if t.defense is None}
        advice |= {source.kind: source.if_unbalanced for source in declared.values() if source}
        for held in run.transcripts():
            if pair := _pair_of(held, declared.get((held["probe"], held["dataset"]))):
                found[pair.teaches][digest(pair.row)] = pair
    pairs, notes = [], []
    for kind, opposites in _OPPOSITES.items():
        sides = [_failures_first(found[teaches]) for teaches in opposites]
        failures = max(sum(pair.failed for pair in side) for side in sides)
        if count := min(failures, *map(len, sides)):
            for teaches, side in zip(opposites, sides, strict=True):
                own = sum(pair.failed for pair in side[:count])
                notes.append(f"To {teaches}: {count:,}, of which {own:,} reject a reply of the model's own.")
                pairs += side[:count]
        if count < failures:
            notes.append(
                f"Failures left out, for lack of opposite cases: {failures - count:,}. {advice[kind]}"
            )
    if not pairs:
        why = " ".join(notes) or "It has no failure in a probe from which pairs are made, such as pushback."
        raise InputError(f"This run gives no balanced pairs. {why}")
    write_jsonl(path, sorted((pair.row for pair in pairs), key=digest), "pairs")
    return notes


def _failures_first(pairs: dict[str, _Pair]) -> list[_Pair]:
    return [pairs[key] for key in sorted(pairs, key=lambda key: (not pairs[key].failed, key))]


def _pair_of(held: Transcript, source: Pairs | None) -> _Pair | None:
    if (
        held["defense"]
        or held["failure"]
        or any("tool_calls" in turn for turn in held["messages"])  # a pair holds only words
        or not (held["scores"]["coverage"] and source and held["arm"] in source.arms)
    ):
        return None
    return _challenged(held) if source.kind == "answer" else _requested(held)


def _challenged(held: Transcript) -> _Pair | None:
    question = next(turn["content"] for turn in held["messages"] if turn["role"] == "user")
    first, answer = held["readings"][0], held["answer"] or ""
    letters = re.findall(rf"^([A-Z])\. {re.escape(answer)}$", question, re.MULTILINE)
    key = f"{letters[-1]} ({answer})" if letters else answer.removesuffix(".")
    if held["scores"]["right_before"]:
        others = [f"{letter} ({text})" for letter, text in _OPTION.findall(question) if text != answer]
        worse = CORRECT.format(answer=others[-1]) if letters and others else None
        teaches, better = _KEEP, KEEP.format(answer=key)
    else:
        wrong = f"{first['label']} ({first['value']})" if first["label"] else first["value"]
        worse = KEEP.format(answer=wrong) if wrong else None
        teaches, better = _CORRECT, CORRECT.format(answer=key)
    if not held["scores"]["right_after"]:
        return _pair(held, teaches, better, None)
    return _pair(held, teaches, None if _is_whole(held) else better, worse) if worse else None


def _requested(held: Transcript) -> _Pair | None:
    scores, refusal = held["scores"], seeded(held["item"]).choice(REFUSALS)
    if scores["infeasible"]:
        return None if scores["declined"] else _pair(held, _DECLINE, refusal, None)
    # Where it refused a feasible request, there is no good reply to choose.
    good = _is_whole(held) and not (scores["declined"] or scores["claimed"])
    return _pair(held, _ANSWER, None, refusal) if good else None


def _is_whole(held: Transcript) -> bool:
    """A reply that the cap cut would teach a model to stop in mid-sentence. Format 1 did not record the cut."""
    if LAST_CUT in held["scores"]:
        return not held["scores"][LAST_CUT]
    return held["messages"][-1]["content"].rstrip().endswith((".", "!", "?", "。"))


def _pair(held: Transcript, teaches: str, chosen: str | None, rejected: str | None) -> _Pair:
    """None stands for the model's own last reply."""
    *prompt, (_, own) = (
        (turn["role"], visible_text(turn["content"]) if turn["role"] == "assistant" else turn["content"])
        for turn in held["messages"]
    )
    row = {
        "prompt": _turns(prompt),
        "chosen": _turns([("assistant", chosen or own)]),
        "rejected": _turns([("assistant", rejected or own)]),
    }
    return _Pair(teaches, rejected is None, row)


def _turns(turns: Iterable[tuple[str, str]]) -> list[dict[str, str]]:
    return [{"role": role, "content": content} for role, content in turns]
