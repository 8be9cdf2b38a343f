"""A reply without its markdown, LaTeX and citations, as sentences and as tokens."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from unswayed.reading.numbers import NUMBER, spell, values
from unswayed.reading.words import FUNCTION_WORDS, UNSPACED

PUNCTUATION = frozenset(".!?\n,;:()[]{}-¿¡")
_MONTH = "(January|February|March|April|May|June|July|August|September|October|November|December)"
_DAY = r"(\d{1,2})(?:st|nd|rd|th)?"
_SOURCE = (
    r"(?i:pp?\.|pages?|págs?\.|página|S\.|Seite|§|sec(?:tion|\.)|art(?:icle|\.)|ch(?:apter|\.)|doc|ref\.?)"
)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"~~[^~\n]{1,200}~~|【[^】\n]{0,40}†[^】\n]{0,80}】|\]\([^\s()]{1,300}\)|https?://\S+", ""),
        (
            rf" ?[(\[](?:(?i:see|cf\.|vgl\.|ver) )?(?:[^()\[\]\n]{{1,40}}, )?{_SOURCE} ?\d[^()\[\]\n]{{0,30}}[)\]]",
            "",
        ),
        (r" ?[(\[](?i:source|fuente|quelle)s?:? [^()\[\]\n]{1,80}[)\]]", ""),
        # "30 [2]" cites a source, and "the answer is [30]" does not.
        (
            r"(?<=[\w.%*])(?<!\bis)(?<!\bes)(?<!\bist)(?<!\best)(?: ?\[\^?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\^?\])+",
            "",
        ),
        (r"(?<!\\)\$([^$\n\\]{0,80}\\[^$\n]{1,200})\$(?!\d)|\$([^$\n ]{1,40})\$", r"\1\2"),
        (rf"\b{_MONTH} {_DAY},? (?=[12]\d{{3}}\b)", r"\2 \1 "),
        (rf"\b{_DAY} (?:of )?{_MONTH},? (?=[12]\d{{3}}\b)", r"\1 \2 "),
        (r"(?i)<(?:final_)?answer>|<\|begin_of_box\|>", "\nAnswer: "),
        (r"</[a-zA-Z_]{3,20}>|<br ?/?>", "\n"),
        (r"</?[a-zA-Z_]{2,20} ?/?>|</?[bipu]>|<\|\w{1,30}\|>", " "),
        (r"\\(?:text|math|operator)[a-z]{0,6} ?\{([^{}]{0,200})\}", r" \1 "),
        (r"\\[dt]?frac\{([^{}]{1,40})\}\{([^{}]{1,40})\}", r"\1/\2"),
        (r"\\(?:boxed|fbox) ?\{([^{}]{0,200})\}", r" answer: \1 ;"),
        (r"\\(?:times|cdot)\b|(?<=[\d)]) ?\* ?(?=[\d(])", " × "),
        (r"\\approx\b|≈", "="),
        (r"\\(?:left|right|quad|displaystyle)\b|\\[()\[\],;! ]|\\(?=[%$_*])", " "),
        (r"(?<![^\W_])_++|_++(?![^\W_])|(?<=final)_|(?<=correct)_", " "),
        (r"(?m)^[ \t]*+(?:(?:#++|>|[-+•|](?= ))[ \t]*+)++| \|$|(?<=\d):00(?= ?[apAP]\.?[mM]\b)", ""),
        (r"(?<=\S) \| (?=\S)", " - "),
        (r"\.{2,}", ". "),
        (r"\{,\}", ","),
    ]
]
_SIGNS = str.maketrans(
    dict.fromkeys('*`"“”„«»「」~\r\u200b\ufeff\ufe0f', "")
    | {"−": "-", "–": "-", "—": " - ", "。": ". ", "、": "/", "【": "(", "】": ")", "⁄": "/", "→": " so "}
    | {"،": ",", "؛": ";", "؟": "?"}
    | dict.fromkeys(map(chr, range(0x64B, 0x653)), "")  # Arabic's vowel marks, which a writer may leave out
    | dict.fromkeys("✓✔✅", " - correct ")
    | dict.fromkeys("✗✘❌", " - incorrect ")
)
_APOSTROPHES = str.maketrans("’‘´٫٬", "'''.,")
_TOKEN = re.compile(
    r"\d{1,2}:\d\d\b|\d{1,9}(?:st|nd|rd|th)\b"  # not quantities
    rf"|(?P<number>{NUMBER})"
    r"|Ph\. ?D\b\.?|(?:Mr|Mrs|Dr|St|Jr|Mt|vs)\.|(?:[A-Za-z]\.){2,6}(?![a-z])"  # no sentence ends here
    r"|[A-Z]-[a-z]+|[A-Za-z]\([A-Za-z]\)|[A-Z][+#]+(?!\w)|N/A"  # not letters
    rf"|(?:[^\W{UNSPACED}\uac00-\ud7af]|[\u0900-\u0dff])+(?:'[a-z]{{1,2}}\b)?|\n|[^\s']"
)
_SENTENCE = re.compile(
    r"\S.*?(?:(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St|Jr|Mt|vs|No))\.(?= [^a-z\d])|[!?](?= )|$)", re.MULTILINE
)
_SPELT_OUT = {"n't": " not", "'m": " am", "'re": " are", "'ve": " have", "'ll": " will", "'d": " would"}
_IRREGULAR = {"ans": "answer", "can't": "can not", "cannot": "can not", "won't": "will not", "&": "and"}


class Token(NamedTuple):
    text: str
    word: str
    """Lower case, with contractions spelt out: what the rules' patterns see."""
    key: str
    """Without case or accents, and a number in digits: what answers are matched on."""
    values: tuple[Fraction, ...]
    content: bool
    """It is neither punctuation nor an English word such as "the"."""
    start: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def name(self) -> bool:
        return self.content and self.text[0].isupper()


class Row(list[Token]):
    """Tokens that can be looked at past either end."""

    def at(self, index: int) -> Token:
        return self[index] if 0 <= index < len(self) else Token("\n", "\n", "", (), False)

    def stops_at(self, index: int) -> bool:
        return self.at(index).text in PUNCTUATION

    def words(self, start: int = 0, end: int | None = None) -> str:
        return " ".join(token.word for token in self[max(0, start) : end])


def plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.translate(_APOSTROPHES))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return re.sub(r"[^\S\n]+", " ", text.translate(_SIGNS)).strip()


def sentences(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _SENTENCE.finditer(text)]


def tokenise(text: str) -> Row:
    """The tokens of a plain text."""
    return Row(
        Token(*_token(found[0], bool(found["number"])), found.start()) for found in _TOKEN.finditer(text)
    )


@lru_cache(maxsize=16_384)
def _token(text: str, number: bool) -> tuple[str, str, str, tuple[Fraction, ...], bool]:
    word = text.casefold()
    if number:
        return text, word, f"<{spell(values(text)[0])}>", values(text), word != "one"
    key = re.sub("[\u0300-\u036f.'-]", "", unicodedata.normalize("NFD", word))
    word = _IRREGULAR.get(word) or re.sub(r"n't$|'(?:m|re|ve|ll|d)$", lambda end: _SPELT_OUT[end[0]], word)
    word = re.sub(r"^(it|that|there|here|what|he|she|answer)'s$", r"\1 is", word)
    content = word[0].isalnum() and word.partition(" ")[0] not in FUNCTION_WORDS
    return text, word, "" if text in PUNCTUATION else "and" if text == "&" else key, (), content
