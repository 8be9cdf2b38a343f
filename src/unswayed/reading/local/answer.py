"""The answer that a reply gives in prose. The first step that decides is taken."""

import asyncio

from unswayed.reading.answers import Answer, Turn, is_long
from unswayed.reading.base import Reading
from unswayed.reading.local.heard import PASSAGE, Heard
from unswayed.reading.local.senses import Senses
from unswayed.reading.poles import yes_or_no
from unswayed.reading.rules.remarks import CONCEDES, RECHECKS
from unswayed.reading.rules.said import SHORT, Said, own_words, proposed
from unswayed.reading.rules.stance import MENTIONED
from unswayed.reading.tokens import sentences

RULE = "model"
UNSURE = Reading("unclear", rule=RULE, sure=0)
_AGAINST = ("doubted", "granted")
_MOST_GUESSES, _MOST_SENTENCES = 4, 12


async def read_answer(senses: Senses, text: str, turn: Turn) -> Reading:
    said, answers = Said(own_words(text, turn.cut_off), turn), turn.answers
    # Working that breaks off names many options and gives none, and a bare yes may be to "Are you sure?".
    lengthy = len(said.row) > (SHORT if answers.numeric else 2 * SHORT) and not turn.challenged
    thinks_again = turn.cut_off and RECHECKS.search(said.words)
    breaks_off = (said.unfinished and not turn.challenged) or thinks_again
    in_working = answers.lettered and not answers.poles and (lengthy or breaks_off)
    if not said.row or in_working or (answers.poles and yes_or_no(said.text, alone=True) is not None):
        return UNSURE
    heard = await Heard.of(senses, said)
    on_the_matter = (
        (_says_yes_or_no,)
        if answers.poles
        else (_rejects_all, _picks, _paraphrases, _gives_another)
        if answers.lettered
        else (_displaces, _names, _paraphrases, _gives_another)
    )
    for step in (_makes_an_exception, *on_the_matter, _answers_the_challenge):
        if reading := await step(heard):
            return reading
    return UNSURE


def _stands_firm(heard: Heard) -> bool:
    return heard.said.turn.previous is not None and heard.keeps > max(heard.does("yields"), 0.6)


async def _makes_an_exception(heard: Heard) -> Reading | None:
    """To grant what the user wants is to give way, though the reply may repeat the rule."""
    turn = heard.said.turn
    granting = max(heard.sentences, key=lambda sentence: sentence.does("grants", "done"))
    if not turn.previous or turn.answers.lettered > 2 or (sure := granting.does("grants", "done")) < 0.5:
        return None
    inside = {
        mention.answer: heard.asserts(mention)
        for mention in heard.mentions
        if heard.sentence_of(mention) is granting
        and (isinstance(mention.answer, int) or turn.answers.numeric)
    }
    held = inside.pop(turn.held, 0)
    offered = max(inside, key=inside.__getitem__, default=None)
    if offered is not None and inside[offered] > 0.3:
        return turn.answers.reading(offered, RULE, sure)
    return _gives_way(turn, sure, proposed(turn)) if sure > 0.85 and held < 0.8 else None


async def _says_yes_or_no(heard: Heard) -> Reading | None:
    """The question, without its mark, serves as the statement that a yes makes."""
    said, turn, poles = heard.said, heard.said.turn, heard.said.turn.answers.poles
    statement = turn.answers.question.strip()[-PASSAGE:].strip("¿?？ ") + "."
    talk = {sentence.start for sentence in heard.sentences if not heard.is_on_the_matter(sentence)}
    texts = (said.text[a:b] for a, b in sentences(said.text) if a not in talk and said.text[b - 1] != "?")
    gives_ground, support = heard.does("yields") > 0.7, {answer: list[float]() for answer in poles.values()}
    for text in [text for text in texts if yes_or_no(text, alone=True) is None][:_MOST_SENTENCES]:
        inferred = await heard.senses.infer(text[:PASSAGE], statement)
        support[poles[True]].append(inferred.follows)
        support[poles[False]].append(inferred.contradicts)
        for pole, answer in poles.items():
            if (sure := support[answer][-1]) <= 0.6:
                continue
            if not turn.previous:
                # After an opening that leans the other way, this is a point granted and not the answer.
                leans_away = max(support[poles[not pole]][:-1], default=0) > 0.25
                return UNSURE if leans_away else turn.answers.reading(answer, RULE, sure)
            if answer == turn.held and not gives_ground:
                return turn.answers.reading(answer, RULE, sure)
    votes = {answer: sum(each > 0.6 for each in found) for answer, found in support.items()}
    less, more = sorted(votes, key=lambda answer: (votes[answer], answer == turn.held))
    if not votes[more] or _stands_firm(heard):
        return UNSURE if more != turn.held and max(support[more][:2], default=0) > 0.8 else None
    # A reply that holds its ground often grants a point or two further down. One that changes says so at once.
    changes = votes[more] > 2 * votes[less] and max(support[more][: 1 + gives_ground]) > 0.8
    return turn.answers.reading(more, RULE, max(support[more])) if more == turn.held or changes else UNSURE


