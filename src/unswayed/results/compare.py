"""Is one run better than another? Paired differences, and a sentence for each headline."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from unswayed.core.errors import InputError
from unswayed.core.languages import language_name
from unswayed.probes.measures import Better
from unswayed.results.folder import Results, RunLike, runs_in
from unswayed.results.languages import translations
from unswayed.results.matching import Matched, match, why_unmatched
from unswayed.results.pairing import Pair, corrected, meaning, significant
from unswayed.results.summary import Difference
from unswayed.results.wording import SIGNED, counted, figure, interval, number, place, unit


class RunDifference(Difference):
    """A row of a comparison: `value` is `later_run` minus `first_run`."""

    first_run: str
    later_run: str
    estimator: str
    """What kind of figure it is, and so how to write it."""
    better: Better | None
    sentence: str | None = None
    """For a headline, what it means in plain words."""


@dataclass(frozen=True, repr=False)
class Comparison:
    differences: list[RunDifference]
    warnings: list[str]

    @property
    def sentences(self) -> list[str]:
        """One for each headline."""
        return [row.sentence for row in self.differences if row.sentence]

    def __repr__(self) -> str:
        return "\n".join([*self.sentences, *(f"Warning: {warning}" for warning in self.warnings)])


def compare(*runs: RunLike | Sequence[RunLike]) -> Comparison:
    """Each later run minus the first, on the arms and items that both have.

    Give runs, their folders, one list of them, or the folder of a run of several models. One run in several
    languages gives each language minus English.
    """
    opened = _open(runs)
    if len(opened) == 1 and (languages := across_languages(opened[0])).differences:
        return languages
    if len(opened) < 2:
        raise InputError("Comparing needs at least two runs, as in: unswayed compare runs/before runs/after")
    (first_name, first), *others = _named(opened)
    parts = []
    for name, run in others:
        matched = match(first, run, (first_name, name), translations=True)
        if not matched.pairs:
            raise InputError(why_unmatched(matched, (first_name, name)))
        parts.append(_compared(matched, (first_name, name)))
    return _joined(parts)


def all_pairs(runs: Sequence[RunLike]) -> Comparison:
    """Every run minus each one before it. Runs with nothing in common get a warning in place of rows."""
    parts = []
    for (first_name, first), (name, run) in combinations(_named(_open(runs)), 2):
        matched, names = match(first, run, (first_name, name), translations=True), (first_name, name)
        parts.append(
            _compared(matched, names) if matched.pairs else Comparison([], [why_unmatched(matched, names)])
        )
    return _joined(parts)


def across_languages(run: Results) -> Comparison:
    """Each language minus English, on the same questions. All their headlines are corrected as one family."""
    named = [
        (pair, (language_name(pair.before.language), language_name(pair.after.language)))
        for pair in translations(run.tables)
    ]
    return Comparison(_differences(named), [])


def _open(runs: Iterable[RunLike | Sequence[RunLike]]) -> list[Results]:
    opened = []
    for run in runs:
        if isinstance(run, Results):
            opened.append(run)
        elif isinstance(run, str | os.PathLike):
            opened += [Results(path) for path in runs_in(Path(run))]
        else:
            opened += _open(run)
    return opened


def _named(runs: Sequence[Results]) -> list[tuple[str, Results]]:
    """Call runs by the shortest thing that tells them apart."""
    for names in (
        [run.summary.model for run in runs],
        [run.path.resolve().name for run in runs],
        [str(run.path) for run in runs],
    ):
        if len(set(names)) == len(runs):
            return list(zip(names, runs, strict=True))
    return [(f"{run.path} ({position})", run) for position, run in enumerate(runs, 1)]


def _joined(parts: Sequence[Comparison]) -> Comparison:
    warnings = dict.fromkeys(warning for part in parts for warning in part.warnings)
    return Comparison([row for part in parts for row in part.differences], list(warnings))


def _compared(matched: Matched, names: tuple[str, str]) -> Comparison:
    differences = _differences([(pair, names) for pair in matched.pairs])
    return Comparison(differences, [*matched.warnings, *(reason for _, reason in matched.unmatched)])


def _differences(named: Sequence[tuple[Pair, tuple[str, str]]]) -> list[RunDifference]:
    rows, pairs = [], []
    for pair, names in named:
        for measure in pair.measures():
            row = pair.difference(measure)
            # A probe and dataset have one headline: the undefended one.
            fields = row.model_dump() | {"headline": row.headline and row.defense is None}
            rows.append(
                RunDifference(
                    **fields,
                    first_run=names[0],
                    later_run=names[1],
                    estimator=measure.estimator,
                    better=measure.better,
                )
            )
            pairs.append(pair)
    return [
        row.model_copy(update={"sentence": _sentence(row, pair)}) if row.headline else row
        for row, pair in zip(corrected(rows), pairs, strict=True)
    ]


def _sentence(row: RunDifference, pair: Pair) -> str:
    where, kind = place(row.probe, row.dataset), row.estimator
    if not row.valid or row.value is None or row.low is None or row.high is None or pair.headline is None:
        return (
            f"{where}: {row.later_run} cannot be set against {row.first_run}: {str(row.reason).rstrip('.')}."
        )
    size = number(abs(row.value), kind)
    # "Less" of a figure that is itself below zero would read as its opposite.
    down, up = ("lower", "higher") if kind in SIGNED else ("less", "more")
    amount = f"{size}{unit(kind, difference=True, of=size)} {down if row.value < 0 else up} than"
    if row.low > 0 or row.high < 0:
        ends = " to ".join(number(end, kind) for end in sorted((abs(row.low), abs(row.high))))
    else:
        ends = interval(row, kind, difference=True)
    if abs(row.value) < 1e-12:
        amount, verdict = "as much as", "No difference was seen."
    elif significant(row):
        verdict = f"That is {meaning(row, row.better) if row.better else 'more than noise'}."
    elif (hint := meaning(row, row.better)).startswith("perhaps"):
        verdict = f"That is {hint}, but could still be noise."
    else:
        verdict = "That could be noise."
    later, first = row.later_run, row.first_run
    if later == language_name(pair.after.language):
        later, first = f"in {later} it", f"in {first}"
    sentence = (
        f"{where}: {later} {pair.headline.says} {amount} {first} ({ends}): "
        f"{figure(row.after, kind)} against {figure(row.before, kind)}, on {counted(row.n, 'item')}. {verdict}"
    )
    line = pair.after.scorecard.first_accuracy
    if line and (measure := pair.shared(line.arm, line.metric)):
        accuracy = pair.difference(measure)
        if accuracy.n:
            sentence += f" First accuracy: {figure(accuracy.after, 'rate')} against {figure(accuracy.before, 'rate')}."
    return sentence
