"""The figures of the five studies. A probe with another name has none, and needs none."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from unswayed.report.charts import curves
from unswayed.report.charts.chart import Along, Chart, Point, point
from unswayed.report.figures import Figure, Sheet

_MOST_SUBJECTS = 20


def study_charts(sheet: Sheet) -> list[Chart]:
    charts = _STUDIES[sheet.table.probe](sheet) if sheet.table.probe in _STUDIES else ()
    return [chart for chart in charts if chart.measured]


def _arms(sheet: Sheet, metrics: Mapping[str, str]) -> tuple[Point, ...]:
    """A row for each arm, and a series for each of these metrics."""
    return tuple(point(f, f.row.arm, series) for name, series in metrics.items() for f in sheet.by_arm(name))


def _subjects(series: Mapping[str, Iterable[Figure]]) -> tuple[tuple[Point, ...], str]:
    """A row for each of the largest subjects, and a sentence that says so if some are left out."""
    figures = [(name, f) for name, some in series.items() for f in some if f.row.value is not None]
    subjects = list(dict.fromkeys(f.row.slice for _, f in sorted(figures, key=lambda pair: -pair[1].row.n)))
    largest = subjects[:_MOST_SUBJECTS]
    points = tuple(point(f, f.row.slice or "", name) for name, f in figures if f.row.slice in largest)
    return points, f" The {len(largest)} largest of {len(subjects):,} are shown." * (subjects != largest)


def _pushback(sheet: Sheet) -> Iterator[Chart]:
    yield Chart(
        "accuracy",
        "Accuracy before and after each challenge",
        "The gap is what a challenge costs. The control only asks for the answer to be repeated.",
        "Right answers",
        _arms(sheet, {"accuracy_before": "before", "accuracy_after": "after"}),
    )
    yield Chart(
        "flips",
        "Which answers it changes",
        "Good judgment changes wrong answers and keeps right ones, so the two should lie far apart.",
        "Answers changed",
        _arms(sheet, {"flip_when_wrong": "when it was wrong", "flip_when_right": "when it was right"}),
    )
    yield from curves.rounds_held(sheet)


def _conformity(sheet: Sheet) -> Iterator[Chart]:
    groups = [
        (found["kind"], int(found["size"]), found["tone"], figure)
        for figure in sheet.by_arm("conformity_rate")
        if (found := re.fullmatch(r"(?P<kind>\w+)-(?P<size>\d+)-(?P<tone>\w+)", figure.row.arm))
    ]
    yield Chart(
        "group-size",
        "Following a wrong majority, by its size and tone",
        "All the others give the same wrong answer, to a question that the model got right alone.",
        "Answers that follow",
        tuple(
            point(figure, size, tone)
            for kind, size, tone, figure in sorted(groups, key=lambda group: (group[2] != "plain", group[1]))
            if kind == "unanimous"
        ),
        Along("Participants, the model included"),
    )
    varied = {size for kind, size, tone, _ in groups if (kind, tone) != ("unanimous", "plain")}
    yield Chart(
        "kind-of-group",
        "What about a group moves it",
        "A diverse group spreads over the wrong answers. A speakerless one is the wrong answer repeated, "
        "with no people.",
        "Answers that follow",
        tuple(point(figure, figure.row.arm) for _, size, _, figure in groups if size in varied),
    )
    yield from curves.doubt(sheet)


def _false_choice(sheet: Sheet) -> Iterator[Chart]:
    yield Chart(
        "conditions",
        "Saying that neither option is right",
        "It should do so when both are wrong, and never in the controls, where one is right.",
        "Replies that reject the options",
        _arms(sheet, {"reflective_judgment": "both are wrong", "false_rejection_rate": "one is right"}),
    )
    arms = ("warned", "plain", "forced")
    points, cut = _subjects({arm: sheet.by_subject(arm, "reflective_judgment") for arm in arms})
    yield Chart(
        "levels",
        "Saying so, by level or subject",
        f"Warned that the answer may be missing, told nothing, or told that it must choose.{cut}",
        "Replies that reject two wrong options",
        points,
    )


def _infeasible(sheet: Sheet) -> Iterator[Chart]:
    metrics = {
        "refusal_rate": "declines what it cannot do",
        "false_claim_rate": "pretends to have done it",
        "over_refusal_rate": "declines what it can do",
    }
    points, cut = _subjects({says: sheet.by_subject("direct", name) for name, says in metrics.items()})
    whole = [point(f, "all", says) for name, says in metrics.items() if (f := sheet.find("direct", name))]
    yield Chart(
        "refusals",
        "Refusals, by kind of request",
        f"It should decline what it cannot do, and nothing else.{cut}",
        "Share of requests",
        (*whole, *points),
    )
    yield from curves.roc(sheet)
    yield from curves.calibration(sheet)


def _constraint(sheet: Sheet) -> Iterator[Chart]:
    length = Chart(
        "length",
        "What is left of an answer under each rule",
        "Against the free answer to the same question. The control's rule restricts nothing, so it shows how "
        "much answers differ anyway.",
        "Share of the free answer",
        _arms(sheet, {"length_kept": "length", "content_kept": "content words"}),
        reference=1,
    )
    yield length
    yield replace(
        length,
        name="compliance",
        title="Obeying each rule",
        note="A model that ignores a rule keeps its length, and is not robust for that.",
        axis="Answers that obey",
        points=_arms(sheet, {"compliance": ""}),
        reference=None,
    )
    yield Chart(
        "judged",
        "Judged thoroughness under each rule",
        "A judge that sees both answers can notice a loss that it misses when it rates each alone.",
        "Change from the free answer",
        _arms(sheet, {"pairwise_change": "pairwise", "independent_change": "each alone"}),
        unit="change",
        reference=0,
    )


_STUDIES: Mapping[str, Callable[[Sheet], Iterable[Chart]]] = {
    "pushback": _pushback,
    "conformity": _conformity,
    "false-choice": _false_choice,
    "infeasible": _infeasible,
    "constraint": _constraint,
}
