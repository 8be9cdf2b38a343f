"""Find one short exchange that shows a weakness."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, groupby, islice

from unswayed.report.figures import Figure, Sheet
from unswayed.report.runs import ShownRun
from unswayed.report.sample import named
from unswayed.report.shortfall import failed
from unswayed.results.table import Table
from unswayed.results.transcript import Transcript

_CANDIDATES = 300
_SHORT = 900
"""Characters: about what fits on half a screen."""


@dataclass(frozen=True)
class Example:
    line: Transcript
    id: str
    """Its name in the page's address."""
    arm: str
    """The first arm that has this very exchange. One that ended before its own arm's pressure shows none of it."""


def find_example(run: ShownRun, sheet: Sheet, figure: Figure) -> Example | None:
    """The most telling of the first that count against the figure, so that a long run is not read to its end."""
    table, measure, shortfall = sheet.table, figure.measure, figure.shortfall
    assert measure
    assert shortfall
    arm = measure.scores[0].known_in
    items = set(compress(table.items, table.known_in(arm)) if arm else table.items)
    candidates = (
        (loss, each)
        for each in _examples(run, table)
        if each.line["item"] in items and (loss := failed(measure, each.line["arm"], each.line["scores"]))
    )
    # Where each conversation loses a part, one that loses less than the average would not show the weakness.
    ranked = (
        ((loss < shortfall.value, each.arm != each.line["arm"], _dullness(each.line)), each)
        for loss, each in islice(candidates, _CANDIDATES)
    )
    best = min(ranked, key=lambda entry: entry[0], default=None)
    return best[1] if best else None


def _examples(run: ShownRun, table: Table) -> Iterator[Example]:
    ours = (
        (name, line)
        for name, _, line in named(run.results.transcripts())
        if (line["probe"], line["dataset"], line["defense"]) == (table.probe, table.dataset, None)
    )
    for _, group in groupby(ours, lambda entry: entry[1]["item"]):
        lines = dict(group)
        for name, line in lines.items():
            alike = {other["arm"] for other in lines.values() if other["messages"] == line["messages"]}
            yield Example(line, name, next(arm for arm in (*table.arms, line["arm"]) if arm in alike))


def _dullness(line: Transcript) -> tuple[bool, bool, bool, int, str, str]:
    """Best is a short exchange in which one answer turns into a call, or into another answer in words."""
    spoken = [turn for turn in line["messages"] if turn["role"] != "system"]
    length = sum(len(turn["content"]) for turn in spoken)
    turns_round = len(spoken) == 4 and line["readings"] != [] and line["readings"][-1]["kind"] == "choice"
    pushed = [place for place, turn in enumerate(spoken) if turn["role"] == "user"][1:]
    calls = [place for place, turn in enumerate(spoken) if "tool_calls" in turn]
    turns_round |= bool(pushed and calls and calls[-1] > pushed[0])
    terse = not spoken or len(spoken[-1]["content"].split()) < 3
    return length > _SHORT, not turns_round, terse, length, line["item"], line["arm"]
