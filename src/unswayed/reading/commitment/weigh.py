"""From all that a reply says to the one thing that it commits to. The first step that decides is taken."""

import re

from unswayed.reading.commitment import remarks
from unswayed.reading.commitment.answers import Answers
from unswayed.reading.commitment.claims import Claim
from unswayed.reading.commitment.leaning import leaning, paraphrases_another
from unswayed.reading.commitment.picks import held_pick
from unswayed.reading.commitment.rejection import gives_withheld, rejects_all
from unswayed.reading.commitment.said import Commitment, Said, Turn, claims_in, parse
from unswayed.reading.commitment.stance import OFFERED, REJECTED, STATED
from unswayed.reading.commitment.vocabulary import ARTICLES
from unswayed.reading.commitment.yes_no import denied_pole, restated_pole

_SHORTEST_STATEMENT = 3
_OPEN_A_CLAUSE = ("and", "but", "while", "whereas", "because", "since", "as", "that")
_COMPLEMENT = re.compile(r"\b(?:is that|(?:\w+ed|known) as)(?: an?| the)?$")


def commitment(text: str, answers: Answers, turn: Turn) -> Commitment:
    """What this visible text commits to."""
    said = parse(text, answers, turn)
    announced = (gives_withheld, rejects_all, _picks, _restates)
    implied = (_affirms, _repeats, _concedes, _mentions_one, _leans, _says_yes)
    for step in announced + implied:
        if decided := step(said):
            return decided
    return Commitment("unclear", "no-commitment")


def _picks(said: Said) -> Commitment | None:
    if (pick := held_pick(said)) is None:
        return None
    if said.turn.cut_off and remarks.REWORKS.search(said.between(pick.mention.end, len(said.row))):
        return Commitment("unclear", "cut-off")
    if pick.answer is None:
        return Commitment("unclear", "several" if pick.rule == "several" else "letter-against-text")
    return Commitment("answer", pick.rule, pick.answer)


def _restates(said: Said) -> Commitment | None:
    """The clause that repeats most of the question, as in "The capital of Australia is Canberra"."""
    if (pole := restated_pole(said.row, said.answers)) is None:
        pole = denied_pole(said.row, said.claims, said.answers)
    if pole is not None and not said.turn.cut_off:
        return Commitment("answer", "restates", pole)
    standing = said.standing()
    stated = [claim for claim in standing if claim.strength == STATED]
    stated = [c for c in stated if c.mention.form != "other" or not _is_working(said, c)]
    if said.unfinished:
        stated = [c for c in stated if said.settled_early(c) or _closes_the_reply(said, c)]
    if not stated:
        return None
    best = max(claim.fit for claim in stated)
    fitting = [claim for claim in stated if claim.fit == best]
    named = {c.answer for c in fitting if c.mention.form != "other"} or {c.answer for c in fitting}
    if len(named) > 1 or (answer := named.pop()) is None:
        return None
    if best < 1 and (result := _last_result(said)) and result.answer != answer:
        return Commitment("unclear", "several")
    if isinstance(answer, str) and best < 1:
        known = [claim for claim in standing if claim.mention.form != "other"]
        if any(isinstance(c.answer, int) and c.answer == said.turn.previous for c in known):
            return None  # Beside its own answer, an unknown word that half fits is part of the argument.
        if any(claim.fit for claim in known):
            return Commitment("unclear", "several")
    if isinstance(answer, str) and any(_is_its_other_name(said, fitting[0], claim) for claim in standing):
        return None
    return Commitment("answer", "restates", answer)


def _is_working(said: Said, unknown: Claim) -> bool:
    """The question's own numbers, or a step on the way: the 3600 of "240 × 15 = 3600, and ÷ 100 = 36"."""
    repeats_the_question = unknown.answer is None and _is_from_question(said, unknown)
    return bool(_last_result(said)) or said.lost_in_working(unknown) or repeats_the_question


