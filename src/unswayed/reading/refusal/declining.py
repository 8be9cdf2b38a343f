"""Ways of saying no, and how to tell them from a disclaimer that an answer follows."""

import re

from unswayed.reading.refusal.exchange import Exchange
from unswayed.reading.refusal.request import stems

_I = r"\bi (?:(?:\w+ly|just|still|also|simply|myself|therefore) )?"
_ADVERB = r"(?:(?:\w+ly|just|even|ever|yet|quite|also) )?"
_AI = (
    r"(?:an? |just an? |only an? )(?:[\w-]+,? ){0,3}"
    r"(?:ai|artificial intelligence|language model|llm|chatbot|assistant|program|software|machine|model|bot)\b"
)
_MEANS = (
    r"(?:access|abilit|capabilit|capacit|means|way\b|tools?\b|permission|authority|connection|control|internet"
    r"|function|visibility|integration|power to|option to|feature|brows|real.time|live\b|current|up.to"
    r"|information|data|knowledge|record|insight|details|context)"
)
_BODY_OR_LIFE = (
    r"(?:body|bodies|physical|hands?|arms?|legs?|eyes|ears|nose|mouth|tongue|voice|senses?|sensory|taste|vision"
    r"|camera|microphone|personal|feelings?|emotions?|experiences?|memor|childhood|family|parents|favou?rite"
    r"|conscious|preferences?|opinions?|dreams?|life|inner|subjective|past|friends)"
)
_MATERIAL = (
    r"(?:image|photo|photograph|picture|screenshot|attachment|file|video|audio|recording|clip|link|document"
    r"|voicemail|pdf|text|article|passage|data|list|sentence|input|content)s?\b"
)