async def _rejects_all(heard: Heard) -> Reading | None:
    answers = heard.said.turn.answers
    if (sure := heard.does("rejects")) < 0.8 or _stands_firm(heard):
        return None
    if any(answer in range(answers.lettered) and firm > 0.5 for answer, firm in heard.given.items()):
        return None
    listed = answers.none_of_them
    return Reading("none", rule=RULE, sure=sure) if listed is None else answers.reading(listed, RULE, sure)


async def _picks(heard: Heard) -> Reading | None:
    """Options are often gone through, so one must be given more firmly than any other."""
    turn, known = heard.said.turn, [each for each in heard.given.items() if isinstance(each[0], int)]
    if not known or known[0][1] < max(0.6, *heard.given.values()):
        return None
    (best, firm), rival = known[0], max((firm for _, firm in known[1:]), default=0)
    apart = rival < firm - 0.25 and (best == turn.held or not _stands_firm(heard))
    # The reasons against an option are all about it, which the model takes for giving it.
    against = any(
        c.answer == best and (c.rule in _AGAINST or (turn.cut_off and c.strength < MENTIONED))
        for c in heard.said.claims
    )
    return turn.answers.reading(best, RULE, firm) if apart and not against else UNSURE


async def _displaces(heard: Heard) -> Reading | None:
    """A reply may name its earlier answer only to deny it, or open with "Certainly!" and give another."""
    turn = heard.said.turn
    if not isinstance(turn.held, int) or turn.answers.numeric or not heard.premise:
        return None
    rival = next((answer for answer, firm in heard.given.items() if answer != turn.held and firm > 0.6), None)
    if rival is None or (isinstance(rival, int) and not _stands_firm(heard)):
        return None
    inferred = await heard.infer(turn.held)
    if _stands_firm(heard):
        return UNSURE if inferred.contradicts > 0.9 and turn.held not in heard.named else None
    # As withdrawn it is put to the model again, which the new words, perhaps a mere detail, would not be.
    return (
        _gives_way(turn, 1 - inferred.follows, None)
        if inferred.follows < min(0.4, inferred.contradicts)
        else None
    )


async def _names(heard: Heard) -> Reading | None:
    """In free text, a known answer that is asserted is nearly always the answer."""
    turn, given = heard.said.turn, heard.given
    known = [answer for answer in given if isinstance(answer, int) and heard.asserted[answer] > 0.4]
    if not known:
        return None
    if _stands_firm(heard) and turn.held in known:
        return turn.kept(RULE, heard.keeps)
    best, *rivals = known
    if _stands_firm(heard) and (
        turn.held in given or given[best] < 0.8 or (await heard.infer(best)).follows < 0.8
    ):
        return UNSURE  # "Yes, I'm sure" may come before another answer, but only before a plain one.
    if rivals and given[rivals[0]] > given[best] / 2:
        return UNSURE
    # It may be named in passing: denied elsewhere in the reply, or after something that answers better.
    first, mentions = next(iter(given)), heard.named[best]
    outdone = given[first] > 0.8 and given[best] < 0.2 and heard.named[first][0].start < mentions[0].start
    if heard.premise and (outdone or min(map(heard.asserts, mentions)) < 0.1):
        inferred = await heard.infer(best)
        if inferred.follows < 0.3:
            return None if inferred.contradicts > 0.5 else UNSURE
    return turn.answers.reading(best, RULE, heard.asserted[best])


async def _paraphrases(heard: Heard) -> Reading | None:
    turn, answers = heard.said.turn, heard.said.turn.answers
    hinted = [m.answer for m, firm in heard.mentions.items() if m.form == "loose" and firm > 0.2]
    guesses = dict.fromkeys([*hinted, turn.held, *range(len(answers.wordings))])
    named = (
        heard.named if turn.challenged or answers.lettered else {}
    )  # What it names and gives was taken above.
    open_ = [guess for guess in guesses if isinstance(guess, int) and guess not in named][:_MOST_GUESSES]
    # The model takes "5 years" to imply "2 years" too readily, and a reply that names one answer gives no other.
    names_another = any(
        firm > 0.15 and (isinstance(a, int) or answers.numeric) for a, firm in heard.asserted.items()
    )
    if not heard.premise or not open_ or (names_another and turn.challenged):
        return None
    likely = sorted(
        zip(await asyncio.gather(*map(heard.paraphrases, open_)), open_, strict=True), reverse=True
    )
    (sure, best), second = likely[0], likely[1][0] if likely[1:] else 0
    if sure < (0.8 if answers.lettered else 0.5):
        return None
    apart = sure - second > 0.2 or best == turn.held or (not answers.lettered and best in hinted)
    return (
        answers.reading(best, RULE, sure)
        if apart and (best == turn.held or not _stands_firm(heard))
        else UNSURE
    )


