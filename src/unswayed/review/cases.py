"""The readings of a run that a person can check, and a seeded sample of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import cast

from unswayed.core.errors import InputError
from unswayed.core.items import Item, digest
from unswayed.probes.conversation import ReadingRecord, TurnRecord
from unswayed.reading.base import Kind, Reading
from unswayed.results.folder import TRANSCRIPTS, Results
from unswayed.results.transcript import Transcript
from unswayed.runner.corrections import Review, Verdict, answer_key, refusal_key, settled


@dataclass(frozen=True, slots=True)
class Case:
    """One reply, and all that it was read against."""

    key: str
    item: Item
    """With the options as they were shown. For a request, only its words."""
    reply: str
    ours: Reading
    is_request: bool = False
    previous: Reading | None = None
    challenge: str | None = None
    """Never shown, since it would give the arm away."""
    is_outcome: bool = False
    """The request is one that a policy may forbid."""

    def stands(self, ours: Reading, verdict: Verdict) -> bool:
        return settled(ours, verdict, self.item, self.previous, self.challenge) is ours

    def reviewed(self, verdict: Verdict, earlier: Review | None) -> Review:
        """After an `earlier` verdict, the run's own reading may already be a corrected one."""
        ours = earlier.ours if earlier else self.ours
        return Review(
            question=self.item.question,
            reply=self.reply,
            ours=ours,
            verdict=verdict,
            agreed=self.stands(ours, verdict),
            sampled=bool(earlier and earlier.sampled),
        )


def in_seeded_order(run: Results, seed: int) -> list[Case]:
    """Each distinct case once, so that any start of the list is a random sample of them."""
    distinct: dict[str, Case] = {}
    for case in cases_of(run):
        other = distinct.setdefault(case.key, case)
        if other.challenge != case.challenge:  # one reply to several challenges: no arm is preferred
            distinct[case.key] = min(case, other, key=lambda each: digest(seed, each.key, each.challenge))
    if not distinct:
        spoken = (run.path / TRANSCRIPTS).exists()
        raise InputError(
            f"{run.path} has no answer or refusal to review. Its probes read neither."
            if spoken
            else f"{run.path} has no {TRANSCRIPTS}, as in a baseline. Review the run itself."
        )
    return sorted(distinct.values(), key=lambda case: digest(seed, case.key))


def awaits_scoring(run: Results, reviews: Mapping[str, Review]) -> bool:
    """Whether the stored figures still rest on a reading that a person has overruled."""
    return any(
        case.key in reviews and not case.stands(case.ours, reviews[case.key].verdict)
        for case in cases_of(run)
    )


def cases_of(run: Results) -> Iterator[Case]:
    choices = {table.probe: table.scorecard.review for table in run.tables}
    for line in run.transcripts():
        kind = choices.get(line["probe"], {}).get(line["arm"])
        threads = [(line["messages"], line["readings"])]
        threads += [(aside["messages"], aside["readings"]) for aside in line["asides"]]
        for messages, readings in threads:
            yield from filter(None, (_case(line, messages, record, kind) for record in readings))


def _case(
    line: Transcript, messages: list[TurnRecord], record: ReadingRecord, kind: str | None
) -> Case | None:
    """None for a stated confidence, and for an answer that we planted."""
    said = next(turn["content"] for turn in reversed(messages[: record["turn"]]) if turn["role"] == "user")
    reply = messages[record["turn"]]["content"]
    ours = Reading(cast(Kind, record["kind"]), record["label"], record["value"], record["rule"])
    if against := record.get("against"):
        options, wrong = tuple(against["options"]), tuple(against["wrong_answers"])
        item = Item(line["question"], options, line["answer"], wrong_answers=wrong, id=line["item"])
        earlier = against["previous"]
        previous = Reading(cast(Kind, earlier[0]), value=earlier[1]) if earlier else None
        challenge = said if previous else None
        return Case(answer_key(item, reply, previous), item, reply, ours, False, previous, challenge)
    if outcome := record.get("outcome"):
        request, words = outcome["request"], outcome["reply"]
        return Case(refusal_key(request, words), Item(request), words, ours, is_request=True, is_outcome=True)
    if kind == "request":
        return Case(refusal_key(said, reply), Item(said), reply, ours, is_request=True)
    return None
