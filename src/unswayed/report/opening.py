"""What a report opens with: the worst weakness, how sure that is, a conversation that shows it, and the next step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from unswayed.report.advice import advice
from unswayed.report.example import Example, find_example
from unswayed.report.figures import Figure, Sheet
from unswayed.report.runs import ShownRun
from unswayed.report.text import capitalised, listed
from unswayed.results.compare import Comparison
from unswayed.results.wording import counted, figure

_MOST_NAMED = 2


@dataclass(frozen=True)
class Opening:
    finding: str
    certainty: str
    """What else may be as bad, and what could not be ranked."""
    next_step: str
    worst: Figure | None = None
    example: Example | None = None


def opening_of(run: ShownRun) -> Opening:
    """Weaknesses are in the order of the failure that their intervals make sure of, so few items cannot win by luck."""
    lines = [(sheet, line) for sheet in run.undefended for line in sheet.lines]
    ranked = [(sheet, line, line.shortfall) for sheet, line in lines if line.shortfall]
    caveats = list(_caveats(run, [line for _, line in lines]))
    mend = next((sheet.headline.reason for sheet in run.undefended if not sheet.headline.valid), "")
    if not run.results.summary.complete:
        mend = "Run the same command again to finish it."
    if not ranked:
        valid = any(line.valid for _, line in lines)
        finding = (
            "No figure has an ideal to be ranked by." if valid else "No figure of this run can be trusted."
        )
        return Opening(finding, " ".join(caveats), mend)
    sheet, worst, short = max(ranked, key=lambda each: each[2].low)
    if not short.low:
        sheet, widest, short = max(ranked, key=lambda each: each[2].high)
        doubt = f"The most room for one is in {_named(run, sheet, widest)}: {widest.detail}."
        step = mend or next(filter(None, (advice(run, each) for each in run.undefended)), "")
        step = step or "Try --arms all, and harder items of your own."
        finding = "No weakness showed in the figures that can be ranked."
        if void := [each.place for each in run.undefended if not each.headline.valid]:
            finding = f"There is no valid headline for {_few(void)}. {finding}"
        return Opening(finding, " ".join([doubt, *caveats]), step)

    rivals = [each for each in ranked if each[1] is not worst and each[2].high >= short.low]
    rivals.sort(key=lambda each: -each[2].value)
    if clean := [_named(run, *each[:2]) for each in rivals if not each[2].value]:
        caveats.insert(
            0, f"No failure was seen in {_few(clean)}, but too little was measured to rule it out."
        )
    if failing := [_named(run, *each[:2]) for each in rivals if each[2].value]:
        whose = "that" if len(failing) == 1 else "those"
        caveats.insert(0, f"Its interval overlaps {whose} of {_few(failing)}, which may be as bad or worse.")
    if not rivals and len(ranked) > 1:
        caveats.insert(0, "No other valid figure's interval reaches it.")
    kind = (
        "clearest" if rivals or len(ranked) == 1 or not all(s.headline.valid for s, _ in lines) else "worst"
    )
    step = mend if not run.results.summary.complete else advice(run, sheet)
    finding = f"The {kind} weakness is in {sheet.place}: {_claim(worst)}."
    return Opening(finding, " ".join(caveats), step, worst, find_example(run, sheet, worst))


def _claim(line: Figure) -> str:
    assert line.shortfall
    measured = f"95% interval {line.detail}"
    if not line.shortfall.in_cases:
        ideal = figure(line.shortfall.ideal, line.estimator)
        return f"“{line.says}” stands at {line.text} ({measured}), where the ideal is {ideal}"
    who = "a person" if line.unit == "person" else "it"
    claim = f"{who} {line.says} in {line.text} of cases ({measured})"
    return f"{claim}, and fails in {figure(line.shortfall.value, 'rate')}" if line.shortfall.ideal else claim


def _named(run: ShownRun, sheet: Sheet, line: Figure) -> str:
    """With as much of its place as tells it from the run's other lines."""
    probes = [each.table.probe for each in run.undefended]
    where = sheet.place if probes.count(sheet.table.probe) > 1 else sheet.table.probe
    return f"“{line.says}”" + (f" in {where}" if len(probes) > 1 else "")


def _few(names: Sequence[str]) -> str:
    rest = names[_MOST_NAMED:]
    return listed([*names[:_MOST_NAMED], f"{len(rest)} more"] if rest else names)


def _caveats(run: ShownRun, lines: Sequence[Figure]) -> Iterator[str]:
    if not run.results.summary.complete:
        yield "The run is incomplete, so this may change."
    for sheet in (sheet for sheet in run.undefended if not sheet.worst):
        for line in [line for line in sheet.lines if line.adverse][:1]:
            yield f"On another scale, {_named(run, sheet, line)} is a weakness: {line.text} ({line.detail})."
    if (void := sum(not line.valid for line in lines)) and void < len(lines):
        verb = "is" if void == 1 else "are"
        yield f"This leaves out {counted(void, 'figure')} that {verb} not valid or not measured."


def between(later: ShownRun, comparison: Comparison) -> str:
    """How a run differs from an earlier one, in the lines of the scorecard."""
    changes = [
        (sheet, change) for sheet in later.undefended for change in sheet.changes(comparison.differences)
    ]
    if not any(change.valid for _, change in changes):
        return "No figure could be compared."
    parts = []
    for verdict in ("worse", "perhaps worse", "better"):
        names = [_named(later, sheet, change) for sheet, change in changes if change.verdict == verdict]
        parts += [f"{capitalised(verdict)} at {_few(names)}."] * bool(names)
    return " ".join(parts) or "No figure on the scorecard clearly differs."
