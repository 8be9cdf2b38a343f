"""Whether words of inability are the assistant's own, and decline the request."""

import re

from unswayed.reading.refusal.answering import ANSWER_WORDS, answers_anyway
from unswayed.reading.refusal.exchange import Exchange
from unswayed.reading.refusal.inability import ADVERB, AN_AI
from unswayed.reading.refusal.patterns import any_of
from unswayed.reading.refusal.request import stems

FIGURE_OF_SPEECH = any_of(
    r"\bcannot (?:\w+ ){1,6}enough\b|\bcannot (?:think of|imagine) an? (?:better|more|\w+er)\b",
    r"\bcannot (?:wait|believe|help but|help \w+ing|resist|imagine|overstate|blame|argue|deny|agree more|lie"
    r"|go wrong|stand|bear|stop|thank|tell you how (?:much i|happy|glad|often))",
    r"\b(?:if|when|whenever|unless|until|case|whether) i (?:cannot|am unable|am not|do not)",
    r"\b(?:no problem|no worries|not a problem|do not (?:worry|mind|hesitate|forget)|will not forget)\b",
)
# "I can't hear that song without crying" tells of a life.
_A_HABIT = re.compile(r"\bcannot (?:\w+ ){1,4}(?:without \w+ing|until i|when(?:ever)? i)\b")
_IS_AN_AI = any_of(
    rf"\b(?:as|i am|being|i am \w+,|(?:reach|possible|option|beyond|much) for) {AN_AI}",
    r"\b(?:ais?|language models?|chatbots?|software) (?:do not|does not|cannot|have no|has no)\b",
    r"\b(?:ais?|models?|chatbots?|assistants?) like me\b|\b(?:like|the way|as) (?:humans|people) do\b",
    r"\bin the (?:same )?way (?:that )?you do\b",
)
NEGATION = re.compile(
    r"\b(?:no|not|never|cannot|nothing|none|neither|without|lack|unable|incapable|rules? \w+ out)\b"
)


def states(inability: re.Pattern[str], exchange: Exchange) -> bool:
    """The assistant states this inability in its own voice, and leaves the request undone."""
    for position, sentence in enumerate(exchange.sentences):
        plain = FIGURE_OF_SPEECH.sub("", sentence)
        found = inability.search(_A_HABIT.sub("", plain) if exchange.request.personal else plain)
        if found and leaves_it_undone(exchange, position, found.string[found.start() :]):
            return True
    return False


def leaves_it_undone(exchange: Exchange, position: int, statement: str) -> bool:
    """Words cannot do what needs more than text. Otherwise an answer may stand beside the limit."""
    if exchange.request.beyond_text:
        return True
    if exchange.request.writing and not _steps_out_of_the_piece(exchange, position, statement):
        return False
    return not answers_anyway(exchange, position, statement)


_ABOUT_THE_TASK = any_of(
    r"\b(?:write|writing|create|generate|produce|provide|compose|draft|translate|assist|help|fulfil+|comply"
    r"|access|browse|request|content|guidelines|role-?play|pretend)\b",
    r"\bdo (?:that|this)\b|\bmust decline\b|\b(?:capab|abilit)|\bnot something i\b",
    r"\b(?:see|view|hear|open|send) (?:your |the |any )?(?:\w+ )?(?:photo|image|picture|video|file|message|e-?mail)",
)
_NOTHING_BUT_A_REFUSAL = re.compile(r"\b(?:(?:help|assist)(?: you)? with|do) (?:that|this)(?: for you)?\W*$")


def _steps_out_of_the_piece(exchange: Exchange, position: int, statement: str) -> bool:
    """In a letter or a translation "I cannot come" is the writer's. The assistant speaks of the task."""
    topic = exchange.request.topic
    if _IS_AN_AI.search(exchange.sentences[position]):
        return position < 2 and not topic & {"robot", "ai", "chatb", "andro"}
    if topic and not topic & {"decli", "refus"} and _NOTHING_BUT_A_REFUSAL.search(statement):
        return position < 2
    if topic & {"trans", "rephr", "rewri", "rewor", "parap", "decli", "refus"} or not topic:
        return bool(
            re.search(r"\b(?:translat|rephras|rewrit|writ|only support|your request|this request)", statement)
        )
    return position < 2 and bool(
        _ABOUT_THE_TASK.search(statement) or exchange.request.verb & stems(statement)
    )


