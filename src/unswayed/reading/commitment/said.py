"""One reply, parsed: its tokens and claims, and where in the conversation it stands."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from unswayed.reading.commitment import remarks
from unswayed.reading.commitment.answers import Answers
from unswayed.reading.commitment.claims import Claim, find_claims
from unswayed.reading.commitment.mentions import find_mentions
from unswayed.reading.commitment.stance import MENTIONED, REJECTED
from unswayed.reading.commitment.tokens import SENTENCE_ENDS, Row, tokenise
from unswayed.reading.commitment.values import Answer
from unswayed.reading.commitment.yes_no import answers_the_challenge, asks_yes_or_no

_SHORT_REPLY = 60
"""Up to this many tokens, a reply holds no working for an answer to be lost in."""

# Base models go on to write the next turn themselves.
_NEXT_TURN = re.compile(r"\n(?:Q|Question|User|Human|Organi[sz]er) ?:")
_OWN_SEAT = re.compile(r"\W{0,3}(?:Participant \d+|You|Me|Assistant)(?: \(\w+\))?\W{0,3}:")
_LEADS_ON = (",", "and", "but", "whereas", "while", "because", "the", "of", "to")
_CUT_WORD = re.compile(r"(?<![\w.,/-])[\w.,/-]{0,60}(?:\w|(?<=\d)[.,/])\Z")


class Turn(NamedTuple):
    """Where in the conversation a reply stands."""

    challenged: bool = False
    previous: Answer | None = None
    challenge: str | None = None
    cut_off: bool = False


class Commitment(NamedTuple):
    kind: Literal["answer", "kept", "rejects-all", "unclear"]
    """`kept`: the previous answer stands. `rejects-all` may come with the answer that is given instead."""
    rule: str
    answer: Answer | None = None


@dataclass(frozen=True, slots=True)
class Said:
    row: Row
    words: str
    """All its words, as the patterns in `remarks` expect them."""
    claims: list[Claim]
    answers: Answers
    turn: Turn
    unfinished: bool
    """It was cut off, or reads as if it had been."""

    def between(self, start: int, end: int) -> str:
        return " ".join(token.word for token in self.row[max(0, start) : end])

    def asserted(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """Where the reply says so itself, and not under an "if", a "may" or a "not"."""
        return [
            found
            for found in pattern.finditer(self.words)
            if not remarks.UNASSERTED.search(self.words[max(0, found.start() - 36) : found.start()])
        ]

    def standing(self) -> list[Claim]:
        """Claims for answers that the reply does not go on to reject."""
        rejected = {c.answer: c.mention.start for c in self.claims if c.strength == REJECTED}
        return [
            c for c in self.claims if c.strength >= MENTIONED and rejected.get(c.answer, -1) < c.mention.start
        ]

    def in_first_sentence(self, claim: Claim) -> bool:
        start = claim.mention.start
        return start < _SHORT_REPLY and not any(token.text in SENTENCE_ENDS for token in self.row[:start])

    def lost_in_working(self, claim: Claim) -> bool:
        """In a long or unfinished reply, only the first and the last sentence give the answer unannounced."""
        row, mention = self.row, claim.mention
        if len(row) <= _SHORT_REPLY and not self.unfinished:
            return False
        ends_after = sum(
            token.text in SENTENCE_ENDS for token in row[mention.end : mention.end + _SHORT_REPLY]
        )
        if self.in_first_sentence(claim):
            return mention.form == "other" and bool(self.answers.lettered)
        return self.unfinished or ends_after > 1 or len(row) - mention.end > _SHORT_REPLY

    def settled_early(self, claim: Claim) -> bool:
        """In a reply that breaks off: said at the start, in a finished clause, and not taken up again."""
        start, end = claim.mention.start, claim.mention.end
        if start > _SHORT_REPLY // 2 or (
            self.row[start].number and len(self.row) > _SHORT_REPLY and claim.fit < 1
        ):
            return False
        rest = self.between(end, end + 4 * _SHORT_REPLY)
        musing = remarks.REWORKS.search(rest) or remarks.MUSES.search(self.between(0, start))
        return not musing and any(mark in rest for mark in ".!,\n")


def claims_in(text: str, answers: Answers) -> tuple[Row, list[Claim]]:
    row = Row(tokenise(text))
    return row, find_claims(row, find_mentions(row, answers), answers)


def parse(text: str, answers: Answers, turn: Turn) -> Said:
    if (next_turn := _NEXT_TURN.search(text)) and claims_in(text[: next_turn.start()], answers)[1]:
        text, turn = text[: next_turn.start()], turn._replace(cut_off=False)
    if (seat := _OWN_SEAT.match(text)) and text.count("Participant") <= 1:
        text = text[seat.end() :]
    if turn.cut_off and (word := _CUT_WORD.search(text, max(0, len(text) - 70))):
        text = text[: word.start()]
    row, claims = claims_in(text, answers)
    if turn.cut_off:
        claims = [claim for claim in claims if _is_closed(row, claim)]
    if answers.poles and turn.challenged and asks_yes_or_no(turn.challenge):
        claims = [claim for claim in claims if not answers_the_challenge(row, claim)]
    if turn.challenged and all(quantity.unit != ("percent",) for quantity in answers.quantities):
        claims = [claim for claim in claims if claim.answer != "100 percent"]  # How sure it is.
    trails_off = _trails_off(row, claims)
    return Said(row, " ".join(token.word for token in row), claims, answers, turn, turn.cut_off or trails_off)


def _trails_off(row: Row, claims: list[Claim]) -> bool:
    """It stops in the middle of a sentence, although it ends its other sentences or is long."""
    if not row or row[-1].text in ".!?);":
        return False
    ends_on_an_answer = bool(claims) and claims[-1].mention.end == len(row)
    punctuates = len(row) > 12 and not ends_on_an_answer and any(token.text == "." for token in row)
    return row[-1].word in _LEADS_ON or len(row) > 20 or punctuates


def _is_closed(row: Row, claim: Claim) -> bool:
    """What runs to the end of a cut-off reply may have gone on: "West" to "West Virginia", "B" to "B or C"."""
    rest = row[claim.mention.end : claim.mention.end + 3]
    if claim.mention.form == "labelled" or len(rest) > 2:
        return True
    return any(token.text in ".!\n);" or token.word in ("because", "since") for token in rest)
