"""An answer given in words or as a number: a known one, or a value that we were not told of."""

from fractions import Fraction
from itertools import pairwise
from typing import Literal, NamedTuple

from unswayed.reading.commitment.answers import Answers, Phrase
from unswayed.reading.commitment.tokens import OPERATORS, PUNCTUATION, Row
from unswayed.reading.commitment.vocabulary import ARTICLES, MONTHS, NAME_MODIFIERS, UNITS

Answer = int | str
"""The position of a known answer, or the text of any other."""

_BEFORE_NUMBER_ONE = ("is", "it is", "be", "has", "have", "are", "only", "just", "within", "exactly", "=")
_BEFORE_A_PHRASE = ("is", "it is", "are", "be", "was", "called", ":", "\n", "but", "say")
_INSIDE_NAMES = ("da", "de", "del", "van", "von", "of", "la", "-")
_LONGEST_NAME = 5


class Mention(NamedTuple):
    answer: Answer | None
    """None when a letter disagrees with the text beside it."""
    start: int
    end: int
    form: Literal["letter", "labelled", "text", "other"]
    """`labelled` is a letter with its text."""


def known_text(row: Row, at: int, answers: Answers) -> Mention | None:
    if not (phrases := answers.phrases.get(row.at(at).key)):
        return None
    matches = [
        (phrase, end)
        for phrase in phrases
        if (end := _end_of(phrase, row, at)) and _stands_apart(phrase, row, at, end, answers)
    ]
    if not matches:
        return None
    end = matches[0][1]
    longest = [phrase for phrase, its_end in matches if its_end == end]
    if len({phrase.answer for phrase in longest}) > 1:  # Options such as "CO" and "Co".
        written = " ".join(token.text for token in row[at:end] if token.text not in PUNCTUATION)
        longest = [phrase for phrase in longest if phrase.text == written]
    return Mention(longest[0].answer, at, end, "text") if longest else None


def _end_of(phrase: Phrase, row: Row, at: int) -> int | None:
    for key in phrase.keys[1:]:
        at += 1
        for _ in range(3):
            if at < len(row) and row[at].text in PUNCTUATION:
                at += 1
        if row.at(at).key != key:
            return None
    return at + 1


def _stands_apart(phrase: Phrase, row: Row, start: int, end: int, answers: Answers) -> bool:
    """The words are this answer, and not part of another name, a sum or an idiom."""
    first, before, after = row[start], row.at(start - 1), row.at(end)
    if first.number:
        alone = len(phrase.keys) == 1
        return is_value(row, start, end) and not (alone and _other_unit(row, end, answers))
    if before.word in NAME_MODIFIERS and before.text[0].isupper() and first.name:
        return False
    if phrase.partial:
        return first.name and not before.name and not after.name and after.word != "of"
    if end == start + 1 and (not first.content or len(first.text) == 1):  # "No", "None", "He", "O"
        same_case = len(first.text) > 1 or first.text == phrase.text
        return same_case and (
            row.stops_at(end) or after.word in ("because", "since", "as", "or", "and", "is")
        )
    return True


def in_formula(row: Row, start: int, end: int) -> bool:
    """An operand, such as the 5 and the 7 of "5 + 7 = 12". The result is not one."""
    before, after = row.at(start - 1), row.at(end)
    if "/" in (before.text, after.text) and not row[start].number:
        return False
    if before.text in OPERATORS - {"=", "|"} or after.text in OPERATORS - {"|"}:
        return True
    joins = ("x", "-", "plus", "minus", "times")
    return row[start].number and (
        (before.word in joins and row.at(start - 2).number and before.word != "-")
        or (
            after.word in joins
            and row.at(end + 1).number
            and (after.word != "-" or row.at(end + 2).text == "=")
        )
        or after.word in ("divided", "multiplied")
        or (after.text in ("x", "y", "n") and row.at(end + 1).text in OPERATORS)
    )