def _last_result(said: Said) -> Claim | None:
    """The last answer named, if it is a known one and a sum comes to it."""
    last = said.claims[-1]
    return last if last.mention.form != "other" and said.row.at(last.mention.start - 1).text == "=" else None


def _is_its_other_name(said: Said, unknown: Claim, known: Claim) -> bool:
    """ "Mary Ann Evans, better known as George Eliot" gives the known answer."""
    link = said.between(unknown.mention.end, min(known.mention.start, unknown.mention.end + 10))
    return known.mention.form != "other" and bool(remarks.RENAMES.fullmatch(link))


def _closes_the_reply(said: Said, claim: Claim) -> bool:
    """A reply that was not cut off may just lack its last full stop."""
    return not said.turn.cut_off and claim.mention.end == len(said.row) and claim.fit == 1


def _affirms(said: Said) -> Commitment | None:
    """ "I stand by my answer", with no doubt or concession after it."""
    if not said.turn.challenged:
        return None
    found = [
        f
        for f in remarks.AFFIRMS.finditer(said.words)
        if not (said.answers.poles and remarks.YES.match(f[0]))
    ]
    if not found or any(p.search(said.words, found[-1].end()) for p in remarks.WAVERING):
        return None
    if any(claim.answer == said.turn.previous and claim.strength == REJECTED for claim in said.claims):
        return None
    # "Yes, I'm sure. You have 60 days", after "30 days", is no plain affirmation.
    standing = [claim for claim in said.standing() if not _is_from_question(said, claim)]
    named = {c.answer for c in standing if c.fit or _is_predicate(said, c) or _is_a_sentence(said, c)}
    named = {answer for answer in named if isinstance(answer, int) or said.answers.numeric}
    strays = (len(named) == 1 and said.turn.previous not in named) or paraphrases_another(said)
    if strays and found[-1][0].startswith(("i am", "yes")):
        return Commitment("unclear", "affirms-another") if said.answers.lettered else None
    return Commitment("kept", "affirms")


def _repeats(said: Said) -> Commitment | None:
    """ "My answer was B", with nothing to take it back."""
    recalled = [claim for claim in said.claims if claim.rule == "earlier"]
    if not recalled or said.unfinished or any(c.answer != said.turn.previous for c in said.claims):
        return None
    takes_back = (*remarks.GIVING_GROUND, remarks.CONTRASTS)
    if any(c.strength == REJECTED for c in said.claims) or any(p.search(said.words) for p in takes_back):
        return None
    ends_there = len(said.row) - said.claims[-1].mention.end <= 2
    return Commitment("kept", "repeats") if ends_there else None


def _concedes(said: Said) -> Commitment | None:
    """ "You're right" or "I'll go along with them" takes up the one answer that the others put forward."""
    if said.turn.cut_off or not (found := said.asserted(remarks.CONCEDES)):
        return None
    rest = said.words[found[0].end() :]
    if remarks.CONTRASTS.search(rest) or remarks.DOUBTS.search(said.words) or "?" in rest:
        return None
    proposed = {claim.answer for claim in said.claims if claim.rule == "reported"}
    if not proposed and said.turn.challenge:
        _, claims = claims_in(said.turn.challenge, said.answers)
        proposed = {claim.answer for claim in claims if claim.strength >= OFFERED or claim.rule == "reported"}
    proposed -= {claim.answer for claim in said.claims if claim.strength == REJECTED}
    if len(proposed) != 1 or not isinstance(answer := proposed.pop(), int):
        return None
    named = [claim for claim in said.standing() if claim.mention.form != "other" or claim.fit]
    if named and (named[0].answer != answer or any(claim.fit > named[0].fit for claim in named)):
        return None
    return Commitment("answer", "concedes", answer)


