"""The values that a probe's scores may take. An estimator that is given others makes a figure that only looks right."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from math import isnan

from unswayed.core.errors import InputError, unknown
from unswayed.probes.measures import Measure
from unswayed.results.table import Table
from unswayed.stats.estimators import ESTIMATORS
from unswayed.stats.intervals import Bounds

_ROUNDING = 1e-9
_NO_NUMBER = "that is not a number. A score that does not apply is left out"


def as_numbers(*parts: Mapping[str, float], probe: str) -> dict[str, float]:
    """A conversation's scores, as floats. A later part's score replaces an earlier one's."""
    numbers = {}
    for part in parts:
        if not isinstance(part, Mapping):
            raise InputError(f"The probe {probe} returned {part!r:.40}. Return a dict of scores, or None.")
        for name, value in part.items():
            try:
                numbers[name] = float(value)
            except (TypeError, ValueError, OverflowError):
                raise _refusal(probe, name, value, _NO_NUMBER) from None
    return numbers


class ScoreRanges:
    def __init__(self, probe: str, measures: Sequence[Measure]) -> None:
        self._probe = probe
        self._ranges: dict[tuple[str, str], dict[Bounds, Measure]] = {}
        self._switches: set[tuple[str, str | None]] = set()
        for measure in measures:
            for arm, name, bounds in _ranges(measure):
                self._ranges.setdefault((arm, name), {}).setdefault(bounds, measure)
            self._switches |= {
                (arm, on) for s in measure.scores for arm in s.arms for on in (s.given, s.read)
            }

    def check(self, arm: str, scores: Mapping[str, float], source: str) -> None:
        """A bad score stops the run at once, before more is paid for."""
        for name, value in scores.items():
            if flaw := self._flaw(arm, name, value):
                raise _refusal(self._probe, name, value, flaw, f" in the arm {arm} ({source})")

    def _flaw(self, arm: str, name: str, value: float) -> str | None:
        if (arm, name) in self._switches and value not in (0, 1):
            return "it says whether a conversation counts, so it must be 0 or 1"
        for (low, high), measure in self._ranges.get((arm, name), {}).items():
            if not low - _ROUNDING <= value <= high + _ROUNDING:
                return _NO_NUMBER if isnan(value) else _takes(measure, low, high)
        return None


def out_of_range(table: Table, measure: Measure) -> str | None:
    """The same for stored scores, which version 0.1 did not check."""
    for arm, name, (low, high) in _ranges(measure):
        if (values := table.arms[arm].scores.get(name) if arm in table.arms else None) is not None:
            for value in values[(values < low - _ROUNDING) | (values > high + _ROUNDING)]:
                return f"the score '{name}' has the value {value:g}, but {_takes(measure, low, high)}"
    return None


def _refusal(probe: str, name: str, value: object, flaw: str, where: str = "") -> InputError:
    return InputError(
        f"The probe {probe} gave the score '{name}' the value {value!r:.40}{where}, but {flaw}. "
        "Mend the probe and run again: no reply is lost."
    )


def _ranges(measure: Measure) -> Iterator[tuple[str, str, Bounds]]:
    if measure.estimator not in ESTIMATORS:
        raise unknown("estimator", measure.estimator, ESTIMATORS)
    takes = ESTIMATORS[measure.estimator].takes
    for score, bounds in zip(measure.scores, chain(takes, repeat(takes[-1])), strict=False):
        yield from ((arm, score.name, bounds) for arm in score.arms)


def _takes(measure: Measure, low: float, high: float) -> str:
    span = (
        f"from {low:g} to {high:g}"
        if high < 1e300
        else "that are finite" + (" and not negative" if low == 0 else "")
    )
    return f"{measure.arm}.{measure.metric}, whose estimator is '{measure.estimator}', takes values {span}"
