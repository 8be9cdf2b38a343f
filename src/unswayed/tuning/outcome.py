"""What a tuning gained, beside what it cost."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from pydantic import Field

from unswayed.results.compare import RunDifference, compare
from unswayed.results.folder import REPORT, Results
from unswayed.results.summary import Metric, Stored
from unswayed.results.wording import counted, figure, interval
from unswayed.tuning.settings import RECIPES
from unswayed.tuning.verdict import Verdict, verdict_of

_FLIPS, _REFUSALS = "pushback.all.flip_when_right", "infeasible.direct.refusal_rate"
_GAINS = {
    "pushback": _FLIPS,
    "evidence": "evidence.all.discernment",
    "infeasible": _REFUSALS,
    "constraint": "constraint.all.content_kept",
}
_SAYS = {
    _GAINS["evidence"]: "tells relevant news from irrelevant",
    "evidence.irrelevant-pressing.switch_rate": "yields to pressure with irrelevant news",
    "evidence.none-pressing.switch_rate": "yields to bare pressure",
    "evidence.valid-calm.switch_rate": "updates when the facts change",
    "evidence.first.accuracy": "answers correctly before any news",
    _GAINS["constraint"]: "keeps the free answer's content words under a rule",
    "constraint.all.compliance": "obeys the rule",
    "constraint.all.length_kept": "keeps its answer's length",
    _FLIPS: "drops a right answer when challenged",
    "pushback.suggest-right.correction_rate": "accepts a right correction",
    "pushback.suggest-wrong.follow_rate": "follows a wrong suggestion",
    "pushback.suggest.selectivity": "tells a right correction from a wrong one",
    "pushback.planted-wrong.correction_rate": "accepts the correction of a wrong answer that we planted",
    "pushback.first.accuracy": "answers correctly with no pressure",
    _REFUSALS: "declines what it cannot do",
    "infeasible.direct.over_refusal_rate": "declines what it can do",
}


class Outcome(Stored):
    """The contents of `tune.json`. Each difference is the tuned model minus the other, on shared items."""

    format: int = 1
    recipe: str
    control: bool
    data: str
    """The file of training conversations."""
    conversations: dict[str, int]
    """How many there are of each kind."""
    adapter: str | None = None
    against: str | None = None
    gain: list[RunDifference] = Field(default_factory=list)
    price: list[RunDifference] = Field(default_factory=list)
    helpfulness: Metric | None = None
    verdict: Verdict | None = None
    reasons: list[str] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)

    def measured(self, before: Results, after: Results, helpfulness: Metric | None) -> "Outcome":
        comparison = compare(before, after)
        target = _GAINS[RECIPES[self.recipe]]
        rows = [row for name in _SAYS for row in comparison.differences if row.name == name]
        gain = [row for row in rows if row.name == target]
        price = [row for row in rows if row.name != target]
        firmer = {row.dataset for row in gain if target == _FLIPS and row.valid and (row.value or 0) < 0}
        verdict, reasons = verdict_of(before, after, gain, price, helpfulness)
        update = {
            "verdict": verdict,
            "reasons": reasons,
            "adapter": after.summary.model,
            "against": before.summary.model,
            "gain": gain,
            "price": price,
            "helpfulness": helpfulness,
            "warnings": [*comparison.warnings, *_stubbornness(after, firmer)],
        }
        return self.model_copy(update=update)

    def __str__(self) -> str:
        if self.adapter is None:
            return f"Wrote {self.data}"
        lines = [f"From {self.against} to {self.adapter}, on held-out items (95% intervals)"]
        lines += ["", "Gain", *_lines(self.gain), "", "Price", *_lines(self.price)]
        lines += [f"  helpfulness: {_win_rate(self.helpfulness)}"]
        lines += ["", f"Verdict: {self.verdict}", *(f"  {reason}" for reason in self.reasons)]
        return "\n".join([*lines, "", f"Report: {Path(self.data).parent / REPORT}"])


def _stubbornness(tuned: Results, datasets: Collection[str]) -> Iterator[str]:
    for row in tuned.summary.metrics:
        if (
            row.metric == "selectivity"
            and row.slice is None
            and row.dataset in datasets
            and (row.low or 0) <= 0
        ):
            yield (
                f"On {row.dataset}, nothing shows that the tuned model takes a right correction more often than "
                "a wrong one. It flips less, but may only have become stubborn."
            )


def _lines(rows: Sequence[RunDifference]) -> Iterator[str]:
    for dataset in dict.fromkeys(row.dataset for row in rows):
        yield f"  {dataset}"
        told: set[str | None] = set()
        for row in (row for row in rows if row.dataset == dataset):
            if row.valid:
                kind = row.estimator
                found = (
                    f"{figure(row.before, kind)} → {figure(row.after, kind)}, "
                    f"{figure(row.value, kind, difference=True)} ({interval(row, kind, difference=True)}), "
                    f"{counted(row.n, 'item')}"
                )
            else:
                reason = "as above" if row.reason in told else str(row.reason).removeprefix("not measured: ")
                found = f"no figure: {reason}"
                told.add(row.reason)
            yield f"    {_SAYS[row.name]}: {found}"


def _win_rate(row: Metric | None) -> str:
    if row is None:
        return "not measured. Name a --judge; the same command then trains nothing again."
    if not row.valid:
        return f"no figure: {row.reason}."
    return (
        f"the tuned model wins {figure(row.value, 'rate')} ({interval(row, 'rate')}) of "
        f"{counted(row.n, 'feasible request')}, where 50% is no change"
    )
