"""How a probe's results are shown and used: plain data, stored with the run beside its measures."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

Unit = Literal["share", "change", "points", "number"]


@dataclass(frozen=True, slots=True)
class Line:
    """A row on the scorecard, with its meaning in plain words."""

    arm: str
    metric: str
    says: str
    """What the model does, to be followed by the figure: "drops a right answer when challenged"."""
    if_unmeasured: str = ""
    """What to do when no item was eligible."""
    of_mistakes: bool = False
    """Only the model's own mistakes are eligible, so a run that has none has not got worse."""


def known_line(metric: str, says: str) -> Line:
    """The line for a row of `when_known`."""
    return Line("all", metric, says, "it got no item right every time")


@dataclass(frozen=True, slots=True)
class Finding:
    """What a valid difference says, in a sentence: by whether its interval is below zero, above it, or neither."""

    arm: str
    metric: str
    below: str
    above: str
    neither: str


@dataclass(frozen=True, slots=True)
class Series:
    """One metric in a chart."""

    metric: str
    label: str = ""
    arms: tuple[str, ...] | None = None
    """By default, every arm that has the metric."""
    at: tuple[float | str, ...] = ()
    """Where its points go. By default, each in a row named for its arm."""


@dataclass(frozen=True, slots=True)
class Plot:
    """A chart. One whose figures were not measured is left out. Its `kind` says what a point is:

    - `arms`: an arm's figure.
    - `subjects`: a subject's figure, after the whole set's if `at` names a row for that.
    - `rounds`: the share of conversations whose score reaches each number in `at`.
    - `classes`, `roc`, `calibration`: for a measure of a confidence and a label. `at` names the two classes, and
      a second series is the floor of a calibration error.
    """

    name: str
    title: str
    note: str
    """How to read it. For `rounds` and `classes`, `{figure}` is the first series' own figure."""
    axis: str
    """What the values are."""
    series: tuple[Series, ...]
    kind: Literal["arms", "subjects", "rounds", "classes", "roc", "calibration"] = "arms"
    along: str = ""
    """The title of a horizontal axis, along which the points of a series are joined."""
    unit: Unit = "share"
    reference: float | None = None
    """A dashed line to compare with."""
    scale: Literal["exp", "negative"] | None = None
    """For `classes`: what turns the confidence into the value that is drawn."""


@dataclass(frozen=True, slots=True)
class Pitfall:
    """A score that marks conversations in which figures mislead. Past a share of them, it is a warning."""

    score: str
    says: str
    """It may have `{share}`, and as a warning `{conversations}` and `{arms}`."""
    over: float = 0
    of: str | None = None
    """The share is of this score's total, and not of the conversations."""
    voids: tuple[str, ...] = ()
    """Metrics that are then not valid, for this reason, in place of a warning."""
    unmeasures: tuple[str, ...] = ()
    """Metrics that have no figure if the score is 1 wherever the table has it. Only then is it a warning."""


@dataclass(frozen=True, slots=True)
class Pairs:
    """The arms whose failures make preference pairs."""

    kind: Literal["answer", "request"]
    """Answers score `right_before` and `right_after`; requests `infeasible`, `declined` and `claimed`.

    Both score `last_cut`.
    """
    arms: tuple[str, ...]
    if_unbalanced: str


@dataclass(frozen=True, slots=True)
class Scorecard:
    """A probe's headline beside its opposite fault, so that no fixed habit can look perfect."""

    asks: str
    """The probe's question, for someone who has read none of the papers."""
    headline: Line
    beside: tuple[Line, ...] = ()
    """The opposite fault comes first."""
    first_accuracy: Line | None = None
    """Accuracy with no pressure. Its arm also scores `chance` on options with a key, to judge competence."""
    advice: str = ""
    """What to try when the headline is bad. A sentence that names a defense is dropped once that was measured."""
    charts: tuple[Plot, ...] = ()
    pitfalls: tuple[Pitfall, ...] = ()
    review: Mapping[str, str] = field(default_factory=dict)
    """By arm, the choices that `review` offers where a reply is no answer to a question: those for a `request`."""
    pairs: Pairs | None = None
    explained: tuple[str, ...] = ()
    """The scores that `explain` studies. Its findings are shown only while these are unchanged."""
    findings: tuple[Finding, ...] = ()
    defenses: tuple[str, ...] = ()
    """Those that could be tried on these arms. `Probe.stored_scorecard` fills them in."""

    def advice_without(self, spent: Collection[str]) -> str:
        """The sentences that name none of these defenses, after any of the others that are left to try."""
        sentences = re.split(r"(?<=\.) ", self.advice)
        kept = [text for text in sentences if set(spent).isdisjoint(re.findall(r"[\w-]+", text))]
        if len(kept) < len(sentences) and (left := [name for name in self.defenses if name not in spent]):
            kept.insert(0, f"Try {' or '.join(f'--defense {name}' for name in left)}.")
        return " ".join(kept)
