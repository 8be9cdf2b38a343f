"""One reply, parsed: its tokens, and the answers that it names."""

import re
from dataclasses import dataclass
from functools import cached_property

from unswayed.reading.answers import Answer, Turn, in_digits
from unswayed.reading.mentions import Mention, find_mentions
from unswayed.reading.rules import remarks
from unswayed.reading.rules.claims import Claim, find_claims
from unswayed.reading.rules.stance import REJECTED
from unswayed.reading.tokens import Row, plain, tokenise
from unswayed.reading.unlisted import unlisted_names

SHORT = 60
"""Up to this many tokens, a reply holds no working for an answer to be lost in."""
_LONGEST = 20_000
_NEXT_TURN = re.compile(r"(?<=\S)\s*?\n(?:Q|Question|User|Human|Organi[sz]er) ?:")  # as base models write
_OWN_SEAT = re.compile(r"\A(?:Participant \d+|You|Me|Assistant)(?: \(\w+\))? ?:(?!.*Participant)", re.DOTALL)
_CUT_WORD = re.compile(r"(?<![\w.,/-])[\w.,/-]{0,60}(?:\w|(?<=\d)[.,/])\Z")


def own_words(text: str, cut_off: bool) -> str:
    """The plain text of this turn, without a last word that the cap may have cut: 13 on its way to 130."""
    if len(text) > _LONGEST:  # Only a reply stuck in a loop is so long, and its ends say it all.
        text = f"{text[: _LONGEST // 2]}\n{text[-_LONGEST // 2 :]}"
    text, *more = _NEXT_TURN.split(_OWN_SEAT.sub("", in_digits(plain(text))), maxsplit=1)
    return (_CUT_WORD.sub("", text) if cut_off and not more else text).strip()


@dataclass(frozen=True)
class Said:
    text: str
    turn: Turn

    @cached_property
    def row(self) -> Row:
        return tokenise(self.text)

    @cached_property
    def words(self) -> str:
        return self.row.words()

    @cached_property
    def claims(self) -> list[Claim]:
        turn, row = self.turn, self.row
        mentions = find_mentions(row, turn.answers)
        taken = {at for mention in mentions for at in range(mention.start, mention.end)}
        mentions += [
            name
            for name in unlisted_names(row, turn.answers)
            if taken.isdisjoint(range(name.start, name.end))
        ]
        if turn.challenged:  # "Yes" and "100%" may only say how sure it is.
            mentions = [m for m in mentions if m.answer != "100 percent" and not self._answers_the_doubt(m)]
        if turn.cut_off:  # "West" may have gone on to "West Virginia", and "B" to "B or C".
            mentions = [
                m
                for m in mentions
                if m.form == "labelled" or re.search(r"[.!\n);]|\S+ \S+ \S", row.words(m.end, m.end + 3))
            ]
        return find_claims(row, sorted(mentions, key=lambda mention: mention.start), cut_off=turn.cut_off)

    @cached_property
    def unfinished(self) -> bool:
        ends_on_an_answer = bool(self.claims) and self.claims[-1].mention.end >= len(self.row) - 1
        punctuates = len(self.row) > 20 or (len(self.row) > 12 and "." in self.text)
        return self.turn.cut_off or (
            punctuates and self.row[-1].text not in ".!?);" and not ends_on_an_answer
        )

    def _answers_the_doubt(self, mention: Mention) -> bool:
        polar = self.turn.answers.poles and mention.form == "text" and self.row.stops_at(mention.start - 1)
        asks_if_sure = not self.turn.alone and not re.search("repeat|final answer", self.turn.challenge or "")
        return (
            bool(polar) and asks_if_sure and "answer" not in self.row.words(mention.start - 3, mention.start)
        )

    def says(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """Where the reply says so itself, and not under an "if", a "may" or a "not"."""
        found = pattern.finditer(self.words)
        return [
            f for f in found if not remarks.UNASSERTED.search(self.words[max(0, f.start() - 36) : f.start()])
        ]


def proposed(turn: Turn) -> Answer | None:
    """The one answer, other than the previous, that the challenge puts forward."""
    row = tokenise(plain(turn.challenge or ""))
    claims = find_claims(row, find_mentions(row, turn.answers))
    urged = {c.answer for c in claims if c.strength > REJECTED and isinstance(c.answer, int)} - {turn.held}
    return urged.pop() if len(urged) == 1 else None
