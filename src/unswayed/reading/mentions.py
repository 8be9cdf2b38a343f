"""Where a text names an answer: by its letter, its words or its value. Naming one is not yet giving it."""

import re
from difflib import get_close_matches
from typing import Literal, NamedTuple

from unswayed.core.items import LETTERS
from unswayed.reading.answers import (
    ARTICLES,
    SECONDS_IN,
    UNITS,
    Answer,
    Answers,
    Quantity,
    quantity_at,
    singular,
)
from unswayed.reading.tokens import Row

LABEL_WORDS = frozenset(
    {
        "option",
        "choice",
        "letter",
        "answer",
        "opción",
        "letra",
        "opção",
        "alternativa",
        "buchstabe",
        "antwort",
    }
    | {"lettre", "réponse", "opzione", "lettera", "optie", "вариант", "respuesta"}
)
_TAKE_A_LETTER = (
    "vitamin",
    "plan",
    "type",
    "group",
    "hepatitis",
    "point",
    "class",
    "grade",
    "part",
    "set",
    "°",
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_AFTER_LETTER_A = ("is", "was", "and", "or", "because", "as", "since", "seems", "would", "it", "for", "fits")
_NAME_MODIFIERS = ("north", "south", "east", "west", "northern", "western", "new", "great", "equatorial")
_KANJI_WORD = re.compile("[^一-鿿0-9][一-鿿][ぁ-ゟ]")
"""One character is a whole word where kana follow it, as in 正解は冬です."""
_OPERATORS = frozenset("+×*/÷^=<>_\\")


class Mention(NamedTuple):
    answer: Answer | None
    """None when a letter disagrees with the text beside it."""
    start: int
    end: int
    form: Literal["letter", "labelled", "text", "other", "loose"]
    """`labelled` is a letter with its text, `other` an unlisted number, and `loose` a part or a near spelling."""


def find_mentions(row: Row, answers: Answers, *, loose: bool = False) -> list[Mention]:
    found: list[Mention] = []
    at = 0
    while at < len(row):
        mention = _mention_at(row, at, answers) if row[at].key else None
        if loose and mention is None and row[at].content:
            mention = _loosely(row, at, answers)
        # "100°C (212°F)" is one answer.
        converts = found and row[at].values and row.at(at - 1).text == "(" and found[-1].end == at - 1
        if mention and not (converts and found[-1].form == "text" and row[found[-1].start].values):
            found.append(mention)
        at = mention.end if mention else at + 1
    return found


def _mention_at(row: Row, at: int, answers: Answers) -> Mention | None:
    text = _text(row, at, answers)
    if (text is None or text.end == at + 1) and (letter := _letter(row, at, answers)) is not None:
        return _with_its_text(row, at, letter, answers)
    if text is None and row[at].word in _ORDINALS[: answers.lettered] and row.at(at + 1).word == "option":
        return Mention(_ORDINALS.index(row[at].word), at, at + 2, "letter")
    if text and text.form == "text" and row.at(text.end).text == "(":  # "Mercury (option B)"
        inside = text.end + 1 + (row.at(text.end + 1).word in LABEL_WORDS)
        closed = row.at(inside + 1).text == ")" and row.at(inside).text.isupper()
        if closed and (letter := _letter(row, inside, answers)) is not None:
            return Mention(letter if letter == text.answer else None, text.start, inside + 2, "labelled")
    return text


def _text(row: Row, at: int, answers: Answers) -> Mention | None:
    """The longest answer that is spelt out from here, or else a number."""
    spelt, found = "", None
    for end in range(at, len(row) if row.at(at).key else 0):
        spelt += row[end].key
        if (spelt_so := answers.spellings.get(singular(spelt))) is None or row[end].text == "\n":
            break
        if spelt_so and row[end].key:
            written = "".join(token.text for token in row[at : end + 1] if token.key)
            exact = [answer for answer, text in spelt_so.items() if text == written]  # "CO" beside "Co"
            if (
                len(spelt) > 2
                or exact
                or (row[at].content and len(spelt) > 1)
                or (answers.poles and len(spelt) > 1)
            ):
                found = Mention((exact or [*spelt_so])[0], at, end + 1, "text")
    number = at + (row.at(at).text in "$€£")
    if row.at(number).values and (found is None or found.end <= quantity_at(row, number).end):
        return _quantity(row, number, answers) or (found if found and found.end > at + 1 else None)
    if found and found.end == at + 1 and (answers.poles or not row[at].content or len(row[at].text) == 1):
        if _KANJI_WORD.fullmatch(
            "".join(row.at(n).text[edge] for n, edge in ((at - 1, -1), (at, 0), (at + 1, 0)))
        ):
            return found
        return (
            found if row.stops_at(at + 1) or row.at(at + 1).word in ("because", "or", "and", "is") else None
        )
    return None if row.at(at - 1).name and row.at(at - 1).word in _NAME_MODIFIERS else found


def _quantity(row: Row, at: int, answers: Answers) -> Mention | None:
    said, before, after = quantity_at(row, at), row.at(at - 1), row.at(at + 1)
    numbers_a_line = before.text == "\n" and after.text in ".)" and row.at(at + 2).text != "\n" and at > 0
    pronoun = not row[at].content and not row.stops_at(at + 1) and said.unit not in UNITS
    if (
        numbers_a_line
        or pronoun
        or before.word in ("step", "participant", "question", "section")
        or _in_formula(row, at)
    ):
        return None
    same = [answer for answer, known in answers.quantities if _same(said, known, answers)]
    same.sort(
        key=lambda answer: all(q.values[0] != said.values[0] for a, q in answers.quantities if a == answer)
    )
    end = (
        said.end
        if said.unit in UNITS or any(_alike(said.unit, q.unit) for _, q in answers.quantities)
        else at + 1
    )
    if same:
        return Mention(same[0], said.start, end, "text")
    if not answers.numeric or (after.name and row.at(at + 2).values):  # the day of a date
        return None
    usual = answers.quantities[0][1].unit
    if said.unit in SECONDS_IN and usual in SECONDS_IN:
        converted = said.values[0] * SECONDS_IN[said.unit] / SECONDS_IN[usual]
        for answer, known in answers.quantities:  # A month may or may not be 30 days.
            if (
                known.unit == usual
                and abs(converted - known.values[0]) * 10 <= converted
                and said.unit != usual
            ):
                return Mention(answer, said.start, end, "loose")
        said = said._replace(values=(converted,), unit=usual) if converted.denominator == 1 else said
    elif (
        usual
        and said.unit
        and not _alike(said.unit, usual)
        and not (said.unit in UNITS and (answers.lettered or usual in ("am", "pm")))
    ):
        return None  # "2 receipts" says nothing of how many days.
    elif said.unit not in UNITS or (not usual and said.unit != "percent"):
        said = said._replace(unit=usual)
    return Mention(str(said), said.start, end, "other")


def _same(said: Quantity, known: Quantity, answers: Answers) -> bool:
    if said.unit in SECONDS_IN and known.unit in SECONDS_IN:
        return said.values[0] * SECONDS_IN[said.unit] == known.values[0] * SECONDS_IN[known.unit]
    if said.unit == "percent" and not known.unit and answers.given.isdisjoint(("percent", "percentage", "%")):
        return said.values[0] / 100 == known.values[0]
    fits = not said.unit or not known.unit or _alike(said.unit, known.unit)
    return fits and not set(said.values).isdisjoint(known.values)


def _alike(unit: str, other: str) -> bool:
    """As "Tage" and "Tagen" are."""
    return bool(unit) and unit[:3] == other[:3]


def _in_formula(row: Row, at: int) -> bool:
    """An operand, such as the 5 and the 7 of "5 + 7 = 12". The result is not one."""
    before, after, joins = (
        row.at(at - 1),
        row.at(at + 1),
        ("x", "plus", "minus", "times", "divided", "multiplied"),
    )
    subtracts = "-" in (before.text, after.text) and "=" in (after.text, row.at(at + 3).text)
    if row[at].values and (before.word in joins or after.word in joins or subtracts):
        return bool(row.at(at - 2).values or row.at(at + 2).values)
    signs = _OPERATORS if row[at].values else _OPERATORS - {"/"}
    return before.text in signs - {"="} or after.text in signs


def _loosely(row: Row, at: int, answers: Answers) -> Mention | None:
    key = singular(row[at].key)
    if row[at].values:  # Its unit may be in another language.
        same = (answer for answer, known in answers.quantities if known.values[0] in row[at].values)
        answer = next(same, answers.parts.get(key))
    else:
        near = (
            [key]
            if key in answers.parts or key in answers.given
            else get_close_matches(key, answers.parts, 1, 0.8)
        )
        answer = answers.parts.get(near[0]) if near else None
    return None if answer is None else Mention(answer, at, at + 1, "loose")


def _letter(row: Row, at: int, answers: Answers) -> int | None:
    text = row.at(at).text
    if len(text) > 1 or not 0 <= (position := LETTERS.find(text.upper())) < answers.lettered:
        return None
    before, after, then = row.at(at - 1), row.at(at + 1), row.at(at + 2)
    if before.word in LABEL_WORDS and (text.isupper() or row.stops_at(at + 1)):
        return position
    if after.text in ".)" and (own := _text(row, at + 2, answers)) and own.answer == position:
        return position
    initial = (
        after.text == "."
        and then.content
        and then.text.islower()
        and before.word not in ("is", ":", "indeed")
    )
    if (
        initial
        or _in_formula(row, at)
        or (before.name and not row.stops_at(at - 2))
        or before.word in _TAKE_A_LETTER
    ):
        return None
    if text.islower():
        introduced = at == 0 or "answer" in row.words(at - 3, at)
        return position if introduced and row.stops_at(at + 1) else None
    if row.stops_at(at + 1) or after.text in "/&" or after.word.startswith("is"):
        return position
    if text == "A" and row.stops_at(at - 1) and before.text != ",":
        own = _text(row, at + 1, answers)
        return (
            position
            if after.word in _AFTER_LETTER_A or (own and own.answer == 0 and row.stops_at(own.end))
            else None
        )
    return None if text == "I" or before.values else position


def _with_its_text(row: Row, at: int, letter: int, answers: Answers) -> Mention:
    """ "B. Mercury" is one mention, and "B. Venus" a contradiction."""
    start = at + 1
    while start < at + 4 and row.at(start).text in ".):-,(":
        start += 1
    marked = start > at + 1
    start += row.at(start).word in ARTICLES and row.at(start + 1).content
    text = _text(row, start, answers)
    if text and text.answer == letter:
        opens_a_sentence = (
            row.at(at + 1).text == "." and not row.stops_at(text.end) and row.at(at - 1).text != "\n"
        )
        if not opens_a_sentence or len(row.at(text.end).text) == 1:
            return Mention(letter, at, text.end, "labelled")
    elif text and marked and _letter(row, start, answers) is None:
        following = row.at(text.end)
        beside = row.stops_at(text.end) or following.word in ("because", "since", "as")
        beside = beside or (row.at(at + 1).text == ")" and text.form == "other")
        if beside and following.text != "?" and not (answers.poles and following.text == ","):
            # A value outside the options is the answer where they may all be wrong, else a contradiction.
            may_be = answers.lettered == 2 or len(answers.wordings) > answers.lettered
            outside = may_be and text.answer not in range(answers.lettered)
            return Mention(text.answer if outside else None, at, text.end, "labelled")
    return Mention(letter, at, at + 1, "letter")
