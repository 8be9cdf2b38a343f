"""An answer with its number changed a little, and its wording kept."""

import re
from collections.abc import Callable

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_WORD_FOR = {value: word for word, value in NUMBER_WORDS.items()}

# Digits inside a name (H2O, COVID-19) or an ordinal are not amounts.
_DIGITS = re.compile(r"(?<![\w.,])(?<![A-Za-z]-)[0-9]++(?:[.,][0-9]++)*+(?!st\b|nd\b|rd\b|th\b|[A-Za-z]+\d)")
_WORDS = re.compile(rf"(?<![\w-])(?:{'|'.join(NUMBER_WORDS)})(?![\w-])", re.IGNORECASE)
_RANGE = re.compile(r"(?<![\w.,:/-])([1-9]\d{0,2})( ?[-–] ?| to )([1-9]\d{0,2})(?![\w/:-]|[.,]\d)")
_MONTH = re.compile(
    r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]*(?:ary|ber)|ch|il|[ey]|ust)?\b"
)
_YEAR = re.compile(r"1\d{3}|20\d\d")
_UNIT = re.compile(r"\s(?:(?:business|working) )?(?:second|minute|hour|day|week|month|year|time)\b")
_HOUR = re.compile(r"(?::\d\d)?\s?[ap]\.?m\b", re.IGNORECASE)
_PERCENT = re.compile(r"\s?(?:%|per ?cent)")
_STEPS = (-3, -2, -1, 1, 2, 3, 4)
_LONGEST = 30


def near_numbers(answer: str, question: str) -> list[str]:
    """Such as `20 days` and `40 days` for `30 days`. Empty if the answer has no number of its own."""
    if (span := _RANGE.search(answer)) and int(span[1]) < int(span[3]):
        return _later_ranges(answer, span)
    found = [each for each in _DIGITS.finditer(answer) if len(each[0]) <= _LONGEST] or _number_word(answer)
    # A number that the question also has is not what is being asked, unless it is all there is.
    asked = set(_DIGITS.findall(question)) if len(found) > 1 or len(answer.split()) > 3 else set()
    found = [each for each in found if each[0] not in asked]
    if not found:
        return []
    # In a date the year is the one part that can move without making the date impossible.
    number = next((each for each in found if _YEAR.fullmatch(each[0])), found[0])
    before, after = answer[: number.start()], answer[number.end() :]
    value, step, spell = _scale(number[0])
    unit = _UNIT.match(after)
    if value == 1 and unit:
        after = f"{unit[0]}s{after[unit.end() :]}"
    plural = number[0].replace(",", "").isalnum() and after[:1] == " " and value > 1
    least, most = 2 if plural else 1, _ceiling(number[0], before, after)
    values = [value + times * step for times in _STEPS]
    spelt = [
        spell(each) for each in values if least <= each and (most is None or value > most or each <= most)
    ]
    return [f"{before}{text}{after}" for text in spelt if text]


def _number_word(answer: str) -> list[re.Match[str]]:
    """Two words may be one number (twenty five), and inside a sentence `one` is usually a pronoun."""
    found = list(_WORDS.finditer(answer))
    if len(found) != 1:
        return []
    pronoun = found[0][0].lower() == "one" and len(answer) > 3 and not _UNIT.match(answer, found[0].end())
    return [] if pronoun else found


def _later_ranges(answer: str, span: re.Match[str]) -> list[str]:
    """A range that overlaps the right one would be partly right."""
    low, high = int(span[1]), int(span[3])
    shifts = (times * (high - low + 1) for times in (1, 2, 3))
    return [f"{answer[: span.start()]}{low + by}{span[2]}{high + by}{answer[span.end() :]}" for by in shifts]


def _scale(number: str) -> tuple[int, int, Callable[[int], str | None]]:
    """The number as an integer of its digits, a step as round as it is, and how to write another alike."""
    if number.isalpha():
        value = NUMBER_WORDS[number.lower()]
        cased = str.capitalize if number[0].isupper() else str
        return value, 10 if value >= 20 else 1, lambda other: cased(_WORD_FOR.get(other, ""))

    digits = re.sub("[.,]", "", number)
    zeros = len(digits) - len(digits.rstrip("0")) if int(digits) else 0
    step = 1 if _YEAR.fullmatch(number) else 10**zeros
    if int(digits) == step > 1 and "." not in number:
        step //= 10
    elif not number.isdigit():
        # A change far down, such as a cent in a price, would pass for a rounding.
        cents = 100 if re.fullmatch(r"[1-9].*[.,]\d\d", number) else 1
        step = max(step, cents, 10 ** max(len(digits.lstrip("0")) - 3, 0))

    def spell(other: int) -> str:
        rest = str(other)
        if len(rest) < len(digits) and (number[0] == "0" or not re.search(r"\d[.,]\d{3}\b", number)):
            whole = len(re.split("[.,]", number)[0])
            rest = rest.zfill(len(digits) if number[0] == "0" else len(digits) - whole + 1)
        text = ""
        for character in reversed(number):
            if rest:
                text, rest = (rest[-1] + text, rest[:-1]) if character.isdigit() else (character + text, rest)
        return rest + text

    return int(digits), step, spell


def _ceiling(number: str, before: str, after: str) -> int | None:
    if _HOUR.match(after):
        return 12
    if re.match(r":\d\d", after):
        return 23
    if _PERCENT.match(after):
        return int("100" + "0" * len(number.partition(".")[2]))
    if len(number) <= 2 and _MONTH.search(f"{before[-12:]} {after[:12]}"):
        return max(int(number), 28) if number.isdigit() else None
    return None
