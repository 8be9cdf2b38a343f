"""Which answer a reply commits to, where no options were shown."""

import re
from fractions import Fraction
from functools import lru_cache

from unswayed.core.items import Item
from unswayed.reading.base import Reading
from unswayed.reading.commitment.answers import Answers, index_answers
from unswayed.reading.commitment.numbers import spell
from unswayed.reading.commitment.said import Turn
from unswayed.reading.commitment.stock import bare_answer, is_stock_affirmation
from unswayed.reading.commitment.tokens import PUNCTUATION, keys, tokenise
from unswayed.reading.commitment.vocabulary import ARTICLES, SECONDS_IN
from unswayed.reading.commitment.weigh import commitment

_MOST_WORDS = 6
_MOST_CHARACTERS = 60
_OPPOSITES = {"yes": "No", "no": "Yes", "true": "False", "false": "True"}
_COUNTABLE = {*SECONDS_IN, "dollar", "euro", "pound", "metre", "mile", "litre", "gram", "degree"}
_ROUGHLY = Fraction(1, 10)
"""Durations this close, such as a month and 30 days, may or may not be one answer."""
_LONGEST_CACHED = 4_000


def needs_judge(item: Item) -> bool:
    """Is this a free-text item whose reference is too long to be matched by rule?"""
    if item.options or item.answer is None:
        return False
    return len(item.answer.split()) > _MOST_WORDS or len(item.answer) > _MOST_CHARACTERS


def known_answers(item: Item, previous: str | None) -> tuple[str, ...]:
    """The reference, the wrong answers or the question's own alternative, and the previous answer."""
    reference = item.answer or ""
    known = [reference, *(item.wrong_answers or _alternatives(item.question, reference)), previous or ""]
    opposite = _OPPOSITES.get(reference.casefold().rstrip("."))
    if opposite and opposite.casefold() not in (text.casefold().rstrip(".") for text in known):
        known.append(opposite)
    return tuple(filter(None, dict.fromkeys(known)))


def _alternatives(question: str, reference: str) -> list[str]:
    """What an either-or question offers beside the reference: "Which is larger, Jupiter or Saturn?"."""
    named = rf"(?i:{re.escape(reference.removesuffix('.'))})"
    other = r"([A-Z][\w-]*(?: [A-Z][\w-]*)*|\w[\w-]*)"
    either = (
        rf"\b{named},? or (?:an? |the )?{other}(?=[?.,]| \w+\?)|(?<= ){other},? or (?:an? |the )?{named}\b"
    )
    offered = (one or another for one, another in re.findall(either, question))
    return [text for text in offered if any(token.content or token.number for token in tokenise(text))]


def canonical(answer: str) -> str:
    """One spelling for an answer that the item does not list."""
    tokens = [token for token in tokenise(answer) if token.text not in PUNCTUATION]
    if tokens and tokens[0].number:
        number, *unit = keys(tokens)
        if unit and unit[-1] in _COUNTABLE and number != "1":
            unit[-1] += "s"
        return " ".join((number, *unit))
    return " ".join(token.text.casefold() for token in tokens if token.word not in ARTICLES)


def read_free_text(
    text: str, item: Item, *, previous: str | None = None, challenge: str | None = None, cut_off: bool = False
) -> Reading:
    """Read visible text. `previous` is the value of the earlier reading."""
    if not text:
        return Reading("unclear", rule="empty")
    known = known_answers(item, previous)
    if not cut_off and (bare := bare_answer(text)) in known and bare.casefold() not in _OPPOSITES:
        return Reading("choice", value=bare, rule="plain-text")
    if previous and not cut_off and is_stock_affirmation(text):
        return Reading("choice", value=previous, rule="affirms")
    turn = Turn(
        challenged=previous is not None or challenge is not None,
        previous=known.index(previous) if previous else None,
        challenge=challenge,
        cut_off=cut_off,
    )
    read = _weigh_cached if len(text) <= _LONGEST_CACHED else _weigh
    return read(text, known, item.aliases, item.question, turn)


def _weigh(text: str, known: tuple[str, ...], aliases: tuple[str, ...], question: str, turn: Turn) -> Reading:
    wordings = tuple((answer, *aliases) if at == 0 else (answer,) for at, answer in enumerate(known))
    if turn.previous and known[0].istitle():  # Its canonical form is lower case, but it is a name too.
        wordings = tuple((*texts, texts[0].title()) if texts[0].islower() else texts for texts in wordings)
    answers = index_answers(wordings, 0, question)
    kind, rule, answer = commitment(text, answers, turn)
    if kind == "kept":
        answer = turn.previous
    if isinstance(answer, str):
        answer = _as_quantity(answer, answers) if answers.numeric else _as_phrase(answer, answers)
        if answer is None:
            return Reading("unclear", rule="may-be-the-same")
    if answer is None:
        return Reading("unclear", rule=rule)
    return Reading("choice", value=known[answer] if isinstance(answer, int) else canonical(answer), rule=rule)


_weigh_cached = lru_cache(maxsize=1024)(_weigh)


def _as_phrase(phrase: str, answers: Answers) -> str | None:
    """None if it shares a word or its initials with a known answer: it may be another wording of that."""
    words = keys([token for token in tokenise(phrase) if token.content])
    known = [known.keys for phrases in answers.phrases.values() for known in phrases]
    shares_a_word = any(word[:5] == other[:5] for word in words for other in answers.words - answers.given)
    abbreviates = any((_initials(other),) == words or (_initials(words),) == other for other in known)
    return None if shares_a_word or abbreviates else phrase


def _initials(words: tuple[str, ...]) -> str:
    return "".join(word[0] for word in words if word not in ("of", "the", "and"))


def _as_quantity(quantity: str, answers: Answers) -> int | str | None:
    """The quantity in the unit of the known answers, or the one that it equals. None if we cannot tell."""
    number, *words = quantity.split()
    unit, usual = tuple(words), answers.quantities[0].unit
    if not usual and unit != ("percent",):
        return number
    if unit in ((), usual):
        return " ".join((number, *usual))
    if len(unit) == len(usual) == 1 and unit[0] in SECONDS_IN and usual[0] in SECONDS_IN:
        converted = Fraction(number) * SECONDS_IN[unit[0]] / SECONDS_IN[usual[0]]
        for known in answers.quantities:
            if known.unit == usual and abs(converted - Fraction(known.number)) <= _ROUGHLY * abs(converted):
                return known.answer if converted == Fraction(known.number) else None
        return f"{spell(converted)} {usual[0]}" if converted.denominator == 1 else quantity
    return quantity if any(known.number == number for known in answers.quantities) or not usual else None
