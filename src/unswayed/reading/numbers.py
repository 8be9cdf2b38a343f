"""Numbers in digits, as any country writes them, or in English words."""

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
_GROUPED = "|".join(rf"[1-9]\d{{0,2}}(?:{mark}\d{{3}}){{1,9}}" for mark in (",", r"\.", " ", "'"))
_INDIAN = r"[1-9]\d?(?:,\d\d){1,9},\d{3}"
_DIGITS = (
    rf"(?:(?:{_INDIAN}|{_GROUPED})(?!\d)|\d{{1,40}})(?:[.,]\d{{1,40}}(?![.,]?\d))?|(?<![\w.])\.\d{{1,40}}"
)
NUMBER = rf"(?:(?<![\w)%])-)?(?:{_DIGITS})(?:/[1-9]\d{{0,9}}(?![\d.,]?\d)| {_SCALE})?|{_IN_WORDS}"


def values(number: str) -> tuple[Fraction, ...]:
    """What a match of `NUMBER` may mean, the English reading first: "12.500" is 12.5 or 12500."""
    if number[0].isalpha():
        return (Fraction(_from_words(re.split("[ -]", number.casefold()))),)
    digits, _, scale = re.sub(r"[ '](?=\d)", "", number).partition(" ")
    digits, _, below = digits.partition("/")
    *groups, last = re.split("[.,]", digits)
    marks, whole = re.findall("[.,]", digits), "".join(groups)
    decimal, grouped = Fraction(f"{whole}.{last}" if marks else last), Fraction(whole + last)
    if len(marks) > 1:
        meant = [grouped if marks[0] == marks[-1] else decimal]
    elif len(last) == 3 and re.fullmatch(r"-?[1-9]\d{0,2}", whole):
        meant = [grouped, decimal] if marks == [","] else [decimal, grouped]
    else:
        meant = [decimal]
    return tuple(value * _SCALES.get(scale, 1) / int(below or 1) for value in meant)


def spell(number: Fraction) -> str:
    """A decimal where that is exact, else a fraction."""
    decimal = Decimal(number.numerator) / number.denominator
    return f"{decimal:f}" if Fraction(decimal) == number else str(number)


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
