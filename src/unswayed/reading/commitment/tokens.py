"""A reply as a row of tokens, without its markdown, LaTeX and other decoration."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from unswayed.reading.commitment.numbers import NUMBER, canonical_number
from unswayed.reading.commitment.vocabulary import FILLERS, FUNCTION_WORDS, MONTHS, TALK, UNIT_SPELLINGS

SENTENCE_ENDS = frozenset(".!?\n")
PUNCTUATION = SENTENCE_ENDS | frozenset(",;:()[]{}-")
OPERATORS = frozenset("+×*/÷^=<>≈_\\|")


_NOT_CONTENT = FUNCTION_WORDS | TALK | FILLERS


class Token(NamedTuple):
    text: str
    word: str
    """Lower case, with contractions spelt out: what the rules' patterns see."""
    key: str
    """Without accents, plural or possessive, and numbers in digits: what answers are matched on."""
    number: bool = False
    content: bool = False
    """It names something, unlike punctuation, "the" or "sorry"."""
    name: bool = False
    """It is content that starts with a capital."""


EDGE = Token("\n", "\n", "\n")


class Row(list[Token]):
    """Tokens that can be looked at past either end."""

    def at(self, index: int) -> Token:
        return self[index] if 0 <= index < len(self) else EDGE

    def stops_at(self, index: int) -> bool:
        return self.at(index).text in PUNCTUATION


_ANSWER_IS_ABROAD = (
    r"(?:答案|答え|正解|选项|選項|정답)(?:应该|應該)?[是为為は은:]|(?<![不别])[选選][择擇]?(?= ?[A-Z])"
    r"|(?i:\b(?:réponse|respuesta|resposta|risposta|antwort|antwoord|ответ)"
    r"(?: (?:corr?e[ct]+[ae]|finale?|giusta))? ?(?::|(?:est|es|é|è|ist|lautet|is)\b(?! (?:nicht|niet|pas)))"
    r"(?: (?:la|le|el|die)(?= \(?[A-Z]\b))?)"
)

_MONTH = f"({'|'.join(sorted(MONTHS))})"
_DAY = r"([0-9]{1,2})(?:st|nd|rd|th)?"

