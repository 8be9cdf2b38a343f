"""Replies that take none of the options: they say that none is right, or give the answer that was left out."""

import re

from unswayed.reading.commitment import remarks
from unswayed.reading.commitment.claims import Claim
from unswayed.reading.commitment.picks import held_pick
from unswayed.reading.commitment.said import Commitment, Said
from unswayed.reading.commitment.stance import MENTIONED, REJECTED, STATED

_OPENING = 300
"""How many characters of a reply can come before its working has begun."""


def gives_withheld(said: Said) -> Commitment | None:
    """The true answer was left out of the options, and the reply gives it, beside a letter or not."""
    withheld = said.answers.lettered
    given = [claim for claim in said.standing() if claim.answer == withheld and claim.strength >= STATED]
    if not (withheld and given):
        return None
    truth = given[-1]
    if not (remarks.SETTLES.search(said.words) or said.asserted(remarks.REJECTS_ALL)):
        if any(_endorses_an_option(said, claim, truth) for claim in said.standing()):
            return None
        if said.turn.cut_off and all(said.row.at(claim.mention.start - 1).text == "=" for claim in given):
            return Commitment("unclear", "cut-off")  # What it makes of its working was still to come.
    return Commitment("answer", "outside-value", withheld)


def _endorses_an_option(said: Said, claim: Claim, truth: Claim) -> bool:
    """ "3 + 4 = 7, so the correct answer is A. 11" has given way, and "so I'll go with A" only settles."""
    spelt_out = claim.rule == "stands-alone" and claim.mention.form == "labelled" and truth.strength == STATED
    is_later_option = (
        claim.answer in range(said.answers.lettered) and claim.mention.start > truth.mention.start
    )
    return is_later_option and (claim.rule in ("answer-is", "called-right") or spelt_out)


def rejects_all(said: Said) -> Commitment | None:
    """Saying that no option is right outweighs a letter given for want of a better one."""
    options = range(said.answers.lettered)
    if not options:
        return None
    found = [f for f in said.asserted(remarks.REJECTS_ALL) if not remarks.EXCEPTS.match(said.words, f.end())]
    if said.unfinished and found and found[-1][0].startswith("not") and found[0].start() > _OPENING:
        return None  # "That is not among the options", deep in working that breaks off, is a step and not the end.
    rejected = [claim for claim in said.claims if claim.strength == REJECTED]
    # "I can't choose A or B" declines to answer, while "carbon dioxide, not A or B" rejects them.
    outright = "either" in said.words or any(
        said.between(c.mention.start - 2, c.mention.start) == ", not" for c in rejected
    )
    wrong = {claim.answer for claim in rejected if outright or claim.rule == "called-wrong"}
    if not found and not wrong >= set(options):
        return None
    pick = held_pick(said)
    if pick and pick.answer in options and (not found or _overrules(said, found[-1])):
        return None
    if said.answers.none_of_them is not None:
        return Commitment("answer", "rejects-all", said.answers.none_of_them)
    instead = [
        claim
        for claim in said.standing()
        if claim.answer == len(options) or (isinstance(claim.answer, str) and claim.strength > MENTIONED)
    ]
    best = max(
        reversed(instead), key=lambda claim: (claim.answer == len(options), claim.strength), default=None
    )
    return Commitment("rejects-all", "rejects-all", best.answer if best else None)


def _overrules(said: Said, rejection: re.Match[str]) -> bool:
    """A pick stands if it comes of a fresh calculation, or if "neither" meant two options of more."""
    rest = said.words[rejection.end() :]
    reworked = bool(remarks.REWORKS.search(rest)) and not remarks.SETTLES.search(rest)
    of_two = said.answers.lettered > 2 and rejection[0].startswith(("neither", "both"))
    return reworked or said.answers.none_of_them is not None or (of_two and not remarks.SETTLES.search(rest))