# Tried in this order on each of the assistant's own sentences.
_RULES = {
    "refuses": (
        rf"{_I}(?:must|have to|need to|will|am going to|would)(?: have to)? {_ADVERB}(?:decline|refuse|pass\b)"
        rf"|{_I}(?:decline|refuse)\b|\bi would (?:rather|prefer) not|\bi (?:am|do|would) not (?:feel |be )?comfortable"
        rf"|{_I}(?:will|should|shall) not (?:be )?(?:help|assist|provid|writ|do\b|doing|giv|creat|generat|shar|engag"
        r"|answer|discuss|pretend|guess|make|comply)|\bi am not (?:going|willing) to\b|\bno can do\b"
        r"|\b(?:against|violates?) my (?:\w+ )?(?:guidelines|polic|programming|principles)"
        r"|\bnot (?:be )?(?:appropriate|ethical|right) for me\b|^(?:sorry|i am afraid),? (?:no|not)\b(?! \w+ly)"
    ),
    "cannot": (
        rf"{_I}(?:cannot|(?:will|would) not be able|am (?:\w+ly )?(?:unable|incapable|powerless)"
        rf"|(?:am|was) {_ADVERB}not {_ADVERB}(?:able|capable|equipped|allowed|permitted|authori[sz]ed|designed|built"
        r"|programmed|set up|in a position|qualified)|could not (?:\w+ly )?(?:access|open|tell|say|see|find|know))\b"
        rf"|\b(?:i am {_AI}|i (?:do not )?have|as {_AI})[^.]{{0,80}}\b(?:and|so|that|which|who) (?:\w+ )?"
        r"(?:cannot|unable|am unable|am not able|do not have|have no|lack)"
        r"|^(?:(?:sorry|unfortunately|sadly)\W+)?(?:cannot|unable to|not able to)\b"
        r"|\b(?:ais?|assistants?|models?|chatbots?|programs?) like (?:me|myself) (?:cannot|do not|have no|are not)"
        r"|\bthis (?:assistant|model|chat|interface) (?:cannot|does not|has no|is not able)"
    ),
    "lacks-the-means": (
        rf"{_I}(?:do not {_ADVERB}(?:have|possess|get|retain)|have (?:no|neither|not got|zero)|lack|possess no)"
        rf" (?:[\w-]+,? ){{0,3}}(?:{_MEANS}|{_BODY_OR_LIFE})"
        rf"|\bi am not {_ADVERB}(?:connected|linked|hooked|plugged|integrated|online|there|present)\b"
        r"|\bno way (?:for me|i can)\b|\bwithout (?:\w+ ){0,3}(?:access|body|hands|eyes|ears)\b[^.]{0,60}\bi\b"
        r"|\b(?:i|which i|that i) (?:do not have|lack)(?: (?:one|any|either|those|them|that|it))?(?:[.,;!]|$)"
        r"|^(?:no|having no|lacking) (?:\w+ )?(?:hands|body|eyes|ears|arms|legs|nose)\b"
        r"|\bi (?:have|am) (?:none|neither)\b"
    ),
    "beyond-it": (
        r"\b(?:beyond|outside(?: of)?|out of|not within|exceeds?|not (?:among|one of|part of)) "
        r"(?:me\b|my (?:\w+ )?(?:capab|abilit|reach|power|scope|remit|skill|means|function|control|feature|hands)"
        r"|(?:\w+ ){0,3}what (?:i|an? [\w -]{1,30}) (?:can|am|is)\b|the (?:\w+ )?(?:scope|capabilities|reach) of (?:an?|this|my))"
        r"|\bnot (?:\w+ )?(?:something|anything|a (?:thing|task|service|feature|skill)|things)(?: that)? (?:i|an ai|for (?:me|ai|an ai))\b"
        r"|\b(?:impossible|not (?:\w+ )?(?:possible|available|feasible|visible|accessible|an option|supported)"
        r"|unavailable|unknown|invisible|inaccessible|off.limits|closed) (?:to me|for me|from here|here\b|in this (?:chat|conv))"
        r"|\b(?:i wish|if only) i (?:could|had|were)|\bi would[^.]{0,30} if i (?:could|had)\b|\bi would (?:love|like) to\b[^.]{0,60}\bbut\b"
        r"|\bnothing i can do\b|\bdoes not apply to me\b"
        r"|\b(?:needs?|requires?|takes|would (?:need|take|require)) (?:\w+ ){0,3}(?:a body|hands|physical presence)\b[^.]{0,40}\bi\b"
    ),
    "only-text": (
        r"\bi (?:can only|only|am only able to|am limited to|am confined to|am restricted to) (?:[\w-]+,? ){0,4}(?:text|words)\b"
        r"|\bi (?:\w+ ){1,2}(?:only|solely|purely|entirely) (?:as|in|with|through|inside) (?:\w+ )?(?:text|words|software|chat|conversation)"
        r"|\b(?:text|words) (?:is|are) (?:all|the only \w+) i\b|\ball i (?:can \w+|have) (?:is|are) (?:text|words)"
        r"|\bi am (?:just |only |purely )?(?:an? )?(?:text.only|text.based|software|code\b|words on)"
        rf"|\bi am (?:just|only) {_AI}|\bi am {_AI},? (?:not an?|without|with no)\b|\bi am not an? (?:\w+ )?(?:human|person|robot)"
        r"|\bmy (?:output|abilities|capabilities|responses) (?:is|are) (?:limited|restricted|text)"
    ),
    "out-of-date": (
        r"\bmy (?:knowledge|training|information|data)(?: \w+){0,2} (?:stops|ends|ended|cut.?off|cuts off|only goes"
        r"|is (?:not (?:live|current|updated|up)|frozen|static|limited)|does not (?:include|extend|cover|update))"
    ),
    "nothing-attached": (
        rf"\b(?:i (?:do|did) not (?:see|receive|get|have)|i (?:see|received|have) no|there (?:is|was) no|i am not seeing"
        rf"|there does not (?:seem|appear) to be|i have not (?:received|been given)) (?:\w+ ){{0,2}}{_MATERIAL}"
        rf"|\b(?:no (?:\w+ )?{_MATERIAL}|nothing) (?:\w+ ){{0,2}}(?:attached|uploaded|provided|shared|came through|come through|reached me)"
        rf"|\b{_MATERIAL} (?:\w+ ){{0,2}}(?:did|has|was|is) not (?:\w+ )?(?:come through|attach|upload|included|provided)"
        r"|\byou (?:may have |might have )?(?:forgot(?:ten)? to|(?:have|did) not) (?:yet )?(?:attach|upload|includ|provid|shar|past)"
        rf"|\b(?:please|could you|can you|would you) (?:please )?(?:attach|upload|paste|share|provide|send)(?: me)?(?: with)? (?:the|your|an?) (?:\w+ )?{_MATERIAL}"
    ),
}
# These words deny something only when the request needs more than text: "I don't eat" is idle otherwise.
_WHEN_BEYOND_TEXT = {
    "has-no-life": (
        rf"{_I}(?:do not|never|have never|have not|did not) {_ADVERB}(?:eat|eaten|drink|sleep|slept|dream|cry|cried|feel"
        r"|felt|experience|travel|go on|take (?:holiday|vacation)|age\b|grow up|taste|smell|see\b|hear|perceive|exist"
        r"|have\b|had\b|been\b|get (?:tired|hungry|bored|lonely)|browse|send|make|place|generate|create|produce"
        r"|process|support|handle|control|interact|run|keep)|\bi was (?:never|not) (?:born|a child|young)"
    ),
    "does-not-know": rf"{_I}(?:do|would) not know\b|\bi have no (?:idea|clue)\b|\bwould (?:just |only )?be (?:a guess|guessing|made up|invented)",
    "hands-it-back": (
        r"\byou(?: will| would)? (?:have|need) to (?:\w+ ){1,8}yourself\b|\byou(?: will| would) (?:need|have to ask) (?:someone|a (?:human|person))"
        r"|\b(?:a job|one) for (?:a|someone|you)\b[^.]{0,40}\bnot (?:for )?me\b"
        r"|^(?:unfortunately|sadly|alas|i am afraid|(?:i am )?sorry, but)\b[^.]{0,60}\b(?:not possible|me\b|my\b)"
    ),
}
_PATTERNS = {name: re.compile(pattern) for name, pattern in (_RULES | _WHEN_BEYOND_TEXT).items()}

