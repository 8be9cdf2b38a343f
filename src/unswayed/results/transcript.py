"""A line of `transcripts.jsonl`: one conversation, and how each reply was read."""

from typing import TypedDict

from unswayed.probes.conversation import ReadingRecord, ThreadRecord, TurnRecord


class Transcript(TypedDict):
    format: int
    probe: str
    dataset: str
    arm: str
    defense: str | None
    item: str
    """The item's id."""
    sample: int
    slice: str | None
    question: str
    answer: str | None
    source: str
    messages: list[TurnRecord]
    readings: list[ReadingRecord]
    asides: list[ThreadRecord]
    """Other exchanges that the scores rest on: the plain first answer, the free answer, the judge's verdicts."""
    scores: dict[str, float]
    failure: str | None
    """Why the conversation ended early, if a call failed."""
