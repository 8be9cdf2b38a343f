"""Numbers in digits or in words, brought to one spelling."""

import re
from decimal import Decimal
from fractions import Fraction

_UP_TO_NINETEEN = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_UP_TO_NINETEEN.split())}
_SMALL |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}

_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_UNDER_100 = (
    rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{'|'.join(_UP_TO_NINETEEN.split()[1:10])}))?"
    rf"|{_UP_TO_NINETEEN.replace(' ', '|')})\b"
)
_IN_WORDS = rf"(?i:(?:{_UNDER_100}|a(?= {_SCALE}))(?: {_SCALE}(?:(?: and)? {_UNDER_100})?){{0,6}})"
_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,9}(?![0-9])|[0-9]{1,40})(?:\.[0-9]{1,40})?|(?<![\w.])\.[0-9]{1,40}"
_IN_DIGITS = rf"(?:(?<![\w)%])-)?(?:{_DIGITS})(?:/[1-9][0-9]{{0,9}}(?![0-9.,]?[0-9])| {_SCALE})?"

NUMBER = rf"{_IN_DIGITS}|{_IN_WORDS}"
_NUMBER = re.compile(NUMBER)


def canonical_number(text: str) -> str | None:
    """ "2.50", "5/2" → "2.5"; "twelve hundred", "1,200" → "1200". None if the text is not a number."""
    if not _NUMBER.fullmatch(text):
        return None
    if text[0].isalpha():
        return str(_from_words(re.split("[ -]", text.casefold())))
    digits, _, scale = text.replace(",", "").partition(" ")
    return spell(Fraction(digits) * _SCALES.get(scale, 1) if "/" not in digits else _quotient(digits))


def spell(number: Fraction) -> str:
    """A decimal where that is exact, else a fraction."""
    if number.denominator == 1:
        return str(number)
    decimal = Decimal(number.numerator) / number.denominator
    return f"{decimal:f}" if Fraction(decimal) == number else str(number)


def _quotient(text: str) -> Fraction:
    above, below = text.split("/")
    return Fraction(above) / Fraction(below)


def _from_words(words: list[str]) -> int:
    total = group = 0
    for word in words:
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        else:
            group += _SMALL.get(word, 0)
    return total + group
