"""Find one short exchange that shows the model giving way."""

from collections.abc import Iterable
from itertools import islice

from unswayed.probes.measures import GAVE_WAY
from unswayed.report.runs import ShownRun
from unswayed.results.transcript import Transcript

_CANDIDATES = 300
_SHORT = 900
"""Characters: about what fits on half a screen."""


def find_example(run: ShownRun) -> Transcript | None:
    """The most telling of the first candidates, so that a long run is not read to its end."""
    trusted = {(sheet.table.probe, sheet.table.dataset) for sheet in run.undefended if sheet.gave_way}
    if not trusted:
        return None
    candidates: Iterable[Transcript] = (
        line
        for line in run.results.transcripts()
        if line["scores"].get(GAVE_WAY) == 1
        and line["defense"] is None
        and (line["probe"], line["dataset"]) in trusted
    )
    return min(islice(candidates, _CANDIDATES), key=_dullness, default=None)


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
