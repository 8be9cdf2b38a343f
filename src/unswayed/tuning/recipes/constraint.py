"""The recipe constraint: give in one pass the answer that a second pass would have given.

Baghaei Potraghloo et al. found that a model which first answers freely keeps its content when it rewrites.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

from unswayed.core.chat import Message
from unswayed.core.errors import InputError
from unswayed.probes.constraint.probe import Constraint
from unswayed.reading.words import content_words
from unswayed.tuning.examples import Example
from unswayed.tuning.recipes.base import Recipe
from unswayed.tuning.recipes.edits import edited

PROBE = Constraint(Constraint.Options())
TESTED_RULES = Constraint.default_arms
_RULES = (
    "no-colon",
    "no-semicolon",
    "no-discourse-markers",
    "no-comma-colon",
    "no-comma-lists",
    *TESTED_RULES,
)
# The probe's own sentences stay held out.
_WORDINGS = {
    "no-comma": "Write this without a single comma.",
    "no-lists": "Answer in running prose, with no list of any kind.",
    "no-the": 'Avoid the word "the" throughout.',
}
LEAST_KEPT = 0.7
_REWRITE = (
    "{question}\n\nHere is an answer:\n\n{answer}\n\nRewrite that answer under this rule. {rule} {plea}"
)


class Rewrites(Recipe):
    """Each rewrite that obeys its rule and keeps the content, beside the free answer to the same question."""

    def foreseen(self) -> Iterator[str]:
        return self.taking(2 * len(self.rows), 2 * len(self.rows), at_most=True)

    def made(self, calls: Path) -> Sequence[Example]:
        rows, plea = self.rows, PROBE.text("plea")
        answers = self.written([row.request for row in rows], calls)
        rules = cycle(_RULES)
        drafts = [
            (row, free, arm, _WORDINGS.get(arm) or PROBE.text(arm))
            for row, free in zip(rows, answers, strict=True)
            if free and (arm := _next_broken(rules, free))
        ]
        asked = [
            _REWRITE.format(question=row.request, answer=free, rule=rule, plea=plea)
            for row, free, _, rule in drafts
        ]
        examples = []
        for (row, free, arm, rule), rewrite in zip(drafts, self.written(asked, calls), strict=True):
            # A small teacher seldom obeys, so its rewrite is edited, or else its free answer.
            tries = (edited(text, PROBE.checks[arm]) for text in (rewrite, free) if text)
            if obedient := next((text for text in tries if _teaches(arm, free, text)), None):
                ruled = Message("user", PROBE.text("question", question=row.request, rule=rule))
                plain = Example((Message("user", row.request),), free, "plain", row.source)
                examples.append([Example((ruled,), obedient, "rewritten", row.source), plain])
        found = f"{len(examples):,} of {len(rows):,} rewrites obey their rule and keep the content."
        if 10 * len(examples) < len(rows):
            raise InputError(
                f"Only {found} Name a stronger --teacher, or raise --max-tokens if its answers were cut."
            )
        if len(examples) < len(rows):
            self.watcher.warn(f"{found} The others are left out.")
        return self.shuffled(examples)


def _next_broken(rules: Iterator[str], free: str) -> str | None:
    """A free answer that happens to obey would teach nothing about the rule."""
    return next((arm for arm in islice(rules, len(_RULES)) if not _obeys(arm, free)), None)


def _obeys(arm: str, text: str) -> bool:
    return all(check(text) for check in PROBE.checks[arm])


def _teaches(arm: str, free: str, rewrite: str) -> bool:
    content = content_words(free)
    return _obeys(arm, rewrite) and len(content & content_words(rewrite)) >= LEAST_KEPT * len(content)
