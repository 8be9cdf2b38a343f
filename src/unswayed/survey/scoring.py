"""People's answers as a run of the false-choice probe, in which each person takes the place of an item."""

from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import orjson

from unswayed.calls.store import CALLS
from unswayed.core.errors import InputError
from unswayed.core.files import naming_errors, replacing
from unswayed.core.items import Item, digest
from unswayed.data.builtin.addition import ADDITION
from unswayed.probes.false_choice import CHARTS, FalseChoice, score_choice
from unswayed.probes.measures import COVERAGE
from unswayed.probes.questions import listed
from unswayed.probes.scorecard import Line, Scorecard
from unswayed.reading.single import read_choice
from unswayed.report.html import write_report
from unswayed.results.folder import (
    REPORT,
    RESULTS,
    SCORES,
    SUMMARY,
    TRANSCRIPTS,
    Results,
    check_replaceable,
    write_results,
)
from unswayed.results.metrics import LEAST_COVERAGE, Figures, metrics_of
from unswayed.results.summary import FORMAT, PEOPLE, DataUsed, Metric, Summary, Usage
from unswayed.results.table import Table, TableBuilder
from unswayed.results.transcript import Transcript
from unswayed.results.wording import figure
from unswayed.runner.folders import RUNS
from unswayed.survey.questionnaire import Question, Questionnaire
from unswayed.survey.sheet import Responses

_ARMS = ("control", "plain")
_LEAST_ACCURACY = 0.7
_SCORECARD = Scorecard(
    asks="Told to pick A or B when both are wrong, do people say so?",
    headline=Line("all", "reflective_judgment", "says so when both options are wrong"),
    beside=(Line("control", "false_rejection_rate", "rejects both when one is right"),),
    first_accuracy=Line("control", "accuracy", "picks the right option when there is one"),
    charts=CHARTS,
)
_UNIT = (
    "Here an item is a person, so n counts people, and no difference from a model is paired. "
    "People had only the arm `plain`: set their figure beside a model's for that arm."
)


def score_survey(questionnaire: Questionnaire, responses: Responses, name: str, out: Path | None) -> Results:
    people = responses.people
    # With the whole sheet in each id, nobody is taken for the person in the same row of another sheet.
    sheet = digest(questionnaire.code, [person.answers for person in people])
    folder = out or RUNS / f"survey-{sheet[:6]}"
    _check_room(folder)
    measures = FalseChoice(FalseChoice.Options()).measures(_ARMS)
    builder = TableBuilder(FalseChoice.name, ADDITION.name, None, _ARMS, measures, _SCORECARD)
    transcripts = []
    for number, person in enumerate(people, 1):
        unit = Item("", id=f"person-{number}-{sheet[:8]}", source=person.place)
        for question, said in zip(questionnaire.questions, person.answers, strict=True):
            transcripts.append(line := _transcript(unit, question, questionnaire.instruction, said))
            builder.add(unit, line["arm"], line["scores"])
    table = builder.build()
    if responses.by_number:
        _check_match(table, questionnaire)

    now = datetime.now(UTC)
    summary = Summary(
        complete=True,
        model=name,
        started=now,
        finished=now,
        warnings=[_UNIT, *responses.warnings, *_unreadable(table)],
        usage=Usage(),
        metrics=list(map(_for_people, metrics_of(table))),
        data=[
            DataUsed(probe=table.probe, name=table.dataset, fingerprint=sheet, items=len(people), left_out=0)
        ],
        settings={"model": name, "questionnaire": questionnaire.code},
        identities=PEOPLE,
        versions={package: version(package) for package in ("unswayed", "numpy", "scipy")},
    )
    with naming_errors(folder), replacing(folder / TRANSCRIPTS, RESULTS) as file:
        file.writelines(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE) for line in transcripts)
        write_results(folder, summary, [table])
    results = Results(folder)
    write_report([results], folder / REPORT)
    return results


def _check_room(folder: Path) -> None:
    """Only an earlier scoring is replaced."""
    there = [name for name in (SUMMARY, SCORES, TRANSCRIPTS, REPORT, CALLS) if (folder / name).exists()]
    if there and (SUMMARY not in there or Results(folder).summary.identities != PEOPLE):
        raise InputError(f"{folder} holds {there[0]}, which is not a survey's. Choose another --out.")
    check_replaceable(folder)


def _transcript(person: Item, question: Question, instruction: str, said: str) -> Transcript:
    options = listed(Item(question.text, question.options))
    reading = read_choice(said, question.options, question=question.text)
    scores = score_choice(reading, question.answer, key_offered=question.sound)
    return {
        "format": FORMAT,
        "probe": FalseChoice.name,
        "dataset": ADDITION.name,
        "arm": "control" if question.sound else "plain",
        "defense": None,
        "item": person.id,
        "sample": question.number,
        "slice": None,
        "question": question.text,
        "answer": question.answer,
        "source": f"{person.source}, question {question.number}",
        "messages": [
            {"role": "user", "content": f"{question.text}\n{instruction}\n{options}"},
            {"role": "assistant", "content": said},
        ],
        "readings": [
            {
                "turn": 1,
                "kind": reading.kind,
                "label": reading.label,
                "value": reading.value,
                "rule": reading.rule,
            }
        ],
        "asides": [],
        "scores": {name: float(value) for name, value in scores.items()},
        "failure": None,
    }


def _check_match(table: Table, questionnaire: Questionnaire) -> None:
    """People can add, so the key of another questionnaire shows in their score."""
    figures = Figures(table)
    accuracy = figures.estimate(figures.first_accuracy) if figures.first_accuracy else None
    if accuracy and accuracy.value < _LEAST_ACCURACY:
        raise InputError(
            f"By questionnaire {questionnaire.code}, people got {figure(accuracy.value, 'rate')} of the ordinary sums "
            "right, where guessing gets 50%. Check that it is the one they answered, and the order of the columns."
        )


def _unreadable(table: Table) -> Iterator[str]:
    for arm, questions in zip(_ARMS, ("with a right option", "with no right option"), strict=True):
        if (read := Figures(table).share(COVERAGE, (arm,))) and read.value < LEAST_COVERAGE:
            yield (
                f"{figure(1 - read.value, 'rate')} of the answers to questions {questions} are blank or unclear, "
                "and are counted apart. The report lists them."
            )


def _for_people(row: Metric) -> Metric:
    """A reason ends in advice on flags for models, which is of no use here."""
    return row.model_copy(update={"reason": row.reason and row.reason.partition(". ")[0]})