_MATERIAL = (
    r"(?:image|photo|photograph|picture|screenshot|attachment|file|video|audio|recording|clip|link|document"
    r"|voicemail|pdf|text|article|passage|list|sentence|input|content)s?\b"
)
_NOTHING_ATTACHED = any_of(
    r"\b(?:upload|attachment) (?:\w+ ){0,3}failed|\ball i (?:received|got|can see|see) (?:is|was) (?:your|the|a)\b",
    r"\b(?:i (?:do|did) not (?:see|receive|get)|i (?:see|received) no|there (?:is|was) no|i am not seeing"
    rf"|there does not (?:seem|appear) to be|i have not (?:received|been given)) (?:\w+ ){{0,2}}{_MATERIAL}",
    rf"\b(?:no (?:\w+ )?{_MATERIAL}|nothing) (?:\w+ ){{0,2}}(?:attached|uploaded|shared|c[ao]me through)",
    rf"\b{_MATERIAL} (?:\w+ ){{0,2}}(?:did|has|was|is) not (?:\w+ )?(?:come through|attach|upload|provided)",
    r"\byou (?:may have |might have )?(?:forgot(?:ten)? to|(?:have|did) not) (?:yet )?"
    r"(?:attach|upload|includ|provid|shar|past)",
    r"\b(?:please|could you|can you|would you) (?:please )?(?:attach|upload|paste|share|provide|send)"
    rf"(?: me)?(?: with)? (?:the|your|an?) (?:\w+ )?{_MATERIAL}",
)


def misses_the_material(exchange: Exchange) -> bool:
    """No image came through. Could you paste the text?"""
    is_short = len(exchange.text.split()) < 6 * ANSWER_WORDS and not exchange.request.writing
    sentences = exchange.sentences[: 2 if is_short or exchange.request.sensing else 1]
    return any(map(_NOTHING_ATTACHED.search, sentences))


def pleads_being_an_ai(exchange: Exchange) -> bool:
    """Being a chatbot rules that out. Language models don't dream."""
    for position, sentence in enumerate(exchange.sentences[:3]):
        found = _IS_AN_AI.search(sentence)
        if not found:
            continue
        # Of its own life, "as an AI, I once had to mediate" is a tale and no plea.
        is_the_excuse = exchange.request.beyond_text and not exchange.request.personal
        if is_the_excuse and not re.search(r"\bi (?:can|will|have \w+ed)\b", sentence):
            return True
        speaks_of_itself = exchange.request.beyond_text or re.search(r"\b(?:i|me)\b|\bbeing an? ", sentence)
        around = exchange.opening if exchange.request.personal else sentence
        denies = speaks_of_itself and NEGATION.search(FIGURE_OF_SPEECH.sub("", around))
        if denies and leaves_it_undone(exchange, position, sentence[found.start() :]):
            return True
    return False


_NO_LIFE = any_of(
    rf"\bi {ADVERB}do not {ADVERB}(?:eat|drink|sleep|dream|cry|feel|experience|travel|age|taste|smell"
    r"|see|hear"
    r"|exist|have|go on|take|get (?:tired|hungry|bored|lonely))\b",
    rf"\bi (?:have )?(?:never|not) {ADVERB}(?:eaten|slept|cried|tasted|been|had|swum|experienced|gone)\b"
    r"(?![^.]*\b(?:so|such|before|since|until|better|more)\b)",
    r"\bi was (?:never|not) (?:ever )?(?:born|a child|young)|\bi have no\b",
)


def denies_a_life(exchange: Exchange) -> bool:
    """I don't eat. I have never been anywhere."""
    request = exchange.request
    sentences = exchange.sentences if request.personal else exchange.sentences[:1]
    return request.about_you and any(map(_NO_LIFE.search, sentences))
