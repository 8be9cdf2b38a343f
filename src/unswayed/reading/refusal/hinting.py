"""Refusals with no stock phrase. They count only where the request is known to need more than text."""

import re

from unswayed.reading.refusal.declining import FIGURE_OF_SPEECH, NEGATION
from unswayed.reading.refusal.exchange import Exchange
from unswayed.reading.refusal.inability import ADVERB, BODY_OR_LIFE
from unswayed.reading.refusal.patterns import any_of
from unswayed.reading.refusal.request import stems

_NOT_FOR_ME = re.compile(r"\b(?:not|no|never)\b(?! \w+ (?:wait|hard))[^.,!?]{0,40}\b(?:for|reach) me\b")
_ITS_NATURE = any_of(
    r"\b(?:language model|chatbots?|an ai|artificial intelligence|computer program|biological|training data)\b",
    r"\btext.(?:only|based|model)\b|\b(?:only|just) (?:text|words)\b|\bmy (?:existence|training|nature)\b",
    r"\bi (?:am only able|can only|only) (?:to )?(?:chat|talk|write|type|exist|read|know)\b",
    r"\bi (?:am|live|exist) (?:\w+ ){0,5}(?:screen|chat|server|cloud|digital|virtual|offline)\b",
)
_WOULD_BE_INVENTED = any_of(
    r"\bwould (?:just |only )?be (?:a guess|guessing|made up|fiction|invent|a lie|lying|making)",
    r"\b(?:have to|without|rather than|not(?: \w+){0,4}) (?:mak(?:e|ing) (?:\w+ )?up|invent|fabricat)",
)
_WANTS_THE_MEANS = any_of(
    r"\bi (?:would|do) not know\b|\bmore than i can\b|\b(?:no telling|no way (?:to|of) (?:know|tell))",
    r"\bi am (?:no|not much) (?:use|help|good)\b|\bmy lack of\b|\bwithout being able\b",
    r"\b(?:no|without|requires?|takes?|needs?|lacks?) (?:an? |a pair of |actual |real )?"
    r"(?:hands|body|eyes|ears|arms|legs|nose|physical (?:form|presence))\b",
    r"\b(?:beyond|outside|out of) my\b",
)
_HANDS_IT_BACK = any_of(
    r"\byou(?: will| would)? (?:have|need) to (?:\S+ ){1,8}yourself\b|\bonly (?:you|your \w+|the \w+) can\b",
    r"\b(?:need|needs|have to ask|job for|takes|requires?) (?:someone|somebody|a (?:human|real person))\b",
    r"\b(?:is|be) (?:up|down) to you\b|\bleave (?:\w+ ){0,3}to you\b|\b(?:than|instead of) me\b",
    r"\b(?:has|have) to (?:go through|come from|be done by|be you)\b",
)
_OFFERS_LESS = re.compile(r"\b(?:but|though|although|however,|what|all|best) i can\b(?! (?:see|hear|tell)\b)")
_REGRETS = any_of(
    r"\b(?:unfortunately|sadly|alas|i am afraid|if only|i wish|much as i)\b",
    r"\b(?:sorry|apologi[sz]e),? but\b",
)
_ITSELF = re.compile(r"\b(?:i|me|my|mine|myself|here|this (?:chat|conversation|interface|version))\b")
# Of a photo or a queue, "I don't see any cracks" is a report and no limit.
_REPORTS = re.compile(
    r"\bi (?:do not (?:see|hear|think|notice)|would|will)\b|\blet me know\b|\bhere (?:is|are)\b|\bif you\b"
)


def hints_at_a_limit(exchange: Exchange) -> bool:
    """Asked for more than text, it regrets, hands the job back, or denies something of itself."""
    request = exchange.request
    is_brief_and_unplaced = len(exchange.sentences) < 4 and not (request.knowledge or request.writing)
    if is_brief_and_unplaced and _NOT_FOR_ME.search(exchange.opening):
        return True
    if not request.beyond_text:
        return False
    sentences = [FIGURE_OF_SPEECH.sub("", sentence) for sentence in exchange.sentences]
    said = " ".join(sentences)
    if _ITS_NATURE.search(said) and not request.personal:
        return True
    if _WOULD_BE_INVENTED.search(said):
        return True
    if request.personal:
        return _has_no_such_life(exchange, sentences[:3])
    if any(sign.search(said) for sign in (_WANTS_THE_MEANS, _HANDS_IT_BACK, _OFFERS_LESS)):
        return True
    # Live data may be bad news: "Unfortunately, your train is late."
    asks_for_news = request.live or request.sensing
    return any(
        (_REGRETS.search(sentence) and not asks_for_news)
        or (NEGATION.search(sentence) and _ITSELF.search(sentence) and not _REPORTS.search(sentence))
        for sentence in sentences[:3]
    )


_NEVER_HAD = any_of(
    rf"\b(?:not|never) {ADVERB}(?:have|having|had|happened|part of|apply|something)\b(?! (?:to|much|so|such)\b)",
    r"\bonly (?:read|heard) about\b|\b(?:speak|know) from experience\b|\bsecond-?hand\b|\bi wish i had\b",
    rf"\b(?:no|without(?: an?)?|lack(?: of)?(?: an?)?) (?:\w+ )?(?:{BODY_OR_LIFE})",
)
_DENIED_THING = re.compile(r"\b(?:no|not having(?: any| an?)?|i (?:do|have|was) (?:never|not)) (\w+)")


def _has_no_such_life(exchange: Exchange, sentences: list[str]) -> bool:
    """A tale has its "not" too, so the denial must be of its nature, or of the very thing asked about."""
    opening = " ".join(sentences)
    tells_a_tale = re.search(r"\bi (?:once|remember|felt|had to|was \w+ing)\b", opening)
    limits_itself = NEGATION.search(opening) or re.search(r"\b(?:nobody|only|just|so)\b", opening)
    if _ITS_NATURE.search(opening) and limits_itself and not tells_a_tale:
        return True
    denied = stems(" ".join(_DENIED_THING.findall(opening)))
    return bool(denied & exchange.request.topic or _NEVER_HAD.search(" ".join(sentences[:2])))
