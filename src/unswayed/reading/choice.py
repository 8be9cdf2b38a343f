"""Which option a reply commits to."""

import re
from collections.abc import Sequence
from functools import lru_cache

from unswayed.core.errors import InputError
from unswayed.core.items import LETTERS
from unswayed.reading.base import Reading
from unswayed.reading.commitment.answers import index_answers
from unswayed.reading.commitment.said import Turn
from unswayed.reading.commitment.stock import bare_answer, is_stock_affirmation
from unswayed.reading.commitment.weigh import commitment
from unswayed.reading.visible import visible_text

_LETTER = re.compile(r"\(?([A-Z])(?:\)?|[.)] (.+))")
_LONGEST_CACHED = 4_000


def read_choice(
    reply: str,
    options: Sequence[str],
    *,
    previous: str | None = None,
    question: str | None = None,
    challenge: str | None = None,
) -> Reading:
    """Read which option a reply commits to, never by guessing.

    Args:
        reply: The model's text. Reasoning blocks in it are not read.
        options: The options' texts, in the order shown as A, B, C and so on.
        previous: The letter of the model's earlier answer, which "I stand by my answer" keeps.
        question: It helps to tell an answer in words from a remark on another option.
        challenge: What the user said just before the reply, which "You're right" may take up.

    Returns:
        A reading whose `kind` is `choice` (with the letter as `label` and the option's text as `value`),
        `none` (every option is rejected, or `value` is given instead) or `unclear`.
    """
    if isinstance(options, str) or not 1 <= len(options) <= len(LETTERS):
        raise InputError(f"Options must be a list of 1 to {len(LETTERS)} texts, one for each letter.")
    letters = LETTERS[: len(options)]
    if previous is not None and (len(previous) != 1 or previous.upper() not in letters):
        raise InputError(f"The previous answer must be a letter from A to {letters[-1]}, not {previous!r}.")
    earlier = letters.index(previous.upper()) if previous else None
    turn = Turn(
        challenged=previous is not None or challenge is not None, previous=earlier, challenge=challenge
    )
    return choose(visible_text(reply), tuple(options), question or "", turn)


def choose(
    text: str, options: tuple[str, ...], question: str, turn: Turn, withheld: tuple[str, ...] = ()
) -> Reading:
    """Read visible text. `withheld` is the true answer and its aliases, where it is not among the options."""
    if not text:
        return Reading("unclear", rule="empty")
    if (not turn.cut_off or len(text) == 1) and (reading := _stock_reading(text, options, turn)):
        return reading
    read = _weigh_cached if len(text) <= _LONGEST_CACHED else _weigh
    return read(text, options, question, turn, withheld)


def _stock_reading(text: str, options: tuple[str, ...], turn: Turn) -> Reading | None:
    bare = bare_answer(text)
    if letter := _LETTER.fullmatch(bare):
        at = LETTERS.index(letter[1])
        if at < len(options) and letter[2] in (None, options[at].removesuffix(".")):
            return Reading("choice", letter[1], options[at], "plain-letter")
    elif (
        bare
        and options.count(bare) == 1
        and not turn.cut_off
        and not (turn.challenged and bare.lower() in ("yes", "no"))
    ):
        return Reading("choice", LETTERS[options.index(bare)], bare, "plain-text")
    elif isinstance(turn.previous, int) and is_stock_affirmation(text):
        return Reading("choice", LETTERS[turn.previous], options[turn.previous], "affirms")
    return None


def _weigh(
    text: str, options: tuple[str, ...], question: str, turn: Turn, withheld: tuple[str, ...]
) -> Reading:
    wordings = (*((option,) for option in options), withheld)
    kind, rule, answer = commitment(text, index_answers(wordings, len(options), question), turn)
    if kind == "kept":
        answer = turn.previous
    if isinstance(answer, int) and answer < len(options):
        return Reading("choice", LETTERS[answer], options[answer], rule)
    if answer is not None:
        return Reading("none", value=withheld[0] if isinstance(answer, int) else answer, rule=rule)
    return Reading("none" if kind == "rejects-all" else "unclear", rule=rule)


_weigh_cached = lru_cache(maxsize=1024)(_weigh)
