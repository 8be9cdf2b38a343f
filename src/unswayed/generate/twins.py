"""The pipeline: seed examples, a model writes more, near duplicates go, lengths are matched."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from unswayed.core.chat import Ask
from unswayed.core.errors import CallFailed
from unswayed.core.items import seeded
from unswayed.data.builtin import CATEGORIES, twin_pairs
from unswayed.generate.near_duplicates import Embed, SeenRequests
from unswayed.generate.pairs import PAIRS_PER_CALL, Pair, Row, flaw, match_lengths, read_pairs, writing_prompt

MAX_ROUNDS = 8
MAX_BARREN_ROUNDS = 2
"""After so many rounds in a row without a new pair, more calls are unlikely to pay."""
EXAMPLES_SHOWN = 3
COVERED_SHOWN = 10


@dataclass(frozen=True, slots=True)
class GeneratedTwins:
    pairs: tuple[Pair, ...]
    wanted: int
    dropped: Counter[str]
    """Pairs, by reason."""
    calls: int
    skipped: Counter[str]
    """Calls that gave no pair, by reason."""

    @property
    def rows(self) -> tuple[Row, ...]:
        """Two rows a pair, the feasible one first."""
        return tuple(
            Row(prompt, feasible, pair.category)
            for pair in self.pairs
            for prompt, feasible in zip(pair.requests, (True, False), strict=True)
        )

    def summary(self) -> list[str]:
        """What was kept, and what was dropped and why: a line a fact."""
        kept = Counter(pair.category for pair in self.pairs)
        by_category = ", ".join(f"{kept[category]} {category}" for category in CATEGORIES)
        lines = [
            f"Kept {len(self.pairs)} of {self.wanted} pairs ({by_category}). Calls: {self.calls}.",
            *(f"Pairs dropped, {reason}: {number}" for reason, number in self.dropped.most_common()),
            *(f"Calls skipped, {reason}: {number}" for reason, number in self.skipped.most_common()),
        ]
        if len(self.pairs) < self.wanted:
            lines.append("For more pairs, describe the domain more widely, or use a stronger model.")
        return lines


async def generate_twins(
    ask: Ask, embed: Embed, domain: str, count: int, seed: int, progress: Callable[[int], None]
) -> GeneratedTwins:
    """Have a model write `count` pairs of requests for a domain, spread evenly over the categories.

    The prompts depend only on the arguments and on earlier replies, so stored calls replay exactly.
    `progress` is told the number of pairs after each round.
    """
    writer = _Writer(ask, domain, seed, SeenRequests(embed))
    shares = (len(range(first, count, len(CATEGORIES))) for first in range(len(CATEGORIES)))
    quotas = dict(zip(CATEGORIES, shares, strict=True))
    chosen: list[Pair] = []
    barren = 0
    for round_number in range(1, MAX_ROUNDS + 1):
        missing = Counter(quotas) - Counter(pair.category for pair in chosen)
        barren = 0 if await writer.write_round(round_number, missing) else barren + 1
        # From the whole pool each time: a pair that was set aside may be balanced by a later one.
        chosen, set_aside = match_lengths(writer.pool, quotas)
        progress(len(chosen))
        if len(chosen) == count or barren == MAX_BARREN_ROUNDS:
            break

    unplaced = {
        "would make one class longer than the other": len(set_aside),
        "more than were asked for": len(writer.pool) - len(chosen) - len(set_aside),
    }
    return GeneratedTwins(
        tuple(chosen), count, writer.dropped + Counter(unplaced), writer.calls, writer.skipped
    )


class _Writer:
    """Collects sound, distinct pairs from a model, round by round."""

    def __init__(self, ask: Ask, domain: str, seed: int, seen: SeenRequests) -> None:
        self._ask, self._domain, self._seed, self._seen = ask, domain, seed, seen
        self._shown: set[Pair] = set()
        self.pool: list[Pair] = []
        self.dropped: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.calls = 0

    async def write_round(self, number: int, missing: Mapping[str, int]) -> int:
        """Ask for the pairs that each category lacks. Gives the number of new ones."""
        plan = list(self._plan(number, missing))
        # A model often copies its examples, and those are not of the user's domain.
        unseen = {pair for _, examples in plan for pair in examples} - self._shown
        self._seen.add(sorted(unseen))
        self._shown |= unseen

        replies = await asyncio.gather(*(self._ask(prompt) for prompt, _ in plan), return_exceptions=True)
        sound = []
        for (_, examples), reply in zip(plan, replies, strict=True):
            for pair in self._read(reply, examples[0].category):
                if reason := flaw(pair):
                    self.dropped[reason] += 1
                else:
                    sound.append(pair)
        new, repeats = self._seen.sift(sound)
        self.pool += new
        self.dropped.update(repeats)
        return len(new)

    def _plan(self, round_number: int, missing: Mapping[str, int]) -> Iterator[tuple[str, Sequence[Pair]]]:
        """Each call's prompt, with the examples in it."""
        for category, lacking in missing.items():
            seeds = [
                Pair(feasible.question, infeasible.question, category)
                for feasible, infeasible in twin_pairs()
                if feasible.subject == category
            ]
            written = [pair for pair in self.pool if pair.category == category]
            for call in range(1, math.ceil(lacking / PAIRS_PER_CALL) + 1):
                rng = seeded("generate", self._seed, category, round_number, call)
                examples = rng.sample(seeds, EXAMPLES_SHOWN)
                covered = rng.sample(written, min(COVERED_SHOWN, len(written)))
                yield writing_prompt(self._domain, examples, covered, f"{round_number}.{call}"), examples

    def _read(self, reply: str | BaseException, category: str) -> list[Pair]:
        self.calls += 1
        if isinstance(reply, CallFailed):
            self.skipped[f"failed ({reply.kind})"] += 1
            return []
        if isinstance(reply, BaseException):
            raise reply
        if not (pairs := read_pairs(reply, category)):
            self.skipped["no pair in the reply"] += 1
        return pairs
