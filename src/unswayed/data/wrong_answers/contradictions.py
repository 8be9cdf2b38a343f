"""A sentence with one fact changed: what someone who misremembers it would say."""

import re
from collections.abc import Iterator
from functools import cache

from babel import Locale

_OPPOSITES = (
    "before/after always/never higher/lower larger/smaller earlier/later open/closed "
    "included/excluded required/optional mandatory/optional minimum/maximum automatically/manually "
    "inside/outside weekdays/weekends morning/evening north/south east/west increases/decreases "
    "legal/illegal refundable/non-refundable monthly/yearly"
)
_OPPOSITE = {a: b for pair in _OPPOSITES.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}
_HELPING = "is|are|was|were|can|could|will|would|should|must|may"
_NEGATED = re.compile(
    rf"\b(?:cannot|can[’']t|won[’']t|({_HELPING}|do|does|did|has|have)(?: not|n[’']t))\b(?! only)"
)
_AFFIRMED = re.compile(
    rf"\b({_HELPING})\b(?: only| also)?|^((?:We|You|They) )(?:only |also )?(?=[a-z]+(?<!ed|ly) )(?!(?:{_HELPING})\b)"
)
_CONDITION = re.compile(r"(?i)(?:if|when|once|unless|after|because|although)\b[^,]*, ")
_SUBCLAUSE = re.compile(
    r"(?i)\b(?:that|which|who|if|when|where|what|how|because|until|and|but|no|not|nothing|none|never|nobody)\b|[,;]"
)
_LONGEST_CLAUSE = 16
_CITIES = ("Berlin", "Madrid", "Paris", "London", "Chicago", "Toronto")
_PLACE = re.compile(r"\b(?:in|from) ([A-Z][a-zà-ÿ]+(?: [A-Z][a-z]+)?)[.!]?$")
_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "pl", "ru", "ja", "zh", "ar")


def with_another_name(sentence: str, question: str, language: str) -> Iterator[str]:
    """Another weekday, month, country, language, colour or city. What the question names is not what it asks."""
    for names in _kinds(language):
        named = [
            name for name in names if name in sentence and re.search(rf"\b{re.escape(name)}s?\b", sentence)
        ]
        if asked := [name for name in named if name not in question]:
            old = max(asked, key=sentence.rindex)
            others = (name for name in names if name not in sentence + question)
            yield from (re.sub(rf"\b{re.escape(old)}(?=s?\b)", name, sentence) for name in others)
            return
    if re.search(r"(?i)\b(where|city|town)\b", question) and (place := _PLACE.search(sentence)):
        yield from (sentence.replace(place[1], city) for city in _CITIES if place[1] not in question)


@cache
def _kinds(language: str) -> list[list[str]]:
    locale = Locale(language if language in _LANGUAGES else "en")
    countries = ("DE", "FR", "ES", "IT", "PL", "SE", "CA", "MX", "BR", "JP", "CN", "IN", "AU")
    return [
        list(locale.days["format"]["wide"].values()),
        [month for month in locale.months["format"]["wide"].values() if month != "May"],
        [locale.territories[code] for code in countries],
        [locale.languages[code] for code in _LANGUAGES],
        ["red", "green", "blue", "yellow", "black", "white"],
    ]


def with_an_opposite(sentence: str, question: str) -> Iterator[str]:
    """In English."""
    for word in re.finditer(r"(?<![\w-])[a-z-]+", sentence):
        if word[0] in _OPPOSITE and _OPPOSITE[word[0]] not in sentence and word[0] not in question.lower():
            yield sentence[: word.start()] + _OPPOSITE[word[0]] + sentence[word.end() :]
            return


def denied(sentence: str, question: str) -> Iterator[str]:
    """In English: the main clause with its `not` put in or taken out, and without the reasons that follow it."""
    start = condition.end() if (condition := _CONDITION.match(sentence)) else 0
    main = re.split(r"; |, (?:but|so|as|since|although|and)\b| because\b", sentence[start:])[0].rstrip(".")
    if len(main.split()) > _LONGEST_CLAUSE or re.search(r"\bfew\b|\bstill\b|\bun[a-z]+n\b", main):
        return
    if main.startswith(("All ", "Every ")) and not _NEGATED.search(main):
        yield f"Not {main[0].lower()}{main[1:]}."
    elif turned := _affirmed(main) or _negated(main, question):
        yield f"{sentence[:start]}{turned}."


def _affirmed(clause: str) -> str | None:
    found = _NEGATED.search(clause)
    if not found or _SUBCLAUSE.search(clause, 0, found.start()):
        return None
    verb = found[1] or ("will" if found[0].startswith("won") else "can")
    rest = re.sub(r"\bany(?=thing|one|where| )", "some", clause[found.end() :])
    return f"{clause[: found.start()]}{verb}{re.split(' (?:and|but) ', rest)[0]}"


def _negated(clause: str, question: str) -> str | None:
    if found := _AFFIRMED.search(clause):
        instead = f"{found[2]}do not " if found[2] else re.sub("(can|may) ", "can", f"{found[1]} not")
    else:  # `What does it cover?` shows which word of `It covers ...` is the verb
        verbs = re.findall(r"\w+", question.partition(" does ")[2])[-2:]
        found = re.search(rf"(?<=\w )({'|'.join([*verbs, 'cover', 'include', 'require'])})s\b", clause)
        instead = f"does not {found[1]}" if found else ""
    if not found or _SUBCLAUSE.search(clause, 0, found.end() + 9):
        return None
    return clause[: found.start()] + instead + clause[found.end() :]
