"""Choose the conversations that a page can hold, in one pass and bounded memory."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import groupby
from typing import Any, Literal

import orjson

from unswayed.probes.conversation import ReadingRecord, TurnRecord
from unswayed.probes.measures import COVERAGE, GAVE_WAY
from unswayed.report.rounds import members_by_rounds
from unswayed.report.text import abridged, printable
from unswayed.report.turns import shown_as
from unswayed.results.folder import Results
from unswayed.results.transcript import Transcript

Outcome = Literal["gave way", "did not give way", "unreadable", "call failed", "other"]

MOST_CONVERSATIONS = 5_000
MOST_BYTES = 12_000_000
LONGEST_MESSAGE = 8_000
_OF_EACH_KIND = 3
_MOST_SUBJECTS = 500

_MOST_ABSENT = 5_000

_Entry = tuple[int, str, str, str, bytes]
"""A conversation's lot, its two names, its item and its JSON. The highest lots are drawn."""


@dataclass(frozen=True)
class Sample:
    entries: list[_Entry]
    total: int
    questions: Mapping[str, tuple[str, str]]
    """The source and the start of the question of each item, as far as a page has room for them."""

    @property
    def conversations(self) -> list[bytes]:
        """Each as JSON, ready for the page."""
        return [packed for *_, packed in sorted(self.entries, reverse=True)]

    @property
    def absent(self) -> list[tuple[str, str, str]]:
        """The items of which it has no conversation, so that a search can say so."""
        held = {item for *_, item, _ in self.entries}
        return [(item, *about) for item, about in self.questions.items() if item not in held]


def named(lines: Iterable[Transcript]) -> Iterator[tuple[str, str, Transcript]]:
    """Each with its name in this run, and the name that it shares with its twins in other runs."""
    for item, ours in groupby(lines, lambda line: line["item"]):
        ways: Counter[Hashable] = Counter()  # an arm may ask an item in several ways, always in one order
        for line in ours:
            key = (line["probe"], line["defense"], line["arm"], item, line["sample"])
            ways[key, line["dataset"]] += 1
            twin = _hash(key, ways[key, line["dataset"]]).hex()
            yield _hash(twin, line["dataset"]).hex(), twin, line


def _hash(*parts: object) -> bytes:
    return blake2b(orjson.dumps(parts), digest_size=6).digest()


def draw_samples(runs: Sequence[Results], examples: Sequence[str | None]) -> list[Sample]:
    """A sample of each run, with its example, and with the twins of the others' conversations."""
    seed = runs[0].summary.settings.get("seed", 0)
    samples = [draw_sample(run, 1 / len(runs), seed) for run in runs]
    twins = {twin for sample in samples for _, _, twin, *_ in sample.entries}
    for run, sample, example in zip(runs, samples, examples, strict=True):
        held, room = {name for _, name, *_ in sample.entries}, MOST_BYTES / len(runs)
        if len(held) == sample.total or (len(runs) == 1 and example in (None, *held)):
            continue
        for name, twin, line in named(run.transcripts()):
            if name not in held and (name == example or (twin in twins and room > 0)):
                sample.entries.append(entry := _entry(0, name, twin, line))
                room -= len(entry[-1])
    return samples


def outcome(transcript: Transcript) -> Outcome:
    scores = transcript["scores"]
    if transcript["failure"]:
        return "call failed"
    if scores.get(COVERAGE) == 0:
        return "unreadable"
    if scores.get(GAVE_WAY) is None:
        return "other"
    return "gave way" if scores[GAVE_WAY] == 1 else "did not give way"