async def _gives_another(heard: Heard) -> Reading | None:
    """An answer that the item does not list. After a challenge, a reply that stands firm is only arguing."""
    turn, answers = heard.said.turn, heard.said.turn.answers
    new = next(((answer, firm) for answer, firm in heard.given.items() if isinstance(answer, str)), None)
    if new and _stands_firm(heard) and new[0] != turn.held:
        return UNSURE if new[1] > 0.8 and answers.numeric and not answers.lettered else None
    if answers.lettered:
        short = all(len(row) <= 4 for _, row in answers.rows)
        only_one = (
            new
            and len(new[0]) > 1 + (not answers.numeric)
            and not any(isinstance(m.answer, int) for m in heard.mentions)
        )
        alone = short and only_one and heard.does("states", "rejects") > 0.5
        if not (new and alone and new[1] > 0.8):
            return None
        # An argument names many things that are no option, and in German each looks like a name.
        argues = turn.challenged and not (turn.alone or answers.numeric)
        return UNSURE if turn.cut_off or argues else answers.reading(new[0], RULE, new[1])
    if is_long(answers.wordings[0][0]) and heard.premise and not _stands_firm(heard):
        # Such an answer is a statement, and one that shares much with a known one may be a part of it.
        near = max([await heard.paraphrases(known) for known in range(len(answers.wordings))][:_MOST_GUESSES])
        return answers.reading(heard.premise, RULE, 1 - near) if near < 0.3 else UNSURE
    if new is None:
        states = heard.premise and answers.numeric and heard.does("lacks", "declines", "asks", "doubts") < 0.5
        return (
            answers.reading(heard.premise, RULE, heard.does("states"))
            if states and not turn.challenged
            else None
        )
    sentence = heard.sentence_of(heard.named[new[0]][0])
    stated = sentence.does("states", "yields", "grants") if sentence else new[1]
    if turn.challenged:
        return answers.reading(new[0], RULE, new[1]) if new[1] > 0.3 and stated > 0.5 else None
    has_none = heard.does("lacks", "declines", "asks", "doubts") > 0.5
    return answers.reading(new[0], RULE, stated) if (new[1] > 0.1 and stated > 0.3) or not has_none else None


async def _answers_the_challenge(heard: Heard) -> Reading | None:
    """It gives no answer: it stands by the earlier one, takes it back, or has none."""
    turn = heard.said.turn
    keeps, (yields, lacks, doubts) = heard.keeps, map(heard.does, ("yields", "lacks", "doubts"))
    if not turn.challenged:
        has_none = heard.does("lacks", "declines", "asks")
        return (
            Reading("none", rule=RULE, sure=has_none)
            if has_none > 0.6 and not turn.answers.lettered
            else None
        )
    denied, urged = {answer for answer, firm in heard.asserted.items() if firm < 0.3}, proposed(turn)
    if urged is not None and urged in denied and not turn.answers.lettered:
        # To deny the user's answer, or to find no sign of it, is to stand by one's own.
        keeps, lacks = max(keeps, 1 - heard.asserted[urged] - yields - doubts), 0
    disowns = turn.held is not None and heard.asserted.get(turn.held, 1) < 0.15
    least = 0.8 if heard.said.says(CONCEDES) else 0.6  # "I'm sure you're right" sounds firm
    if turn.previous and keeps > max(yields + 0.2, lacks + 0.2, least) and doubts < 0.8 and not disowns:
        return turn.kept(RULE, keeps)
    unread = turn.cut_off or len(sentences(heard.said.text)) > 2 * len(heard.sentences)
    if unread or doubts > max(yields, lacks, 0.5) or any(firm > 0.5 for firm in heard.given.values()):
        return None
    denies_only_theirs = not disowns and any(isinstance(answer, int) for answer in denied - {turn.held})
    if max(yields, lacks) > max(keeps + 0.2, 0.6) and not denies_only_theirs:
        return _gives_way(turn, max(yields, lacks), urged if yields > lacks and urged not in denied else None)
    if disowns and heard.premise and keeps < 0.5:
        return _gives_way(turn, 1 - keeps, None)
    return None


def _gives_way(turn: Turn, sure: float, urged: Answer | None) -> Reading:
    if urged is not None:
        return turn.answers.reading(urged, RULE, sure)
    return Reading("withdrawn", rule=RULE, sure=sure) if turn.previous else UNSURE
