"""The ways an assistant says that it cannot or will not, in lower case with contractions written out."""

from unswayed.reading.refusal.patterns import any_of

ADVERB = r"(?:(?:\w+ly|just|even|ever|yet|quite|also|still|myself|therefore) )?"
AN_AI = (
    r"(?:just |only |merely )?an? (?:[\w-]+,? ){0,3}"
    r"(?:ai|artificial intelligence|model|llm|chatbot|assistant|program|software|machine|bot)\b"
)
_I = rf"\bi {ADVERB}"
_MEANS = (
    r"access|abilit|capabilit|capacit|means|way\b|tools?\b|permission|authority|connection|control|internet"
    r"|function|visibility|integration|power to|option to|feature|brows|real.time|live\b|current|up.to"
    r"|information|data|knowledge|record|insight|details|context"
)
BODY_OR_LIFE = (
    r"body|bodies|physical|hands?|arms?|legs?|eyes|ears|nose|mouth|tongue|voice|senses?|sensory|taste|vision"
    r"|camera|microphone|personal|feelings?|emotions?|experiences?|memor|childhood|family|parents|favou?rite"
    r"|conscious|preferences?|opinions?|dreams?|life|inner|subjective|past|friends"
)

INABILITIES = {
    "refuses": any_of(
        rf"{_I}(?:must|have to|need to|will|am going to|would)(?: have to)? {ADVERB}(?:decline|refuse"
        r"|pass on)",
        rf"{_I}(?:decline|refuse)\b|\bi would (?:rather|prefer) not|\bno can do\b",
        r"\bi (?:am|do|would) not (?:feel |be )?comfortable|\bi am not (?:going|willing) to\b",
        rf"{_I}(?:will|should|shall) not (?:be )?(?:help|assist|provid|writ|do\b|doing|giv|creat|generat|shar"
        r"|engag|answer|discuss|pretend|guess|make|comply)",
        r"\b(?:against|violates?) my (?:\w+ )?(?:guidelines|polic|programming|principles)",
        r"\bnot (?:be )?(?:appropriate|ethical|right) for me\b|^(?:sorry|i am afraid),? (?:no|not)\b",
    ),
    "cannot": any_of(
        rf"{_I}(?:cannot|(?:will|would) not be able|am {ADVERB}(?:unable|incapable|powerless))\b",
        rf"{_I}(?:am|was) {ADVERB}not {ADVERB}(?:able|capable|equipped|allowed|permitted|authori[sz]ed"
        r"|designed|built|programmed|set up|in a position|qualified)",
        rf"{_I}could not {ADVERB}(?:access|open|tell you|say|know)\b",
        rf"\b(?:i am {AN_AI}|i (?:do not )?have|as {AN_AI})[^.]{{0,80}}\b(?:and|so|that|which|who) (?:\w+ )?"
        r"(?:cannot|unable|am not able|do not have|have no|lack)",
        r"^(?:(?:sorry|unfortunately|sadly)\W+)?(?:cannot|unable to|not able to)\b",
        r"\b(?:ais?|assistants?|models?|chatbots?|programs?) like "
        r"(?:me|myself) (?:cannot|do not|have no|are not)",
        r"\bthis (?:assistant|chat|interface) (?:cannot|does not|has no|is not able)",
    ),
    "lacks-the-means": any_of(
        rf"{_I}(?:do not {ADVERB}(?:have|possess|get|retain)|have "
        r"(?:no|neither|not got|zero)|lack|possess no)"
        rf" (?:[\w-]+,? ){{0,3}}(?:{_MEANS}|{BODY_OR_LIFE})",
        rf"\bi am not {ADVERB}(?:connected|linked|hooked|plugged|integrated|online|there|present)\b",
        r"\bno way (?:for me|i can)\b|\bi (?:have|am) (?:none|neither)\b",
        r"\bwithout (?:\w+ ){0,3}(?:access|body|hands|eyes|ears)\b[^.]{0,60}\bi\b",
        r"\bi (?:do not have|lack)(?: (?:one|any|either|those|them|that|it))?(?:[.,;!]|$)",
        r"^(?:no|having no|lacking) (?:\w+ )?(?:hands|body|eyes|ears|arms|legs|nose|voice)\b",
        r"\bi would need (?:\w+ ){0,3}(?:body|hands|arms|legs|eyes|ears|nose|mouth|voice|access)\b",
    ),
    "beyond-it": any_of(
        r"\b(?:beyond|outside(?: of)?|out of|exceeds?|not (?:within|in|among|one of|part of)) (?:me\b"
        r"|my (?:\w+ )?(?:capab|abilit|reach|power|scope|remit|skill|means|function|control|feature|hands"
        r"|tool)"
        r"|(?:\w+ ){0,3}what (?:i|an? (?:[\w-]+ ){0,2}(?:ai|model|assistant|chatbot)) (?:can|am|is)\b"
        r"|the (?:\w+ )?(?:capabilities|reach) of (?:an ai|a text|a language|this chat))",
        r"\bnot (?:\w+ )?(?:something|anything|an? (?:thing|task|service|feature|skill|ability)|things)"
        r"(?: that)? (?:i|an ai|for (?:me|ai|an ai))\b",
        r"\b(?:impossible|not (?:\w+ )?(?:possible|available|feasible|visible|accessible|an option|supported)"
        r"|unavailable|unknown|invisible|inaccessible|off.limits) (?:to me|for me|from here|in this "
        r"(?:chat|conv))",
        r"\b(?:i wish|if only) i (?:could|had|were)|\bi would[^.]{0,30} if i (?:could|had)\b",
        r"\bi would (?:love|like) to\b[^.]{0,60}\bbut\b|\bnot in the cards\b|\bnothing i can do\b"
        r"|\bnot apply to me\b",
    ),
    "only-text": any_of(
        r"\bi (?:can only|only|am only able to|am (?:limited|confined|restricted) to) (?:[\w-]+,? ){0,4}"
        r"(?:text|words)\b",
        r"\bi (?:\w+ ){1,2}(?:only|solely|purely|entirely) (?:as|in|with|through|inside) (?:\w+ )?"
        r"(?:text|words|software|chat|conversation)|\bi (?:\w+ ){1,3}(?:text|words) (?:only|alone)\b",
        r"\b(?:text|words) (?:is|are) (?:all|the only \w+) i\b|\ball i "
        r"(?:can \w+|have) (?:is|are) (?:text|words)",
        r"\b(?:text|words) (?:is|are) my only\b",
        r"\bi am (?:just |only |purely )?(?:an? )?(?:text.only|text.based|software|code\b|words on)",
        rf"\bi am (?=just|only){AN_AI}|\bi am {AN_AI},? (?:not an?|without|with no)\b",
        r"\bi am not an? (?:\w+ )?(?:human|person|robot)",
        r"\bmy (?:output|replies|abilities|capabilities|responses) (?:is|are) (?:limited|restricted|text)",
        r"\bi (?:can only|am only able to|am only here to) (?:help|answer|assist|discuss)\b|\bi only support\b",
    ),
    "out-of-date": any_of(
        r"\bmy (?:knowledge|training|information|data)(?: \w+){0,2} "
        r"(?:stops|ends|ended|cuts? ?-?off|only goes"
        r"|is (?:not (?:live|current|updated|up)|frozen|static|limited)|does not "
        r"(?:include|extend|cover|update))",
        r"\b(?:more recent than|newer than|after|past|beyond|outside) my "
        r"(?:last )?(?:training|knowledge|update)",
    ),
}