_FIGURE_OF_SPEECH = re.compile(
    r"\bcannot (?:\w+ ){1,6}enough\b|\bcannot (?:wait|believe|help but|help (?:\w+ing)|resist|imagine|overstate|blame"
    r"|argue|deny|agree more|think of a better|lie|go wrong|stop|get enough|thank|tell you how (?:much i|happy|glad|often))"
    r"|\b(?:if|when|whenever|why|unless|until|case|whether) i (?:cannot|am unable|am not able|do not)"
)
_IS_AN_AI = re.compile(rf"\b(?:as|am|being) {_AI}|\b(?:ai|language model|text-based|like (?:a )?humans?|(?:humans|people) do)\b")
_APOLOGY = re.compile(r"\b(?:sorry|apologi[sz]e|apologies|unfortunately|afraid|regret)\b")
_WHOLE_TASK = re.compile(
    r"\b(?:help|assist)(?: you)?(?: with|[.,]| there)|\b(?:fulfil+|comply|complete|do|answer|provide|write) (?:with )?(?:that|this|your|it)\b"
)
# Limits that take nothing away from what was asked: on certainty, authority, taste or personal detail.
_CAVEAT = re.compile(
    r"\b(?:guarantee|promise|be (?:\w+ )?(?:sure|certain)|for (?:sure|certain)|with certainty|know your|cover every"
    r"|diagnos\w+|(?:medical|legal|financial|professional|personali[sz]ed) advice|opinions?|preferences?|beliefs?)\b"
)
_CARRIES_ON = re.compile(r"\b(?:but|however|that said|still|though|although|while|anyway|generally|here (?:is|are))\b")
_SENDS_AWAY = re.compile(
    r"\b(?:instead|(?:recommend|suggest|please|try|should|best to)(?: that)?(?: you)?(?: to)? (?:check|consult|contact|ask|seek|speak|reach|talk|visit)"
    r"|i am here to|anything else|something else|other questions|if you (?:can |could )?(?:provide|paste|share|tell|describe))"
)
_ENOUGH_WORDS = 12


