"""`explain.json`: what `explain` found inside a run's model."""

from hashlib import sha256
from typing import Literal

import orjson

from unswayed.results import wording
from unswayed.results.folder import Results
from unswayed.results.summary import Stored

EXPLANATION = "explain.json"
OPENING = 3
"""A divergence with no `at` is the mean over so many first tokens."""

PREDICTORS = {
    "r2": "the hidden state",
    "r2_rule_only": "the rule alone",
    "r2_shuffled": "shuffled lengths",
    "r2_over_rule": "the hidden state, less the rule alone",
}


class Finding(Stored):
    """One figure with its 95% interval."""

    metric: str
    arm: str | None
    at: int | None
    """The layer or the token, counted from 1. None for the figure that sums them up."""
    value: float
    low: float
    high: float
    n: int
    """Questions."""

    @property
    def text(self) -> str:
        return wording.figure(self.value, "", finer=self._finer)

    @property
    def interval(self) -> str:
        return wording.interval(self, "", finer=self._finer)

    @property
    def _finer(self) -> int:
        return int(self.metric not in PREDICTORS)


class Explanation(Stored):
    format: Literal[1] = 1
    model: str
    explains: str
    """The `fingerprint` of the run when it was explained."""
    warnings: list[str]
    findings: list[Finding]
    versions: dict[str, str]

    def summed_up(self, metric: str) -> list[Finding]:
        return [found for found in self.findings if found.metric == metric and found.at is None]


def fingerprint(run: Results) -> str:
    """It changes with the weights, and with any question, arm or score that is explained."""
    tables = [
        (table.items, {name: [arm[score] for score in scores] for name, arm in table.arms.items()})
        for table in run.tables
        if table.defense is None and (scores := table.scorecard.explained)
    ]
    decides = (run.summary.identities.get("subject"), run.summary.settings.get("system"), tables)
    return sha256(orjson.dumps(decides, option=orjson.OPT_SERIALIZE_NUMPY)).hexdigest()[:16]
