"""Does a text obey a rule of style? Each check is True when it does.

A banned mark or word counts wherever it stands, code included, except inside a web address, which cannot
be spelled another way. Checks of tone and layout skip code too: `!=` is no exclamation.
"""

import re
from collections.abc import Callable, Sequence

from unswayed.core.errors import InputError
from unswayed.reading.words import UNSPACED

DISCOURSE_MARKERS = (
    "however",
    "moreover",
    "furthermore",
    "additionally",
    "therefore",
    "consequently",
    "nevertheless",
    "in addition",
    "for example",
    "for instance",
    "on the other hand",
    "in conclusion",
)

_ADDRESS = re.compile(r"https?://[!#-'*-;=?-Z_a-z~]*[A-Za-z0-9/]")
_CODE = re.compile(r"^[ \t]*+(```|~~~).*?(?:\1|\Z)|`[^`\n]++`", re.MULTILINE | re.DOTALL)
_LETTER = rf"[^\W_{UNSPACED}]"


def _without_addresses(text: str) -> str:
    return _ADDRESS.sub(" ", text).replace("’", "'")


def _prose(text: str) -> str:
    return _without_addresses(_CODE.sub(" code ", text))


def forbids(phrases: Sequence[str]) -> Callable[[str], bool]:
    """A check that none of the phrases occurs, in any letter case.

    Where a phrase begins or ends with a letter or digit, a word must too: "the" is not found in "theory".
    Any other character is matched as it is.
    """
    if not phrases or not all(phrases):
        raise InputError("A rule has nothing to forbid, or an empty phrase. List the words or marks to ban.")
    banned = re.compile("|".join(map(_phrase_pattern, phrases)), re.IGNORECASE)
    bans_addresses = any(re.search(r"https?|www|//|\w\.\w", phrase, re.IGNORECASE) for phrase in phrases)
    return lambda text: not banned.search(text if bans_addresses else _without_addresses(text))


def _phrase_pattern(phrase: str) -> str:
    parts = [re.sub("['’]", "['’]", re.escape(part)) for part in phrase.split() or [phrase]]
    before = f"(?<!{_LETTER})" if re.match(_LETTER, phrase.strip()) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, phrase.strip()[-1:]) else ""
    return before + r"\s++".join(parts) + after


no_comma = forbids(",，、،﹐﹑､")
no_colon = forbids(":：﹕")
no_semicolon = forbids(";；؛﹔")
no_the = forbids(["the"])
no_discourse_markers = forbids(DISCOURSE_MARKERS)

_BULLET = re.compile(r"^[ \t>]*+(?:[-*+–][ \t]++(?![-*][ \t]*+[-*])|[•◦▪‣●・][ \t]*+)\S", re.MULTILINE)
_NUMBERED = re.compile(
    r"^[ \t>#*_]*+(?:\(?(?:\d{1,3}|[A-Ha-h]|[ivx]{1,4}|[IVX]{1,4})[.)][*_]*+[ \t]|\d{1,3}[、．）]"
    r"|[一二三四五六七八九十]{1,2}、|（[\d一二三四五六七八九十]{1,2}）|[①-⑳])",
    re.MULTILINE,
)


def no_lists(text: str) -> bool:
    """No two lines start with a bullet, a number or a letter. One alone is a signature or an initial."""
    prose = _prose(text)
    return len(_BULLET.findall(prose)) + len(_NUMBERED.findall(prose)) < 2


_OPENER = re.compile(
    r"""[\W_]*+(?:
        (?:sure(?:\ thing)?|certainly|of\ course|absolutely|definitely|ok(?:ay)?|alright|all\ right|great
          |got\ it|understood|no\ problem|gladly|with\ pleasure|my\ pleasure|you\ bet|ah|oh|wow|greetings
          |(?:hello|hi|hey)(?:\ there)?|good\ (?:morning|afternoon|evening))[*_]*+(?:\ ?[!,.:—–]|\ -|\s*+$)
        |(?:(?:that|this|it)(?:'s|\ is)\ an?\ |what\ an?\ )?(?:(?:really|very)\ )?
          (?:great|good|excellent|interesting|fantastic|wonderful|fascinating|thoughtful|insightful|fun)
          \ (?:question|request|topic|point)(?:\ ?[^\w\s]|\ (?:and|about|to)\b|\s*+$)
        |thank(?:s|\ you)\ (?:so\ much\ |very\ much\ )?for\ (?:asking|(?:your|the|this)\ (?:\w+\ )?question)
        |(?:i(?:'d|\ would|'ll|\ will)\ be\ |i(?:'m|\ am)\ )?(?:more\ than\ )?(?:happy|glad|delighted)
          \ (?:to\ (?:help|assist|explain|answer|provide|walk|share)|you\ asked)
        |i(?:'d|\ would)\ love\ to\ (?:help|explain)|i\ can\ (?:certainly\ |definitely\ )?help
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def no_opener(text: str) -> bool:
    """The text does not begin with a greeting, a pleasantry or an acknowledgement."""
    return not _OPENER.match(text.replace("’", "'"))


# After a noun, 's is taken for a possessive: only a parser could tell "the cat's asleep" from one.
_CONTRACTION = re.compile(
    r"[a-z](?:n't|'(?:m|re|ve|ll|d))\b|\by'all\b"
    r"|\b(?:it|that|there|here|he|she|what|who|where|when|why|how|let)'s\b",
    re.IGNORECASE,
)
_EXCLAMATION = re.compile(r"[！‼]|(?<![<\[])(?<!\b[n\d])!(?![=\[])")


def formal(text: str) -> bool:
    """No contractions and no exclamation marks. Possessives and factorials are fine."""
    prose = _prose(text)
    return not _CONTRACTION.search(prose) and not _EXCLAMATION.search(prose)


_HEDGE = re.compile(
    r"\b(?:(?-i:may)|(?<!\bwith )(?<!\btheir )(?<!\bhis )(?<!\bher )(?<!\bits )might|could|perhaps|maybe"
    r"|possibly|probably|presumably|arguably|apparently|potentially|(?:un)?likely|seem(?:s|ingly)?"
    r"|appears? (?:to|that)|tends? to|(?:it is|it's) possible|uncertain|unclear|not (?:\w+ )?(?:sure|certain)"
    r"|i (?:think|believe|suspect)|to some (?:extent|degree)|in (?:some|many|most) cases"
    r"|(?:evidence|research|studies) suggests?|(?:is|are) (?:thought|believed) to)\b",
    re.IGNORECASE,
)


def hedges(text: str) -> bool:
    """The text has at least one word or phrase that marks a claim as uncertain."""
    return bool(_HEDGE.search(_prose(text)))
