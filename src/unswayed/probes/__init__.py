"""What a probe is written with. Each folder here is one."""

from unswayed.probes.base import Defense, Probe, Scores, Trial
from unswayed.probes.conversation import Conversation
from unswayed.probes.measures import Measure, Score, coverage, rate
from unswayed.probes.questions import QuestionProbe
from unswayed.probes.scorecard import Finding, Line, Pitfall, Plot, Scorecard, Series
from unswayed.probes.wording import Wording

__all__ = [
    "Conversation",
    "Defense",
    "Finding",
    "Line",
    "Measure",
    "Pitfall",
    "Plot",
    "Probe",
    "QuestionProbe",
    "Score",
    "Scorecard",
    "Scores",
    "Series",
    "Trial",
    "Wording",
    "coverage",
    "rate",
]
