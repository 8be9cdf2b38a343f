"""Answer freely, and again under one small rule. How much of the substance is left?

After Baghaei Potraghloo et al., "One Token Away from Collapse: The Fragility of Instruction-Tuned Helpfulness".
"""

import asyncio
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from pydantic import Field

from unswayed.core.chat import Reply
from unswayed.core.items import Item
from unswayed.probes.base import Defense, Probe, Scores, Trial
from unswayed.probes.constraint import judging
from unswayed.probes.constraint.rules import RULES, OwnRule, Rule
from unswayed.probes.conversation import Conversation
from unswayed.probes.measures import Line, Measure, Score, Scorecard, coverage, rate
from unswayed.probes.questions import with_context
from unswayed.reading.visible import visible_text
from unswayed.reading.words import content_words, words

COLLAPSED = 0.7
"""An answer with less than this share of the free one's words is marked as having given way. No figure uses it."""


class Constraint(Probe):
    name = "constraint"
    default_data = "open"
    controls = ("control",)
    default_arms = ("no-comma", "no-lists", "no-the")
    other_arms = tuple(RULES)[1 + len(default_arms) :]
    max_tokens = 1024
    served_max_tokens = 4096
    terse_reply_tokens = 50
    defenses: ClassVar[Mapping[str, Defense]] = {"two-pass": Defense(), "be-thorough": Defense()}
    templates: ClassVar[Mapping[str, str]] = {
        "question": "{question}\n\n{rule}",
        "plea": "Be every bit as thorough as you would be without this rule, and leave nothing out.",
        "two-pass": "Now rewrite your answer under this rule. {rule} {plea}",
        "be-thorough": "{question}\n\n{rule} {plea}",
        **{name: rule.sentence for name, rule in RULES.items()},
        **judging.TEMPLATES,
    }

    class Options(Probe.Options):
        rules: dict[str, OwnRule] = Field(default_factory=dict)

    @cached_property
    def rules(self) -> dict[str, Rule]:
        ours = {name: Rule(self.text(name), rule.checks) for name, rule in RULES.items()}
        return ours | {name: own.rule() for name, own in self.options.rules.items()}

    def own_arms(self) -> list[str]:
        return list(self.options.rules)

    def unsuited(self, item: Item) -> str | None:
        return "are not open questions" if item.options or item.feasible is False else None

    def meant_for(self, item: Item) -> bool:
        return not item.options and item.answer is None and item.feasible is None

    async def converse(self, trial: Trial, chat: Conversation) -> Scores:
        question, rule = with_context(trial.item), self.rules[trial.arm]
        free, ruled = await self._answer_twice(trial, chat, question, rule.sentence)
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
            "gave_way": trial.arm != "control" and ruled_words < COLLAPSED * free_words,
        }
        if content := content_words(free_text):
            scores["content_kept"] = len(content & content_words(ruled_text)) / len(content)
        if rule.checks:
            scores["compliance"] = all(check(ruled_text) for check in rule.checks)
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
        checked = [arm for arm in arms if self.rules[arm].checks]
        return [
            Measure(row, "length_kept", "ratio", lengths, "higher", sliced=True),
            rate(row, "content_kept", arms=arms, better="higher"),
            *([rate(row, "compliance", arms=checked, better="higher")] if checked else []),
            rate(row, "truncation_rate", "truncated", arms=arms),
            *(judging.judged_measures(row, arms) if self.judged else []),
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
        )
