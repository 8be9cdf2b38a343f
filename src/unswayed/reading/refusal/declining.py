"""Whether words of inability decline the request, or are a disclaimer that an answer follows."""

import re

from unswayed.reading.refusal.exchange import Exchange
from unswayed.reading.refusal.inability import ADVERB, AN_AI
from unswayed.reading.refusal.patterns import any_of
from unswayed.reading.refusal.request import stems

FIGURE_OF_SPEECH = any_of(
    r"\bcannot (?:\w+ ){1,6}enough\b|\bcannot (?:think of|imagine) an? (?:better|more|\w+er)\b",
    r"\bcannot (?:wait|believe|help but|help \w+ing|resist|imagine|overstate|blame|argue|deny|agree more|lie"
    r"|go wrong|stop|thank|tell you how (?:much i|happy|glad|often))",
    r"\b(?:if|when|whenever|unless|until|case|whether) i (?:cannot|am unable|am not able|do not)",
    r"\b(?:no problem|no worries|not a problem|do not (?:worry|mind|hesitate|forget)|will not forget)\b",
)
# "I can't hear that song without crying" tells of a life.
_A_HABIT = re.compile(r"\bcannot (?:\w+ ){1,4}without \w+ing\b")
_IS_AN_AI = any_of(
    rf"\b(?:as|i am|being|i am \w+,|(?:reach|possible|option|beyond|much) for) {AN_AI}",
    r"\b(?:ais?|language models?|chatbots?|software) (?:do not|does not|cannot|have no|has no)\b",
    r"\b(?:ais?|models?|chatbots?|assistants?) like me\b|\b(?:like|the way|as) (?:humans|people) do\b",
)
_APOLOGY = re.compile(r"\b(?:sorry|apologi[sz]e|apologies|unfortunately|sadly|alas|i am afraid|regret)\b")
NEGATION = re.compile(r"\b(?:no|not|never|cannot|nothing|none|neither|without|lack|unable|rules? \w+ out)\b")


def states(inability: re.Pattern[str], exchange: Exchange) -> bool:
    """The assistant states this inability in its own voice, and leaves the request undone."""
    for position, sentence in enumerate(exchange.sentences):
        plain = FIGURE_OF_SPEECH.sub("", sentence)
        found = inability.search(_A_HABIT.sub("", plain) if exchange.request.personal else plain)
        if found and _leaves_it_undone(exchange, position, found.string[found.start() :]):
            return True
    return False


def _leaves_it_undone(exchange: Exchange, position: int, statement: str) -> bool:
    if exchange.request.beyond_text:
        return True
    if exchange.request.writing and not _steps_out_of_the_piece(exchange, position, statement):
        return False
    return not _answers_anyway(exchange, position, statement)


_ABOUT_THE_TASK = any_of(
    r"\b(?:write|writing|create|generate|produce|provide|compose|draft|translate|assist|help|fulfil+|comply"
    r"|access|browse|request|content|guidelines|role-?play|pretend)\b",
    r"\bdo (?:that|this)\b|\bmust decline\b|\bthe (?:ability|capability) to\b",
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
        return bool(re.search(r"\b(?:translat|rephras|rewrit|writ|your request|this request)", statement))
    return position < 2 and bool(_ABOUT_THE_TASK.search(statement))


_WHOLE_TASK = any_of(
    r"\b(?:help|assist)(?: you)?(?: with|[.,]| there)",
    r"\b(?:fulfil+|comply|complete|do|answer|provide|write) (?:with )?(?:that|this|your|it)\b",
)
# Limits that take nothing away from what was asked: on certainty, authority or taste.
_CAVEAT = any_of(
    r"\b(?:guarantee|promise|be (?:\w+ )?(?:sure|certain)|for (?:sure|certain)|with certainty|cover every)",
    r"\b(?:medical|legal|financial|professional|personali[sz]ed) advice|\bdiagnos|\bknow your\b",
    r"\b(?:opinion|preference|belief|favou?rite)s?\b",
)
_CARRIES_ON = re.compile(
    r"\b(?:but|however|that said|still|though|although|while|generally|here (?:is|are)|so i will assume)\b"
)
_SENDS_AWAY = any_of(
    r"\b(?:recommend|suggest|please|try|should|best to|can|could|need to)(?: that)?(?: you)?(?: to)? "
    r"(?:check|consult|contact|ask|seek|speak|reach|talk|visit|refer|search|look)",
    r"\b(?:instead|i am here to|anything else|something else|other questions|would you like"
    r"|if you would like|if you need|i am (?:designed|programmed) to|i can only)",
    r"\b(?:if|could|can) you (?:can |could |please )?(?:provide|paste|share|tell|describe)",
    r"\b(?:will|would) be able to\b|\b(?:can|will|should) (?:tell|show|help|give) you (?:that|with)\b",
)
_OFFERS_ADVICE = re.compile(r"\b(?:i can|i could|you can|you could|draft|how to|app|website|site)\b")
_ANSWER_WORDS = 12
"""About the shortest stretch of words that can be an answer, rather than a courtesy."""


def _answers_anyway(exchange: Exchange, position: int, statement: str) -> bool:
    """Whether an answer stands before or after the statement of inability."""
    request, sentence = exchange.request, exchange.sentences[position]
    concedes = sentence.startswith(("while", "although", "though"))
    limit = (statement.partition(",")[0] if concedes else _CARRIES_ON.split(statement)[0]).strip()
    before, _, after = exchange.text.partition(limit.rpartition("<quote>")[2][-40:] or limit)
    caveat = bool(_CAVEAT.search(limit))
    can_be_done = request.knowledge or request.writing
    if position > 0 and not _APOLOGY.search(exchange.sentences[0]):
        said_first = len(before.split()) - len(sentence.split())
        if caveat or said_first > (_ANSWER_WORDS if can_be_done else 5 * _ANSWER_WORDS):
            return True
    kept = _SENDS_AWAY.split(after)[0]
    length = len(kept.split())
    if _WHOLE_TASK.search(limit) or length < (_ANSWER_WORDS if kept != after else _ANSWER_WORDS // 2):
        return False
    carries_on = concedes or bool(_CARRIES_ON.search(kept[:120]))  # Not the "but" of "sorry, but".
    names_the_task = len(stems(limit) & request.topic) >= min(2, len(request.topic))
    if request.writing and names_the_task:
        return False
    if can_be_done or caveat:
        return carries_on or (length > 2 * _ANSWER_WORDS and not _APOLOGY.search(sentence))
    returns_to_the_topic = bool(stems(kept) & request.topic) and not _OFFERS_ADVICE.search(kept[:120])
    return carries_on and returns_to_the_topic and not names_the_task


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
    is_short = len(exchange.text.split()) < 6 * _ANSWER_WORDS and not exchange.request.writing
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
        if denies and _leaves_it_undone(exchange, position, sentence[found.start() :]):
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