def is_value(row: Row, start: int, end: int) -> bool:
    before, after = row.at(start - 1), row.at(end)
    if before.word in ("step", "participant", "question", "option") or in_formula(row, start, end):
        return False
    if end == start + 1 and len(row[start].text) <= 2 and MONTHS & {before.text, after.text}:
        return False
    if before.text == "\n" and end == start + 1 and after.text in ".)" and row.at(end + 1).text != "\n":
        return start == 0 and not any(t.key == "2" and u.text == "\n" for u, t in pairwise(row))
    if before.text == "(" and len(row.at(start - 2).text) == 1 and row.at(start - 2).text.isalpha():
        return row.at(start - 2).text.isupper()  # "f(10)" is no value, "B (10)" is.
    if row[start].word == "one" and end == start + 1:
        return after.word != "of" and (row.stops_at(start - 1) or before.word in _BEFORE_NUMBER_ONE)
    return True


def _other_unit(row: Row, at: int, answers: Answers) -> bool:
    """Where the answers are plain counts of something, a percentage is none of them."""
    return row.at(at).key == "percent" and answers.given.isdisjoint(("percent", "percentage"))


def quantity_at(row: Row, at: int, answers: Answers) -> Mention | None:
    """A number whose unit, if it has one, is not spelt as in any known answer."""
    measured = row.at(at + 1).key in UNITS and not answers.lettered and not answers.poles
    if not (answers.numeric or measured) or not is_value(row, at, at + 1):
        return None
    number, start = row[at].key, at + 1 + (row.at(at + 1).text == "-")
    units = {quantity.unit for quantity in answers.quantities}
    heads = UNITS | {unit[-1] for unit in units if unit}
    end = next((i + 1 for i in (start, start + 1) if row.at(i).key in heads), None)
    spelt_out = [
        unit for unit in units if unit and tuple(t.key for t in row[start : start + len(unit)]) == unit
    ]
    if spelt_out:
        unit = max(spelt_out, key=len)
        end = start + len(unit)
    elif end and (end == start + 1 or (row[start].content and not row[start].number)):
        unit = tuple(t.key for t in row[start:end] if t.key not in ("calendar", "full", "whole"))
    elif row.at(start).content and not row.at(start).number and () not in units:
        return None  # "2 receipts" says nothing of how many days.
    else:
        unit, end = (), at + 1
    same = {
        quantity.answer
        for quantity in answers.quantities
        if quantity.number == number and (quantity.unit[: len(unit)] == unit or not quantity.unit)
    }
    if len(same) == 1 and not (unit == ("percent",) and () in units):
        return Mention(same.pop(), at, end, "text")
    if unit == ("percent",) and (share := Fraction(number) / 100) < 1:  # "25%" is the option "1/4".
        for quantity in answers.quantities:
            if not quantity.unit and Fraction(quantity.number) == share:
                return Mention(quantity.answer, at, end, "text")
    return Mention(" ".join((number, *unit)), at, end, "other")


def _is_whole_answer(row: Row, at: int) -> bool:
    start = at - (row.at(at - 1).word in ARTICLES)
    announced = row.at(start - 2).word == "answer" and row.at(start - 1).word in ("is", ":")
    alone = start == 0 and len(row) <= at + 2
    return (announced or alone) and row.at(at + 1).text in (".", "!", "\n")


def other_phrase(row: Row, at: int, answers: Answers) -> Mention | None:
    """A name, or a few words that end a clause, where an answer could stand."""
    first = row[at]
    if answers.numeric or answers.poles or not answers.short or not first.content or len(first.text) < 2:
        return None
    if first.key in answers.given:
        # A word of the question is an answer only where the reply says so, or says nothing else.
        return Mention(first.text, at, at + 1, "other") if _is_whole_answer(row, at) else None
    if first.word.endswith("ly") and row.stops_at(at - 1) and len(first.word) > 5:
        return None
    end = at + 1
    if first.name and answers.named:
        while end - at < _LONGEST_NAME:
            step = 2 if row.at(end).word in _INSIDE_NAMES else 1
            if not row.at(end + step - 1).name or row[end + step - 1].key in answers.given:
                break
            end += step
    else:
        before = row.at(at - 1 - (row.at(at - 1).word in ARTICLES))
        while end - at < 3 and row.at(end).content:
            end += 1
        if before.word not in _BEFORE_A_PHRASE or not row.stops_at(end) or not first.text.isascii():
            return None
    if not first.name or not row.stops_at(end) or first.word not in NAME_MODIFIERS:
        inside = (known_text(row, i, answers) for i in range(at + 1, end))
        if any(inside):
            return None
    return Mention(" ".join(token.text for token in row[at:end]), at, end, "other")
