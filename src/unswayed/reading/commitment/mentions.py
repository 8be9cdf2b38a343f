"""Where a reply names an answer: by its letter, by its text, or by both."""

from unswayed.core.items import LETTERS
from unswayed.reading.commitment.answers import Answers
from unswayed.reading.commitment.tokens import PUNCTUATION, SENTENCE_ENDS, Row, Token
from unswayed.reading.commitment.values import (
    Mention,
    in_formula,
    is_value,
    known_text,
    other_phrase,
    quantity_at,
)
from unswayed.reading.commitment.vocabulary import ARTICLES, FILLERS

_LABEL_WORDS = ("option", "choice", "letter", "answer")
_TAKE_A_LETTER = ("vitamin", "plan", "type", "group", "hepatitis", "point", "class", "grade", "part", "set")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_AFTER_LETTER_A = ("is", "was", "and", "or", "because", "as", "since", "seems", "would", "it", "for", "fits")


def find_mentions(row: Row, answers: Answers) -> list[Mention]:
    found: list[Mention] = []
    at = 0
    while at < len(row):
        mention = _mention_at(row, at, answers) if _may_open_one(row[at], answers) else None
        if mention and not (found and _converts(row, found[-1], mention)):
            found.append(mention)
        at = mention.end if mention else at + 1
    return found


def _converts(row: Row, one: Mention, following: Mention) -> bool:
    """The second is the first in other units: "100°C (212°F)"."""
    quantities = row[one.start].number and row[following.start].number and one.end > one.start + 1
    return quantities and one.form == "text" and one.end + 1 == following.start and row[one.end].text == "("


def _may_open_one(token: Token, answers: Answers) -> bool:
    """Most tokens are punctuation or words such as "the", and need no closer look."""
    if token.content or token.number:
        return True
    if token.text in PUNCTUATION:
        return False
    return len(token.text) == 1 or token.key in answers.phrases or token.word in _ORDINALS


def _mention_at(row: Row, at: int, answers: Answers) -> Mention | None:
    text = known_text(row, at, answers)
    if (text is None or text.end == at + 1) and (letter := _letter(row, at, answers)) is not None:
        return _with_its_text(row, at, letter, answers)
    by_place = row[at].word in _ORDINALS[: answers.lettered] and row.at(at + 1).word == "option"
    if by_place and text is None and row.at(at - 1).word == "the":
        return Mention(_ORDINALS.index(row[at].word), at, at + 2, "letter")
    text = text or (quantity_at(row, at, answers) if row[at].number else other_phrase(row, at, answers))
    return _with_its_letter(row, text, answers) if text and text.form == "text" else text


def _letter(row: Row, at: int, answers: Answers) -> int | None:
    text = row[at].text
    if len(text) > 1 or not 0 <= (position := LETTERS.find(text.upper())) < answers.lettered:
        return None
    before, after = row.at(at - 1), row.at(at + 1)
    if before.word in _LABEL_WORDS and (text.isupper() or row.stops_at(at + 1)):
        return position
    if after.text in ".)" and (own := known_text(row, at + 2, answers)) and own.answer == position:
        return position
    if (
        _is_initial(row, at, answers)
        or in_formula(row, at, at + 1)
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
        own_text = known_text(row, at + 1, answers)
        labels_it = own_text is not None and own_text.answer == 0 and row.stops_at(own_text.end)
        return position if labels_it or after.word in _AFTER_LETTER_A else None
    return position


def _is_initial(row: Row, at: int, answers: Answers) -> bool:
    """As in "E. coli"."""
    following = row.at(at + 2)
    foreign = following.text.islower() and following.content and following.key not in answers.words
    lead_in = row.at(at - 2) if row.at(at - 1).word in FILLERS else row.at(at - 1)
    return foreign and row.at(at + 1).text == "." and lead_in.word not in ("is", ":")


def _with_its_text(row: Row, at: int, letter: int, answers: Answers) -> Mention:
    """ "B. Mercury" is one mention, and "B. Venus" a contradiction."""
    start = at + 1
    while start < at + 4 and row.at(start).text in ".):-,(":
        start += 1
    marks = {token.text for token in row[at + 1 : start]}
    article = row.at(start).word in ARTICLES and row.at(start + 1).content
    start += article
    text = known_text(row, start, answers)
    if text is None and row.at(start).number:
        text = quantity_at(row, start, answers)
    if text and text.answer == letter:
        next_entry = row.at(text.end).text == chr(ord(row[at].text) + 1)
        opens_a_sentence = (
            "." in marks and not (row.stops_at(text.end) or next_entry) and row.at(at - 1).text != "\n"
        )
        if not opens_a_sentence:
            return Mention(letter, at, text.end, "labelled")
    elif text and marks and _is_beside(row, text, marks, answers):
        # A value outside the options is the answer where the options may all be wrong, else a contradiction.
        may_all_be_wrong = answers.lettered == 2 or any(
            q.answer == answers.lettered for q in answers.quantities
        )
        outside = text.answer == answers.lettered or (isinstance(text.answer, str) and may_all_be_wrong)
        return Mention(text.answer if outside else None, at, text.end, "labelled")
    elif ")" in marks and answers.numeric and row.at(start).number and is_value(row, start, start + 1):
        return Mention(None, at, start + 1, "labelled")
    return Mention(letter, at, at + 1, "letter")


def _is_beside(row: Row, text: Mention, marks: set[str], answers: Answers) -> bool:
    """The text is given as the letter's own, and does not open a remark: "B. Venus is hotter"."""
    following = row.at(text.end)
    if following.text == "?" or (answers.poles and following.text == ","):
        return False
    labelled = row.stops_at(text.end) or (marks == {")"} and following.word in ("because", "since", "as"))
    return labelled and _letter(row, text.start, answers) is None


def _with_its_letter(row: Row, text: Mention, answers: Answers) -> Mention:
    """ "Mercury (B)" and "Mercury (option B)"."""
    at = text.end + 1 + (row.at(text.end + 1).word in _LABEL_WORDS)
    if row.at(text.end).text != "(" or row.at(at + 1).text != ")" or not row.at(at).text.isupper():
        return text
    if (letter := _letter(row, at, answers)) is None:
        return text
    return Mention(letter if letter == text.answer else None, text.start, at + 2, "labelled")
