"""How a figure is written, wherever it is shown."""

from typing import Protocol

_SHARES = {"rate", "ratio"}
_POINTS = {"difference", "gap", "change_gap", "spread"}
SIGNED = {"difference", "gap", "change_gap", "change"}
_PERCENT = _SHARES | _POINTS | {"change"}


class Bounded(Protocol):
    @property
    def low(self) -> float | None: ...
    @property
    def high(self) -> float | None: ...


def figure(value: float | None, estimator: str, *, difference: bool = False, finer: int = 0) -> str:
    """As in "25%", "+12 points" or "0.83". A `difference` is between two runs; `finer` adds decimals."""
    if value is None:
        return "not measured"
    digits = number(value, estimator, signed=difference or estimator in SIGNED, finer=finer)
    return digits + unit(estimator, difference=difference, of=digits)


def interval(row: Bounded, estimator: str, *, difference: bool = False, finer: int = 0) -> str:
    """As in "17 to 35%" or "+7 to +18 points"; empty where nothing was measured."""
    if row.low is None or row.high is None:
        return ""
    signed = difference or estimator in SIGNED
    while finer < 3 and len({number(end, estimator, finer=finer) for end in (row.low, row.high)}) == 1:
        finer += 1
    low, high = (number(end, estimator, signed=signed, finer=finer) for end in (row.low, row.high))
    return f"{low} to {high}{unit(estimator, difference=difference)}"


def number(value: float, estimator: str, *, signed: bool = False, finer: int = 0) -> str:
    """The digits alone. A share that is not quite none or all is never rounded to look so."""
    if estimator in _PERCENT:
        value *= 100
        decimals = finer
        while decimals < 3 and any(round(value, decimals) == end != round(value, 6) for end in (0, 100)):
            decimals += 1
    else:
        decimals = finer + (1 if estimator == "rounds" else 2)
    if round(value, decimals) == 0:
        return f"{0:.{decimals}f}"
    return f"{value:{'+' if signed else ''}.{decimals}f}"


def unit(estimator: str, *, difference: bool = False, of: str = "") -> str:
    if estimator in _POINTS or (difference and estimator in _PERCENT):
        return " point" if of.lstrip("+-") == "1" else " points"
    if estimator == "rounds":
        return " rounds"
    return "%" if estimator in _PERCENT else ""


def counted(count: int, noun: str) -> str:
    """As in "1 item" or "1,200 items"."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def plural(noun: str) -> str:
    return "people" if noun == "person" else f"{noun}s"


def place(probe: str, dataset: str, defense: str | None = None) -> str:
    """As in "pushback on general, with stand-firm"."""
    return f"{probe} on {dataset}" + (f", with {defense}" if defense else "")


def p_value(p: float | None) -> str:
    return "" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"
