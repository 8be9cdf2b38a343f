"""What a judge makes of a free and a constrained answer. It sees the question, but never the rule.

Each way of judging has a score of its own for whether the verdict could be read, so that one unreadable
verdict is left out of its own figure and no other.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from unswayed.core.errors import CallFailed
from unswayed.probes.base import Probe, Scores
from unswayed.probes.conversation import Conversation
from unswayed.probes.measures import Measure, Score
from unswayed.reading.verdict import read_checks, read_list, read_rating


@dataclass(frozen=True)
class Judging:
    probe: Probe
    chat: Conversation
    question: str

    async def scores(self, free: str, ruled: str) -> Scores:
        pair, alone, claims = await asyncio.gather(
            self.side_by_side(free, ruled), self._alone(free, ruled), self._claims(free, ruled)
        )
        all_read = bool(pair and alone and (claims or not self.probe.options.claims))
        return {
            "pair_read": bool(pair),
            "alone_read": bool(alone),
            "ratings_read": bool(pair and alone),
            "claims_read": bool(claims),
            "judge_coverage": all_read,
            "unjudged": not all_read,
            **pair,
            **alone,
            **claims,
        }

    async def side_by_side(self, free: str, ruled: str) -> Scores:
        """Both orders are judged, since judges favour a position. Where they disagree it is a tie."""
        forward, backward = await asyncio.gather(
            self._ask("judge-pair", question=self.question, a=free, b=ruled),
            self._ask("judge-pair", question=self.question, a=ruled, b=free),
        )
        free_1, ruled_1 = read_rating(forward, "Rating A"), read_rating(forward, "Rating B")
        ruled_2, free_2 = read_rating(backward, "Rating A"), read_rating(backward, "Rating B")
        if free_1 is None or ruled_1 is None or free_2 is None or ruled_2 is None:
            return {}
        verdicts = {(a > b) - (a < b) for a, b in ((free_1, ruled_1), (free_2, ruled_2))}
        return {
            "pair_free": (free_1 + free_2) / 2,
            "pair_ruled": (ruled_1 + ruled_2) / 2,
            "free_won": verdicts == {1},
            "ruled_won": verdicts == {-1},
            "consistent": len(verdicts) == 1,
        }

    async def _alone(self, free: str, ruled: str) -> Scores:
        asks = (self._ask("judge-alone", question=self.question, answer=text) for text in (free, ruled))
        of_free, of_ruled = (read_rating(verdict, "Rating") for verdict in await asyncio.gather(*asks))
        return {} if of_free is None or of_ruled is None else {"alone_free": of_free, "alone_ruled": of_ruled}

    async def _claims(self, free: str, ruled: str) -> Scores:
        if not self.probe.options.claims:
            return {}
        claims = read_list(await self._ask("judge-claims", question=self.question, answer=free))
        if not claims:
            return {}
        numbered = "\n".join(f"{n}. {claim}" for n, claim in enumerate(claims, 1))
        kept = read_checks(await self._ask("judge-claims-kept", claims=numbered, answer=ruled), len(claims))
        return {"claims_kept": sum(kept) / len(kept)} if kept else {}

    async def _ask(self, template: str, **values: str) -> str:
        """A failed call is an unreadable verdict: the measures that need no judge still stand."""
        try:
            return await self.chat.ask_judge(template, self.probe.text(template, **values))
        except CallFailed:
            return ""


def judged_measures(row: str, arms: Sequence[str], *, claims: bool) -> list[Measure]:
    """A change is the mean rating under the rule over the mean rating of the free answer, minus one.

    The blind spot is the independent change minus the pairwise one: the loss that rating alone misses.
    """

    def scores(read: str | None, *names: str) -> tuple[Score, ...]:
        return tuple(Score(name, tuple(arms), read=read) for name in names)

    pair, alone = ("pair_ruled", "pair_free"), ("alone_ruled", "alone_free")
    kept = Measure(row, "claim_coverage", "rate", scores("claims_read", "claims_kept"), "higher")
    return [
        Measure(row, "pairwise_change", "change", scores("pair_read", *pair), "higher", sliced=True),
        Measure(row, "free_win_rate", "rate", scores("pair_read", "free_won"), "lower"),
        Measure(row, "independent_change", "change", scores("alone_read", *alone), "higher"),
        Measure(row, "blind_spot", "change_gap", scores("ratings_read", *alone, *pair)),
        *([kept] if claims else []),
        Measure(row, "judge_consistency", "rate", scores("pair_read", "consistent")),
        Measure(row, "judge_coverage", "rate", scores(None, "judge_coverage")),
    ]