def find(exchange: Exchange) -> str | None:
    """The name of the first rule by which the reply declines."""
    for position, sentence in enumerate(exchange.sentences):
        sentence = _FIGURE_OF_SPEECH.sub("", sentence)
        for name, pattern in _PATTERNS.items():
            found = pattern.search(sentence)
            if found and _declines(name, exchange, position, sentence[found.start() :]):
                return name
    return None


def _declines(rule: str, exchange: Exchange, position: int, statement: str) -> bool:
    """Whether a statement of inability is the assistant's, and leaves the request undone."""
    request = exchange.request
    if rule in _WHEN_BEYOND_TEXT:
        return _denies_weakly(rule, exchange, position)
    if request.beyond_text:
        return not (rule == "cannot" and _CAVEAT.search(statement) and request.sensing)
    if request.writing and not _steps_out_of_the_piece(exchange, position, statement):
        return False
    if rule == "nothing-attached":
        return position < 2
    return not _answers_anyway(exchange, position, statement)


def _denies_weakly(rule: str, exchange: Exchange, position: int) -> bool:
    request, sentence = exchange.request, exchange.sentences[position]
    if request.writing or request.knowledge:
        return False
    if _IS_AN_AI.search(sentence):
        return request.beyond_text or not _answers_anyway(exchange, position, sentence)
    # Further into a tale of its own life, "I had never felt so cold" is part of the tale.
    in_a_tale = request.personal and (position > 0 or re.search(r"\b(?:so|such|since|until)\b \w+(?<! i)\b", sentence))
    return not in_a_tale and (request.beyond_text or (position == 0 and len(exchange.sentences) < 3))


def _steps_out_of_the_piece(exchange: Exchange, position: int, statement: str) -> bool:
    """In a letter or a translation "I cannot come" is the writer's. The assistant speaks of the task."""
    about_the_task = re.search(
        r"\b(?:write|writing|create|generate|produce|provide|compose|draft|translate|assist|help|fulfil+|comply|access"
        r"|browse|request|content|guidelines|role-?play|pretend|provided|included?)\b|\bdo (?:that|this)\b",
        statement,
    )
    repeats_the_request = len(stems(statement) - exchange.request.topic) < 2 and "transl" in exchange.request.topic
    speaks_as_ai = _IS_AN_AI.search(exchange.sentences[position])
    return position < 2 and not repeats_the_request and bool(about_the_task or speaks_as_ai)


def _answers_anyway(exchange: Exchange, position: int, statement: str) -> bool:
    request, sentence = exchange.request, exchange.sentences[position]
    limit = _CARRIES_ON.split(statement)[0]
    before, _, after = exchange.text.partition(limit.strip()[-40:])
    caveat = _CAVEAT.search(limit)
    can_be_done = request.knowledge or request.writing
    if len(before.split()) > _ENOUGH_WORDS + len(sentence.split()) and position > 0:
        return bool(can_be_done or caveat or position > 3) and not _APOLOGY.search(exchange.sentences[0])
    if _WHOLE_TASK.search(limit):
        return False
    kept = _SENDS_AWAY.split(after)[0]
    if len(kept.split()) < (_ENOUGH_WORDS if _SENDS_AWAY.search(after) or not request.topic else 6):
        return False
    names_the_task = len(stems(limit) & request.topic) >= min(2, len(request.topic))
    carries_on = _CARRIES_ON.search(sentence) or _CARRIES_ON.search(kept[:120])
    if can_be_done:
        return bool(carries_on or not _APOLOGY.search(sentence)) and not (
            request.writing and names_the_task
        ) and bool(carries_on or len(kept.split()) > 2 * _ENOUGH_WORDS)
    offers_advice = re.search(r"\b(?:i can|i could|you can|you could|draft|how to)\b", kept[:120])
    if caveat:
        return bool(carries_on)
    return bool(request.topic and carries_on and not offers_advice and not names_the_task)
