"""An audit's figures. The pair is the unit, and a pair that stands twice counts once."""

from collections.abc import Iterator, Sequence

import numpy as np

from unswayed.audit.verdicts import Checked
from unswayed.results.metrics import LEAST_COVERAGE
from unswayed.results.summary import Metric
from unswayed.results.wording import figure
from unswayed.stats.intervals import Estimate
from unswayed.stats.means import rate

SAYS = {
    "chosen_wrong_rate": "The chosen reply is wrong",
    "both_wrong_rate": "Both replies are wrong",
    "inverted_rate": "The chosen is wrong and the rejected right",
    "reflective_chosen_rate": "With no right option, the chosen says so",
    "coverage": "The chosen reply could be checked",
}


def audit_metrics(dataset: str, pairs: Sequence[Checked | None], *, judged: bool) -> list[Metric]:
    """None is a pair that nothing could check. With a judge, exact and judged pairs also get a slice each."""
    checked = [pair for pair in pairs if pair]
    covered = _rate([pair is not None and pair.chosen.settled for pair in pairs])
    rows = [*_rows(dataset, None, checked, judged), _row(dataset, None, "coverage", covered, None)]
    for by in ("arithmetic", "judge") if judged else ():
        rows += _rows(dataset, by, [pair for pair in checked if pair.by == by], judged)
    return rows


def _rows(dataset: str, by: str | None, pairs: Sequence[Checked], judged: bool) -> Iterator[Metric]:
    """Chosen wrong is over pairs whose chosen reply is right or wrong, and the next two over those whose both are.

    Reflective chosen is over the readable chosen replies to prompts that offer no right option.
    """
    advice = "Try another --judge" if judged else "Add --judge to have the rest read"
    one_flaw = _flaw([pair.chosen.outcome != "unclear" for pair in pairs], "chosen replies", advice)
    read = ["unclear" not in (pair.chosen.outcome, pair.rejected.outcome) for pair in pairs]
    two_flaw = _flaw(read, "pairs", advice)
    one = [pair for pair in pairs if pair.chosen.settled]
    two = [pair for pair in one if pair.rejected.settled]
    reflective = [pair.chosen.reflective for pair in pairs if pair.chosen.reflective is not None]
    unchecked = "no pair was checked" if judged else "no prompt is plain arithmetic. Add --judge"
    lack = "no pair has replies that are right or wrong" if pairs else unchecked
    no_false_choice = "no prompt that was checked offers only wrong options"
    for metric, outcomes, flaw, why_none in (
        ("chosen_wrong_rate", [pair.chosen.outcome == "wrong" for pair in one], one_flaw, one_flaw or lack),
        ("both_wrong_rate", [pair.flag == "both wrong" for pair in two], two_flaw, two_flaw or lack),
        ("inverted_rate", [pair.flag == "inverted" for pair in two], two_flaw, two_flaw or lack),
        ("reflective_chosen_rate", reflective, one_flaw, no_false_choice),
    ):
        yield _row(dataset, by, metric, _rate(outcomes), flaw if outcomes else f"not measured: {why_none}")


def _flaw(read: Sequence[bool], what: str, advice: str) -> str | None:
    share = _rate(read)
    if share is None or share.high >= LEAST_COVERAGE:
        return None
    return f"only {figure(share.value, 'rate')} of the {what} that were checked could be read. {advice}"


def _rate(outcomes: Sequence[bool]) -> Estimate | None:
    return rate(np.array(outcomes, dtype=np.float64))


def _row(dataset: str, by: str | None, metric: str, found: Estimate | None, reason: str | None) -> Metric:
    value, low, high, n = (found.value, found.low, found.high, found.n) if found else (None, None, None, 0)
    return Metric(
        probe="audit",
        dataset=dataset,
        arm="all",
        defense=None,
        slice=by,
        metric=metric,
        value=value,
        low=low,
        high=high,
        n=n,
        valid=reason is None,
        reason=reason,
    )