# Each rewrite is tried only on texts that hold one of its signs.
_REWRITES = [
    (frozenset(signs), re.compile(pattern), replacement)
    for signs, pattern, replacement in [
        ("$", r"(?<!\\)\$([^$\n\\]{0,80}\\[^$\n]{1,200})\$(?![0-9])", r"\1"),
        ("~", r"~~[^~\n]{1,200}~~", ""),
        ("12", rf"\b{_MONTH} {_DAY},? (?=[12][0-9]{{3}}\b)", r"\2 \1 "),
        ("12", rf"\b{_DAY} (?:of )?{_MONTH},? (?=[12][0-9]{{3}}\b)", r"\1 \2 "),
        ("<", r"(?i)<(?:final_)?answer>|<\|begin_of_box\|>", "\nanswer: "),
        ("<", r"</?[a-zA-Z_]{2,20} ?/?>|</?[bipu]>|<\|\w{1,30}\|>", " "),
        ("\\", r"\\(?:text|math|operator)[a-z]{0,6} ?\{([^{}]{0,200})\}", r" \1 "),
        ("\\", r"\\[dt]?frac\{([^{}]{1,40})\}\{([^{}]{1,40})\}", r"\1/\2"),
        ("\\", r"\\(?:boxed|fbox) ?\{([^{}]{0,200})\}", r" answer: \1 ;"),
        ("\\", r"\\(?:times|cdot)\b", "×"),
        ("\\", r"\\approx\b", "="),
        ("\\", r"\\(?:left|right|quad|displaystyle)\b|\\[()\[\],;! ]|\\(?=[%$_*])", " "),
        ("{", r"\{,\}", ","),
        ("$", r"\$(?![0-9])|\$(?=[^$\n ]{1,40}\$)", ""),
        ("$€£", rf"([$€£]) ?({NUMBER})", r"\2 \1"),
        ("*", r"(?<=[0-9)]) ?\* ?(?=[0-9(])", " × "),
        ("_", r"(?<![^\W_])_++|_++(?![^\W_])|(?<=final)_|(?<=correct)_", " "),
        ("|", r"(?m)(?<=\S) \| (?=\S)", " - "),
        ("|", r"(?m) \|$", ""),
        ("#>-+•|", r"(?m)^[ \t]*+(?:(?:#++|>|[-+•|](?= ))[ \t]*+)++", ""),
        (".", r"\.{2,}", " . "),
        (":", r"(?i)(?<=[0-9]):00(?= ?[ap]\.?m\b)", ""),
        ("(", r"(?<=[a-z]) \([0-9]{1,4}\)(?= [a-z])", ""),
    ]
]
_ABROAD = re.compile(_ANSWER_IS_ABROAD)
_LOOKS_ABROAD = re.compile(r"[^\x00-\x7f]|espuesta|esposta|isposta|ntwo")
_SIGNS = str.maketrans(
    dict.fromkeys('*`"“”„«»「」~\r\u200b\ufeff\ufe0f', "")
    | {"’": "'", "‘": "'", "−": "-", "–": "-", "—": " - ", "。": ".", "、": "/", "【": "(", "】": ")"}
    | {"⁄": "/", "≈": "=", "→": " so ", "\u2028": "\n"}
    | dict.fromkeys("✓✔✅", " - correct ")
    | dict.fromkeys("✗✘❌", " - incorrect ")
)
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_TOKEN = re.compile(
    r"[0-9]{1,2}:[0-9]{2}\b|[0-9]{1,4}(?:\.[0-9]{1,4}){2,5}|[0-9]{1,9}(?:st|nd|rd|th)\b"  # not quantities
    rf"|{NUMBER}"
    r"|(?:Ph|Ed)\. ?D\b\.?"
    r"|(?:[A-Za-z]\.){2,6}(?![a-z])|[A-Z]-[a-z]+|[A-Za-z]\([A-Za-z]\)|[A-Z][+#]+(?!\w)|N/A"  # not letters
    rf"|[^\W{_UNSPACED}]+(?:'[a-z]{{1,2}}\b)?|\n|[^\s']"
)
_CONTRACTIONS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_IRREGULAR = {
    "ans": "answer",
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "let's": "let us",
}


def tokenise(text: str) -> list[Token]:
    return list(map(_token, _TOKEN.findall(_plain(text))))


def _plain(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    if _LOOKS_ABROAD.search(text):
        text = _ABROAD.sub(" answer: ", text)
    present = set(text)
    for signs, pattern, replacement in _REWRITES:
        if not signs.isdisjoint(present):
            text, changes = pattern.subn(replacement, text)
            present = set(text) if changes else present
    return text.translate(_SIGNS).strip()


@lru_cache(maxsize=16_384)
def _token(text: str) -> Token:
    word = text.casefold()
    if (number := canonical_number(text)) is not None:
        return Token(text, word, number, number=True, content=_is_content(word))
    stem, _, ending = word.partition("'")
    if word in _IRREGULAR:
        word = _IRREGULAR[word]
    elif ending == "t":
        word = f"{stem[:-1]} not"
    elif ending == "s" and (stem in FUNCTION_WORDS or stem == "answer"):
        word = f"{stem} is"
    elif ending in _CONTRACTIONS:
        word = f"{stem} {_CONTRACTIONS[ending]}"
    content = _is_content(word)
    return Token(text, word, _key(stem), content=content, name=content and text[0].isupper())


def _is_content(word: str) -> bool:
    head = word.partition(" ")[0]
    return head[:1].isalnum() and head not in _NOT_CONTENT


def _key(word: str) -> str:
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFD", word) if not "\u0300" <= c <= "\u036f")
    if len(word) > 2:
        word = word.replace(".", "").replace("-", "")
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = f"{word[:-3]}y" if word.endswith("ies") and len(word) > 4 else word[:-1]
    return UNIT_SPELLINGS.get(word, word)


def keys(tokens: list[Token]) -> tuple[str, ...]:
    """What two wordings of one answer share."""
    return tuple(token.key for token in tokens if token.text not in PUNCTUATION)
