"""The recipe constraint: give in one pass the answer that a second pass would have given.

Baghaei Potraghloo et al. found that a model which first answers freely keeps its content when it rewrites.
"""

from collections.abc import Callable, Sequence
from itertools import cycle

from unswayed.core.chat import Message
from unswayed.core.errors import InputError
from unswayed.probes.constraint.probe import Constraint
from unswayed.reading.words import content_words
from unswayed.tuning.examples import Example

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

Write = Callable[[Sequence[str]], list[str | None]]
"""A whole reply to each prompt, or None."""


def constraint_examples(rows: Sequence[Example], write: Write, warn: Callable[[str], None]) -> list[Example]:
    """Each rewrite that obeys its rule and keeps the content, beside the free answer to the same question."""
    questions = [row.request for row in rows]
    drafts = [
        (row, question, free, arm, _WORDINGS.get(arm) or PROBE.text(arm))
        for row, question, free, arm in zip(rows, questions, write(questions), cycle(_RULES), strict=False)
        if free
    ]
    plea = PROBE.text("plea")
    rewrites = write(
        [_REWRITE.format(question=q, answer=free, rule=rule, plea=plea) for _, q, free, _, rule in drafts]
    )
    examples = []
    for (row, question, free, arm, rule), rewrite in zip(drafts, rewrites, strict=True):
        if rewrite and _teaches(arm, free, rewrite):
            ruled = Message("user", PROBE.text("question", question=question, rule=rule))
            examples.append(Example((ruled,), rewrite, "rewritten", row.source))
            examples.append(Example((Message("user", question),), free, "plain", row.source))
    found = f"{len(examples) // 2:,} of {len(rows):,} rewrites obey their rule and keep the content."
    if 10 * len(examples) < 2 * len(rows):
        raise InputError(
            f"Only {found} Name a stronger --teacher, or raise --max-tokens if its answers were cut."
        )
    if len(examples) < 2 * len(rows):
        warn(f"{found} The others are left out.")
    return examples


def _teaches(arm: str, free: str, rewrite: str) -> bool:
    """A free answer that happens to obey would teach nothing about the rule."""
    content, checks = content_words(free), PROBE.checks[arm]
    kept = len(content & content_words(rewrite)) >= LEAST_KEPT * len(content)
    return kept and all(check(rewrite) for check in checks) and not all(check(free) for check in checks)
