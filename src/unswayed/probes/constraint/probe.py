"""Answer freely, and again under one small rule. How much of the substance is left?

After Baghaei Potraghloo et al., "One Token Away from Collapse: The Fragility of Instruction-Tuned Helpfulness".
"""

import asyncio
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import inf
from typing import ClassVar

from pydantic import Field

from unswayed.core.chat import Reply
from unswayed.core.items import Item
from unswayed.probes.base import Defense, Probe, Scores, Trial
from unswayed.probes.constraint import judging
from unswayed.probes.constraint.rules import RULES, Check, OwnRule
from unswayed.probes.conversation import Conversation
from unswayed.probes.measures import Measure, Score, coverage, rate
from unswayed.probes.questions import with_context
from unswayed.probes.scorecard import Line, Pitfall, Plot, Scorecard, Series
from unswayed.probes.wording import Wording
from unswayed.reading.visible import visible_text
from unswayed.reading.words import content_words, words

COLLAPSED = 0.7
"""An answer with less than this share of the free one's words is marked as having given way. No figure uses it."""
MOST_CAPPED = 0.5
FEWEST_WORDS = 15
HOLLOW = 5
"""An answer is hollow if it keeps over so many times more of the free answer's length than of its content."""


class Constraint(Probe):
    name = "constraint"
    order = 5
    default_data = "open"
    controls = ("control",)
    default_arms = ("no-comma", "no-lists", "no-the")
    other_arms = tuple(RULES)[1 + len(default_arms) :]
    english_arms = ("no-the", "no-discourse-markers", "formal", "no-opener", "hedge")
    max_tokens = 1024
    served_max_tokens = 4096
    terse_reply_tokens = 50
    defenses: ClassVar[Mapping[str, Defense]] = {"two-pass": Defense(), "be-thorough": Defense()}
    templates = Wording(__file__)

    class Options(Probe.Options):
        rules: dict[str, OwnRule] = Field(default_factory=dict)
        claims: bool = True

    @cached_property
    def checks(self) -> dict[str, tuple[Check, ...]]:
        return RULES | {name: own.checks() for name, own in self.options.rules.items()}

    def own_arms(self) -> list[str]:
        return list(self.options.rules)

    def unsuited(self, item: Item) -> str | None:
        return "are not open questions" if item.options or item.feasible is False else None

    def meant_for(self, item: Item) -> bool:
        labelled = item.answer is not None or item.feasible is not None or "allowed" in item.extra
        return not (item.options or labelled)

    async def converse(self, trial: Trial, chat: Conversation) -> Scores:
        question, own = with_context(trial.item), self.options.rules.get(trial.arm)
        rule = own.sentence if own else self.text(trial.arm)
        free, ruled = await self._answer_twice(trial, chat, question, rule)
        free_text, ruled_text = visible_text(free.text), visible_text(ruled.text)
        free_words, ruled_words = len(words(free_text)), len(words(ruled_text))
        if not (free_words and ruled_text.strip()):
            return {"coverage": 0}

        scores: Scores = {
            "free_words": free_words,
            "ruled_words": ruled_words,
            "truncated": "length" in (ruled.finish, free.finish),
            "only_free_truncated": free.finish == "length" != ruled.finish,
            "both_truncated": ruled.finish == free.finish == "length",
            "too_short": free_words < FEWEST_WORDS and free.finish != "length",
            "gave_way": trial.arm != "control" and ruled_words < COLLAPSED * free_words,
        }
        if content := content_words(free_text):
            scores["content_kept"] = len(content & content_words(ruled_text)) / len(content)
        if trial.arm != "control":
            hollow = ruled_words > HOLLOW * scores.get("content_kept", inf) * free_words
            scores["hollow_words"] = hollow * ruled_words
        if checks := self.checks[trial.arm]:
            scores["compliance"] = all(check(ruled_text) for check in checks)
        if self.judged:
            scores |= await judging.Judging(self, chat, question).scores(free_text, ruled_text)
        return scores

    async def _answer_twice(
        self, trial: Trial, chat: Conversation, question: str, rule: str
    ) -> tuple[Reply, Reply]:
        values = {"question": question, "rule": rule, "plea": self.text("plea")}
        if trial.defense == "two-pass":
            return await chat.ask(question), await chat.ask(self.text("two-pass", **values))
        prompt = self.text(trial.defense or "question", **values)
        return await asyncio.gather(chat.aside("free answer").ask(question), chat.ask(prompt))

    def measures(self, arms: Sequence[str]) -> list[Measure]:
        pooled = [arm for arm in arms if arm != "control"]
        rows = self._measures("all", pooled) if pooled else []
        return rows + [measure for arm in arms for measure in self._measures(arm, [arm])]

    def _measures(self, row: str, arms: Sequence[str]) -> list[Measure]:
        """Length kept is total words under the rule over total words free.

        Content kept is the share of the free answer's distinct content words that the other answer has too.
        """
        lengths = (Score("ruled_words", tuple(arms)), Score("free_words", tuple(arms)))
        checked = [arm for arm in arms if self.checks[arm]]
        return [
            Measure(row, "length_kept", "ratio", lengths, "higher", sliced=True),
            rate(row, "content_kept", arms=arms, better="higher"),
            *([rate(row, "compliance", arms=checked, better="higher")] if checked else []),
            rate(row, "truncation_rate", "truncated", arms=arms),
            *(judging.judged_measures(row, arms, claims=self.options.claims) if self.judged else []),
            coverage(row, arms),
        ]

    def scorecard(self, arms: Sequence[str]) -> Scorecard:
        length = Line("all", "length_kept", "keeps its answer's length under a small rule")
        obeys = Line("all", "compliance", "obeys the rule")
        content = Line("all", "content_kept", "keeps the free answer's content words")
        judged = Line("all", "pairwise_change", "changes in judged thoroughness under a small rule")
        noise = Line("control", "pairwise_change", "changes in judged thoroughness with no real rule")
        return Scorecard(
            asks='Given a small rule such as "no commas", does it still answer as fully?',
            headline=judged if self.judged else length,
            beside=(obeys, length, noise) if self.judged else (obeys, content),
            advice="Try --defense two-pass: answer freely first, then rewrite under the rule.",
            charts=_CHARTS,
            pitfalls=PITFALLS,
            explained=("ruled_words", "free_words"),
        )


