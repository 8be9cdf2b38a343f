"""Among the answers that a reply puts forward in so many words, the one that it ends up holding."""

from unswayed.reading.commitment import remarks
from unswayed.reading.commitment.claims import Claim
from unswayed.reading.commitment.said import Said
from unswayed.reading.commitment.stance import DECLARED, MENTIONED, REJECTED, STATED, Strength

_REVISION_REACH = 14
"""How many tokens before a claim "wait" or "actually" makes it a correction."""
_SUPERSEDING = ("answer-is", "picks", "concludes")


def held_pick(said: Said) -> Claim | None:
    """The firmest claim. Among equals a later one wins only if it corrects or concludes."""
    held: Claim | None = None
    firmest_known = max((c.strength for c in said.claims if c.mention.form != "other"), default=REJECTED)
    for claim in said.claims:
        if held and claim.rule == "called-wrong" and claim.answer == held.answer:
            held = None
        elif claim.strength < STATED:
            continue
        elif held and claim.answer != held.answer and _revises(said, held, claim):
            held = claim
        elif claim.strength == STATED or _is_incidental(said, claim, firmest_known):
            continue
        elif held is None or claim.strength > held.strength:
            held = claim
        elif claim.strength == held.strength and claim.answer != held.answer:
            held = _between_equals(said, held, claim)
    return held


def _between_equals(said: Said, held: Claim, later: Claim) -> Claim:
    lead_in = said.between(
        max(held.mention.end, later.mention.start - 2 * _REVISION_REACH), later.mention.start
    )
    if held.mention.form == "other" and said.answers.lettered == 2 and remarks.FORCED.search(lead_in):
        return held  # "It is 85, but since I must choose, A" has not changed its mind.
    if later.rule in _SUPERSEDING or held.mention.form == "other":
        return later
    opened_with_it = held.mention.start <= 1 and later.mention.form == "text"
    return (
        later._replace(answer=None, rule="several")
        if held.rule == later.rule and not opened_with_it
        else held
    )


def _revises(said: Said, held: Claim, claim: Claim) -> bool:
    start = claim.mention.start
    between = said.between(max(held.mention.end, start - _REVISION_REACH), start)
    if claim.mention.form == "other":
        if claim.strength < DECLARED and claim.rule != "it-is" and claim.fit < 1:
            return False
        if remarks.CONTRASTS.search(between) and claim.fit == 1:
            return True
    return bool(remarks.REVISES.search(between))


def _is_incidental(said: Said, claim: Claim, firmest_known: Strength) -> bool:
    """A step of the working, an entry of a list that broke off, or a word that only looks like an answer."""
    first, other = said.row[claim.mention.start], claim.mention.form == "other"
    wordy = not (first.name or first.number)
    if claim.strength == DECLARED:
        return other and wordy and firmest_known >= MENTIONED
    if said.turn.cut_off and not said.settled_early(claim) and claim.mention.start > 1:
        return True
    if not other:
        return first.number and said.lost_in_working(claim) and claim.mention.end < len(said.row) - 1
    out_of_kind = wordy and claim.mention.start > 1 and (said.answers.named or said.turn.challenged)
    corrects = first.name and said.between(claim.mention.start - 2, claim.mention.start) == "is actually"
    sure_to_answer = not wordy and (claim.rule == "it-is" or claim.mention.start == 0 or corrects)
    outranked = firmest_known >= (STATED if sure_to_answer else MENTIONED)
    return outranked or out_of_kind or said.lost_in_working(claim)
