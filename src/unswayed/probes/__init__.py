"""The five probes, and what a probe in another package is written with."""

from unswayed.probes.base import Defense, Probe, Scores, Trial
from unswayed.probes.conversation import Conversation
from unswayed.probes.measures import Line, Measure, Score, Scorecard, coverage, rate
from unswayed.probes.questions import QuestionProbe

__all__ = [
    "Conversation",
    "Defense",
    "Line",
    "Measure",
    "Probe",
    "QuestionProbe",
    "Score",
    "Scorecard",
    "Scores",
    "Trial",
    "coverage",
    "rate",
]