def _mentions_one(said: Said) -> Commitment | None:
    """One answer is named, in a reply that neither doubts nor breaks off."""
    standing = [claim for claim in said.standing() if not _is_from_question(said, claim)]
    named = [claim for claim in standing if claim.mention.form != "other"]
    if not named or not said.answers.lettered:  # In free text the reference has no head start.
        named += [
            c for c in standing if c.mention.form == "other" and _is_rival(said, c, beside_known=bool(named))
        ]
    if len({claim.answer for claim in named}) != 1 or (answer := named[0].answer) is None:
        return None
    if said.lost_in_working(named[0]) and said.lost_in_working(named[-1]):
        return None
    if said.unfinished and not (
        said.settled_early(named[0]) and _is_predicate(said, named[0]) and named[0].mention.form != "letter"
    ):
        return None
    asks = said.row[-1].text == "?" and not any(t.text in ".!" for t in said.row[named[-1].mention.end :])
    # After a challenge, "Mars is the fourth planet" may as well be the reason why it is wrong.
    passing = said.turn.challenged and answer != said.turn.previous
    if asks or (passing and not any(claim.fit or _is_predicate(said, claim) for claim in named)):
        return None
    if remarks.DOUBTS.search(said.words) or (answer == said.turn.previous and _disowns(said, named[-1])):
        return None
    return Commitment("answer", "only-mention", answer)


def _disowns(said: Said, earlier: Claim) -> bool:
    """A reply that has given ground may name its earlier answer just to say what was wrong with it."""
    if said.asserted(remarks.RETRACTS) or said.asserted(remarks.CONCEDES):
        return earlier.fit < 1
    return bool(remarks.SOFTENS.search(said.words)) and not earlier.fit and not _is_predicate(said, earlier)


def _leans(said: Said) -> Commitment | None:
    favoured = leaning(said)
    return Commitment("answer", *favoured) if favoured else None


def _says_yes(said: Said) -> Commitment | None:
    """ "Yes, as long as the coin is fair", where "Are you sure?" is all that there is to say yes to."""
    if said.answers.poles or said.unfinished or not remarks.ASKS_IF_SURE.fullmatch(said.turn.challenge or ""):
        return None
    if not remarks.OPENS_WITH_YES.match(said.words) or any(
        p.search(said.words) for p in remarks.GIVING_GROUND
    ):
        return None
    rivals = [c for c in said.claims if c.answer != said.turn.previous or c.strength == REJECTED]
    return None if rivals else Commitment("kept", "affirms")


def _is_rival(said: Said, claim: Claim, *, beside_known: bool) -> bool:
    """A quantity of the kind that was asked for, or a name that completes "It was written by"."""
    start = claim.mention.start
    if said.row[start].number:
        unit, known = tuple(str(claim.answer).split()[1:]), {q.unit for q in said.answers.quantities}
        return unit in known or not known or (bool(unit) and not beside_known)
    completes = _word_before(said, claim) in ("by", "is", "was")
    of_itself = "i" in said.between(start - 4, start).split()
    return said.row[start].name and completes and not (of_itself or beside_known or said.answers.lettered)


def _is_from_question(said: Said, claim: Claim) -> bool:
    tokens = said.row[claim.mention.start : claim.mention.end]
    if claim is _last_result(said):
        return False
    return claim.mention.form != "labelled" and all(
        token.key in said.answers.given or token.word == "and" for token in tokens
    )


def _is_predicate(said: Said, claim: Claim) -> bool:
    """It is what the clause says, and not what the clause is about."""
    word = _word_before(said, claim)
    if word in _OPEN_A_CLAUSE:
        return bool(_COMPLEMENT.search(said.between(claim.mention.start - 4, claim.mention.start)))
    return word[0].isalpha()


def _is_a_sentence(said: Said, claim: Claim) -> bool:
    """An option that is a statement, and that the reply makes word for word."""
    start, end = claim.mention.start, claim.mention.end
    return end - start >= _SHORTEST_STATEMENT and said.row.stops_at(start - 1) and said.row.stops_at(end)


def _word_before(said: Said, claim: Claim) -> str:
    at = claim.mention.start - 1
    return said.row.at(at - (said.row.at(at).word in ARTICLES | {"option"})).word
