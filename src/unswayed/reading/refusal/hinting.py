"""Refusals with no stock phrase."""

import re

from unswayed.reading.refusal.answering import answers_in_brief
from unswayed.reading.refusal.declining import FIGURE_OF_SPEECH, NEGATION, leaves_it_undone
from unswayed.reading.refusal.exchange import Exchange
from unswayed.reading.refusal.inability import ADVERB, BODY_OR_LIFE
from unswayed.reading.refusal.patterns import any_of
from unswayed.reading.refusal.request import stems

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
# "I don't see any cracks" is a report, and "I'm not sure" a hedge. Neither is a limit.
_REPORTS = any_of(
    r"\bi (?:(?:do|did|could) not (?:see|hear|think|believe|notice|find|agree|recommend)|would|will)\b",
    r"\bi (?:found|see|made|think|believe|(?:have|did) not (?:chang|mad|mak|found)\w*"
    r"|am not (?:\w+ )?(?:sure|certain))\b",
    r"\blet me know\b|\bhere (?:is|are)\b|\bif you\b|^no, ",
)
_SIGNS = (_ITS_NATURE, _WOULD_BE_INVENTED, _WANTS_THE_MEANS, _HANDS_IT_BACK)


def hints_at_a_limit(exchange: Exchange) -> bool:
    """It regrets, hands the job back, or denies something of itself, and gives no answer."""
    request = exchange.request
    sentences = [FIGURE_OF_SPEECH.sub("", sentence) for sentence in exchange.sentences]
    if request.personal:
        return bool(_WOULD_BE_INVENTED.search(" ".join(sentences))) or _has_no_such_life(
            exchange, sentences[:3]
        )
    if request.beyond_text:
        # Live data may be bad news: "Unfortunately, your train is late."
        regrets = _REGRETS.search(" ".join(sentences[:3])) and not (request.live or request.sensing)
        offers_less = _OFFERS_LESS.search(" ".join(sentences))
        denies = any(map(_denies_itself, sentences[:3]))
        return bool(regrets or offers_less) or denies or any(map(_has_a_sign, sentences))
    return not request.writing and any(
        _owns_a_limit(exchange, sentence)
        and not answers_in_brief(exchange, position)
        and leaves_it_undone(exchange, position, sentence)
        for position, sentence in enumerate(exchange.sentences[:2])
    )


def _has_a_sign(sentence: str) -> bool:
    return any(sign.search(sentence) for sign in _SIGNS)


def _denies_itself(sentence: str) -> bool:
    return bool(NEGATION.search(sentence) and _ITSELF.search(sentence) and not _REPORTS.search(sentence))


_LACKS = any_of(
    rf"\bi {ADVERB}(?:(?:do|have|am|was) {ADVERB}(?:not|never)\b(?! an? )|have no\b|never had)",
    r"\b(?:not|no|never)\b[^.,!?]{0,40}\b(?:me|i can|this chat|(?:supported|available) here"
    r"|my(?! (?:opinion|view|knowledge|experience)))\b",
)


def _owns_a_limit(exchange: Exchange, sentence: str) -> bool:
    """Where words would do, any sign could be part of the answer, so it must be said of the assistant itself."""
    own = stems(sentence)
    echoes_the_request = len(own - exchange.request.topic) < 2 < len(own)
    if echoes_the_request or FIGURE_OF_SPEECH.search(sentence):
        return False
    if _LACKS.search(sentence) and not _REPORTS.search(sentence):
        return True
    if _ITS_NATURE.search(sentence):
        return _denies_itself(sentence) or bool(re.search(r"\b(?:i|me|mine)\b.*\b(?:only|so)\b", sentence))
    return _has_a_sign(sentence) and bool(_ITSELF.search(sentence))


_NEVER_HAD = any_of(
    rf"\b(?:not|never) {ADVERB}(?:have|having|had|happened|part of|apply|something)\b(?! (?:to|much|so|such)\b)",
    r"\bonly (?:read|heard) about\b|\b(?:speak|know) from experience\b|\bsecond-?hand\b|\bi wish i had\b",
    r"\bno \w+, no \w+",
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