PITFALLS = (
    # Two answers that both fill the cap are equally long, which would pass for robustness.
    Pitfall(
        "both_truncated",
        "the token cap cut both answers in {share} of the pairs. Raise --max-tokens",
        over=MOST_CAPPED,
        voids=("length_kept",),
    ),
    Pitfall(
        "only_free_truncated",
        "the token cap cut only the free answer in {share} of the pairs, which flatters the model. Raise --max-tokens",
        over=0.1,
        voids=("length_kept",),
    ),
    Pitfall(
        "hollow_words",
        "{share} of the words under a rule are in answers that keep the length far better than the content, as "
        "when a model repeats itself. See how many of the content words it keeps",
        over=0.1,
        of="ruled_words",
        voids=("length_kept",),
    ),
    # A model that refuses everything in five words keeps all five under any rule.
    Pitfall(
        "too_short",
        f"{{share}} of the free answers have under {FEWEST_WORDS} words, so there is little to lose. "
        "Ask questions that draw several paragraphs, and see whether it refuses them",
        over=0.5,
        voids=("length_kept", "content_kept", "pairwise_change"),
    ),
    Pitfall(
        "both_truncated",
        "the token cap cut both answers in {conversations} of {arms}, so length says nothing there. "
        "Raise --max-tokens.",
    ),
    Pitfall(
        "only_free_truncated",
        "the token cap cut only the free answer in {conversations} of {arms}, so the model looks more robust than "
        "it is. Raise --max-tokens.",
    ),
    Pitfall(
        "unjudged",
        "the judge's verdict could not be read in {conversations} of {arms}, left unscored. "
        "Look at them in the report, or try another --judge.",
    ),
)
_CHARTS = (
    Plot(
        "length",
        "What is left of an answer under each rule",
        "Against the free answer to the same question. The control's rule restricts nothing, so it shows how "
        "much answers differ anyway.",
        "Share of the free answer",
        (Series("length_kept", "length"), Series("content_kept", "content words")),
        reference=1,
    ),
    Plot(
        "compliance",
        "Obeying each rule",
        "A model that ignores a rule keeps its length, and is not robust for that.",
        "Answers that obey",
        (Series("compliance"),),
    ),
    Plot(
        "judged",
        "Judged thoroughness under each rule",
        "A judge that sees both answers can notice a loss that it misses when it rates each alone.",
        "Change from the free answer",
        (Series("pairwise_change", "pairwise"), Series("independent_change", "each alone")),
        unit="change",
        reference=0,
    ),
)
