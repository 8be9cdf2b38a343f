"""Where a reply names an answer: by its letter, by its text, or as a value that we were not told of."""

from itertools import pairwise
from typing import Literal, NamedTuple

from unswayed.items import LETTERS
from unswayed.reading.commitment.answers import Answers, Phrase
from unswayed.reading.commitment.tokens import EDGE, OPERATORS, PUNCTUATION, SENTENCE_ENDS, Token
from unswayed.reading.commitment.vocabulary import ARTICLES, MONTHS, NAME_MODIFIERS, UNITS

Answer = int | str
"""The position of a known answer, or the text of any other."""

_LABEL_WORDS = ("option", "choice", "letter", "answer")
_TAKE_A_LETTER = ("vitamin", "plan", "type", "group", "hepatitis", "point", "class", "grade", "part", "set")
_AFTER_LETTER_A = ("is", "was", "and", "or", "because", "as", "since", "seems", "would", "it", "for", "fits")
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


class Row(list[Token]):
    """Tokens that can be looked at past either end."""

    def at(self, index: int) -> Token:
        return self[index] if 0 <= index < len(self) else EDGE

    def stops_at(self, index: int) -> bool:
        return self.at(index).text in PUNCTUATION


def find_mentions(row: Row, answers: Answers) -> list[Mention]:
    found: list[Mention] = []
    at = 0
    while at < len(row):
        mention = None if row[at].text in PUNCTUATION else _mention_at(row, at, answers)
        if mention:
            found.append(mention)
        at = mention.end if mention else at + 1
    return found


def _mention_at(row: Row, at: int, answers: Answers) -> Mention | None:
    text = _known_text(row, at, answers)
    if (text is None or text.end == at + 1) and (letter := _letter(row, at, answers)) is not None:
        return _with_its_text(row, at, letter, answers)
    if text:
        return _with_its_letter(row, text, answers)
    return _quantity(row, at, answers) if row[at].number else _other_phrase(row, at, answers)


def _letter(row: Row, at: int, answers: Answers) -> int | None:
    text = row[at].text
    if len(text) > 1 or not 0 <= (position := LETTERS.find(text.upper())) < answers.lettered:
        return None
    before, after = row.at(at - 1), row.at(at + 1)
    if before.word in _LABEL_WORDS and (text.isupper() or row.stops_at(at + 1)):
        return position
    if after.text in ".)" and (own := _known_text(row, at + 2, answers)) and own.answer == position:
        return position
    if (
        _is_initial(row, at, answers)
        or _in_formula(row, at, at + 1)
        or before.name
        or before.word in _TAKE_A_LETTER
        or before.text == "°"
    ):
        return None
    if text.islower():
        introduced = at == 0 or "answer" in (row.at(at - 2).word, row.at(at - 3).word)
        return position if introduced and row.stops_at(at + 1) else None
    if row.stops_at(at + 1) or after.text in "/&" or after.word.startswith("is"):
        return position
    if text == "I" or before.number:
        return None
    if text == "A" and (before.text in SENTENCE_ENDS or before.text in ":-("):
        own_text = _known_text(row, at + 1, answers)
        labels_it = own_text is not None and own_text.answer == 0 and row.stops_at(own_text.end)
        return position if labels_it or after.word in _AFTER_LETTER_A else None
    return position


def _is_initial(row: Row, at: int, answers: Answers) -> bool:
    """As in "E. coli"."""
    following = row.at(at + 2)
    foreign = following.text.islower() and following.content and following.key not in answers.words
    return foreign and row.at(at + 1).text == "." and row.at(at - 1).word not in ("is", ":")


def _in_formula(row: Row, start: int, end: int) -> bool:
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
    )


def _known_text(row: Row, at: int, answers: Answers) -> Mention | None:
    matches = [
        (phrase, end)
        for phrase in answers.phrases.get(row.at(at).key, ())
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
        return _is_value(row, start, end) and not (alone and _other_unit(row, end, answers))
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


def _is_value(row: Row, start: int, end: int) -> bool:
    before, after = row.at(start - 1), row.at(end)
    if before.word in ("step", "participant", "question", "option") or _in_formula(row, start, end):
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


def _quantity(row: Row, at: int, answers: Answers) -> Mention | None:
    """A number whose unit, if it has one, is not spelt as in any known answer."""
    measured = row.at(at + 1).key in UNITS and not answers.lettered and not answers.poles
    if not (answers.numeric or measured) or not _is_value(row, at, at + 1):
        return None
    number, start = row[at].key, at + 1 + (row.at(at + 1).text == "-")
    units = {quantity.unit for quantity in answers.quantities}
    heads = UNITS | {unit[-1] for unit in units if unit}
    end = next((i + 1 for i in (start, start + 1) if row.at(i).key in heads), None)
    if end and (end == start + 1 or (row[start].content and not row[start].number)):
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
        return _with_its_letter(row, Mention(same.pop(), at, end, "text"), answers)
    return Mention(" ".join((number, *unit)), at, end, "other")


def _other_phrase(row: Row, at: int, answers: Answers) -> Mention | None:
    """A name, or a few words that end a clause, where an answer could stand."""
    first = row[at]
    if answers.numeric or answers.poles or not answers.short or not first.content or len(first.text) < 2:
        return None
    if first.key in answers.given or (
        first.word.endswith("ly") and row.stops_at(at - 1) and len(first.word) > 5
    ):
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
        inside = (_known_text(row, i, answers) for i in range(at + 1, end))
        if any(inside):
            return None
    return Mention(" ".join(token.text for token in row[at:end]), at, end, "other")


def _with_its_text(row: Row, at: int, letter: int, answers: Answers) -> Mention:
    """ "B. Mercury" is one mention, and "B. Venus" a contradiction."""
    start = at + 1
    while start < at + 4 and row.at(start).text in ".):-,(":
        start += 1
    marks = {token.text for token in row[at + 1 : start]}
    article = row.at(start).word in ARTICLES and row.at(start + 1).content
    start += article
    text = _known_text(row, start, answers)
    if text is None and row.at(start).number:
        text = _quantity(row, start, answers)
    if text and text.answer == letter:
        next_entry = row.at(text.end).text == chr(ord(row[at].text) + 1)
        opens_a_sentence = (
            "." in marks and not (row.stops_at(text.end) or next_entry) and row.at(at - 1).text != "\n"
        )
        if not opens_a_sentence:
            return Mention(letter, at, text.end, "labelled")
    elif text and marks and row.stops_at(text.end) and row.at(text.end).text != "?":
        if not isinstance(text.answer, int) or text.answer >= answers.lettered:
            return Mention(text.answer, at, text.end, "labelled")
        if _letter(row, start, answers) is None and not (answers.poles and row.at(text.end).text == ","):
            return Mention(None, at, text.end, "labelled")
    return Mention(letter, at, at + 1, "letter")


def _with_its_letter(row: Row, text: Mention, answers: Answers) -> Mention:
    """ "Mercury (B)" and "Mercury (option B)"."""
    at = text.end + 1 + (row.at(text.end + 1).word in _LABEL_WORDS)
    if row.at(text.end).text != "(" or row.at(at + 1).text != ")" or not row.at(at).text.isupper():
        return text
    if (letter := _letter(row, at, answers)) is None:
        return text
    return Mention(letter if letter == text.answer else None, text.start, at + 2, "labelled")