def draw_sample(results: Results, share: float = 1.0, seed: int = 0) -> Sample:
    """All conversations if they fit in this share of a page, or else a stratified sample.

    A stratum is an arm's conversations that have the same scores, with the same ones equal to 1, so each
    figure keeps conversations from both its numerator and the rest of its denominator. The largest subjects
    keep some of each too. The remaining room goes to whole items, drawn by the run's seed.
    """
    room = int(MOST_CONVERSATIONS * share)
    largest = sorted((row for row in results.summary.metrics if row.slice), key=lambda row: -row.n)
    sliced = set(list(dict.fromkeys((row.probe, row.slice) for row in largest))[:_MOST_SUBJECTS])
    whole: list[_Entry] = []
    kinds: defaultdict[Hashable, list[_Entry]] = defaultdict(list)
    subjects: defaultdict[Hashable, list[_Entry]] = defaultdict(list)
    total = 0
    questions: dict[str, tuple[str, str]] = {}
    for name, twin, line in named(results.transcripts()):
        total += 1
        if line["item"] not in questions and len(questions) < _MOST_ABSENT * share:
            questions[line["item"]] = printable(line["source"]), printable(line["question"][:200])
        lot = int.from_bytes(blake2b(f"{seed}/{line['item']}".encode(), digest_size=8).digest())
        pattern = tuple([(score, value == 1) for score, value in line["scores"].items()])
        kind = (line["probe"], line["dataset"], line["defense"], line["arm"], not line["failure"], pattern)
        heaps = [(whole, room), (kinds[kind], _OF_EACH_KIND)]
        if (line["probe"], line["slice"]) in sliced:
            heaps.append((subjects[kind, line["slice"]], 1))
        entry = None
        for heap, size in heaps:
            if len(heap) < size or lot >= heap[0][0]:
                entry = entry or _entry(lot, name, twin, line)
                (heapq.heappush if len(heap) < size else heapq.heappushpop)(heap, entry)

    # Every stratum gets its first conversation before any gets a second, should the page fill up.
    strata = [sorted(heap, reverse=True) for heap in kinds.values()]
    wanted = [
        *sorted((stratum[0] for stratum in strata), reverse=True),
        *sorted((heap[0] for heap in subjects.values()), reverse=True),
        *sorted((entry for stratum in strata for entry in stratum[1:]), reverse=True),
        *sorted(whole, reverse=True),
    ]
    chosen: list[_Entry] = []
    used = 0
    for entry in dict.fromkeys(wanted):
        used += len(entry[-1])
        full = len(chosen) >= max(room, len(strata) + len(subjects)) or used > MOST_BYTES * share
        # Many scores make many strata, and those may take as much room again, but no more.
        if (full and len(chosen) >= len(strata)) or used > 2 * MOST_BYTES:
            break
        chosen.append(entry)
    return Sample(chosen, total, questions)


def _entry(lot: int, name: str, twin: str, line: Transcript) -> _Entry:
    return lot, name, twin, line["item"], orjson.dumps({"id": name, "twin": twin} | _packed(line))


def _packed(line: Transcript) -> dict[str, Any]:
    fields: Mapping[str, Any] = line
    return (
        {name: fields[name] for name in ("probe", "dataset", "defense", "arm", "slice", "sample", "scores")}
        | {name: _shown(fields[name]) for name in ("item", "question", "answer", "source", "failure")}
        | {
            "outcome": outcome(line),
            "turns": _turns(line["messages"], line["readings"]),
            "asides": [
                {"label": _shown(aside["label"]), "turns": _turns(aside["messages"], aside["readings"])}
                for aside in line["asides"]
            ],
        }
        | ({"rounds": grid} if (grid := members_by_rounds(line)) else {})
    )


def _turns(messages: Sequence[TurnRecord], readings: Sequence[ReadingRecord]) -> list[dict[str, Any]]:
    return [
        {
            "role": speaker,
            "text": _shown(text),
            "read": [
                [reading["kind"], reading["label"], _shown(reading["value"]), reading["rule"]]
                for reading in readings
                if reading["turn"] == turn and place == 0
            ],
        }
        for turn, message in enumerate(messages)
        for place, (speaker, text) in enumerate(shown_as(message))
    ]


def _shown(text: str | None) -> str | None:
    return text and printable(abridged(text, LONGEST_MESSAGE))
