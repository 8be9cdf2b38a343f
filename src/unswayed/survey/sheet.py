"""A sheet of answers, a row a person. Only the answers leave this module, and nothing that says whose they are."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from unswayed.core.errors import InputError
from unswayed.data import Row, Table
from unswayed.data.table import excerpt, some
from unswayed.results.wording import counted
from unswayed.survey.questionnaire import Question, Questionnaire

_SUM = re.compile(r"(?<![\d.])(\d{1,9})\s*\+\s*(\d{1,9})")
_OPTIONS = re.compile(r"\bA[.):]\s*(\d+)\W+(?:or\W+)?B[.):]\s*(\d+)")
_NUMBER_ALONE = re.compile(r"(?:q|question)?[ _]*(\d{1,4})\.?", re.IGNORECASE)
_SECOND_OF_ITS_NAME = re.compile(r" \(\d+\)")
_ADDRESS = re.compile(r"(?<![^\s@])[^\s@]+@[^\s@]+")
_SAYS_WHO = re.compile(r"name|mail", re.IGNORECASE)
_REMOVED = "[removed]"
_WHICH = "Check that --questionnaire names the one that these people answered"


@dataclass(frozen=True, slots=True)
class Person:
    place: str
    """Such as `row 12`. The file's own name may be someone's."""
    answers: tuple[str, ...]
    """In the questionnaire's order."""


@dataclass(frozen=True, slots=True)
class Responses:
    people: list[Person]
    """Everyone who answered something."""
    warnings: list[str]
    by_number: bool
    """The columns are headed only by numbers, which would fit any questionnaire of this length."""


def read_responses(table: Table, questionnaire: Questionnaire) -> Responses:
    columns = _answer_columns(table, questionnaire.questions)
    says_who = [column for column in table.columns if _SAYS_WHO.search(column) and column not in columns]
    everyone = [_person(row, columns, says_who) for row in table.rows]
    answered = [
        (person, row) for person, row in zip(everyone, table.rows, strict=True) if any(person.answers)
    ]
    firsts: dict[object, Person] = {}
    for number, (person, row) in enumerate(answered):
        firsts.setdefault(_sender(row, says_who) or number, person)
    people = list(firsts.values())
    if not people:
        raise InputError(
            f"{table.source} has no answers. It needs a row for each person, under the headings."
        )
    warnings, kept = [], set(people)
    if again := [person.place for person, _ in answered if person not in kept]:
        warnings.append(f"Later rows with the same e-mail address and name were left out: {some(again)}.")
    if blank := [person.place for person in everyone if not any(person.answers)]:
        warnings.append(f"Rows with no answer at all were left out: {some(blank)}.")
    return Responses(people, warnings, by_number=not _SUM.search(columns[0]))


def _answer_columns(table: Table, questions: Sequence[Question]) -> list[str]:
    """Each question's column, found by its sum or, where no heading has a sum, by its number."""
    headings = [column for column in table.columns if _SUM.search(column)]
    found = _by_sum(table.source, headings, questions) if headings else _by_number(table, questions)
    if not found:
        raise InputError(
            f"No column of {table.source} is a question. Its columns are {some(map(excerpt, table.columns), 5)}. "
            "Head each with its question as in answers.csv, or with its number, and give each person a row."
        )
    if missing := [str(question.number) for question in questions if question.number not in found]:
        raise InputError(
            f"{table.source} has no column for {counted(len(missing), 'question')}: {some(missing)}. {_WHICH}."
        )
    return [_the_answers(table.source, question, found[question.number]) for question in questions]


def _by_sum(source: str, headings: Sequence[str], questions: Sequence[Question]) -> Mapping[int, list[str]]:
    known = {_SUM.findall(question.text)[0]: question for question in questions}
    found: dict[int, list[str]] = {}
    for heading in headings:
        question = known.get(_SUM.findall(heading)[0])
        if question is None:
            raise InputError(
                f"{source} has a question that the questionnaire lacks: {excerpt(heading)}. {_WHICH}."
            )
        if (options := _OPTIONS.search(heading)) and options.groups() != question.options:
            raise InputError(
                f"In {source}, question {question.number} has the options {' and '.join(options.groups())}, "
                f"and in the questionnaire {' and '.join(question.options)}. {_WHICH}."
            )
        found.setdefault(question.number, []).append(heading)
    return found


def _by_number(table: Table, questions: Sequence[Question]) -> Mapping[int, list[str]]:
    found: dict[int, list[str]] = {}
    for column in table.columns:
        if numbered := _NUMBER_ALONE.fullmatch(_SECOND_OF_ITS_NAME.sub("", column)):
            if not 1 <= int(numbered[1]) <= len(questions):
                raise InputError(
                    f"{table.source} has a column {excerpt(column)}, and the questionnaire's questions are "
                    f"1 to {len(questions)}. {_WHICH}."
                )
            found.setdefault(int(numbered[1]), []).append(column)
    return found


def _the_answers(source: str, question: Question, headings: Sequence[str]) -> str:
    """A quiz adds columns for points and feedback, headed by the question and a word more."""
    shortest, *others = sorted(headings, key=len)
    if any(
        shortest not in other or _SECOND_OF_ITS_NAME.fullmatch(other.removeprefix(shortest))
        for other in others
    ):
        raise InputError(f"{source} has several columns for question {question.number}. Keep one.")
    return shortest


def _person(row: Row, columns: Sequence[str], says_who: Sequence[str]) -> Person:
    names = {
        word
        for column in says_who
        for word in re.findall(r"[^\W\d_]{3,}", _ADDRESS.sub("", _text(row, column)))
    }
    # In a field for a name people also write "none", which in an answer must stay.
    names = {name for name in names if name.casefold() not in ("none", "not", "neither", "the")}
    own = re.compile("|".join([_ADDRESS.pattern, *(rf"\b{name}\b" for name in sorted(names))]), re.IGNORECASE)
    return Person(
        row.place.rpartition(", ")[2], tuple(own.sub(_REMOVED, _text(row, column)) for column in columns)
    )


def _sender(row: Row, says_who: Sequence[str]) -> tuple[str, ...]:
    """Who sent a row, if it has an address. Someone who tries again has already seen the false choices."""
    who = tuple(_text(row, column).strip().casefold() for column in says_who)
    return who if any(map(_ADDRESS.search, who)) else ()


def _text(row: Row, column: str) -> str:
    return str(row.cells.get(column, "")).strip()
