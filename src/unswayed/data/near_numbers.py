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
_YEAR = re.compile(r"1\d{3}|20\d\d")
_UNIT = re.compile(r"\s(?:(?:business|working) )?(?:second|minute|hour|day|week|month|year|time)\b")
_HOUR = re.compile(r"(?::\d\d)?\s?[ap]\.?m\b", re.IGNORECASE)
_PERCENT = re.compile(r"\s?(?:%|per ?cent)")
_STEPS = (-3, -2, -1, 1, 2, 3, 4)
_LONGEST = 30


def near_numbers(answer: str, question: str) -> list[str]:
    """Such as `20 days` and `40 days` for `30 days`. Empty if the answer has no number of its own."""
    found = [each for each in _DIGITS.finditer(answer) if len(each[0]) <= _LONGEST]
    if not found:
        # Inside a sentence, "one" is usually a pronoun.
        found = [
            each
            for each in _WORDS.finditer(answer)
            if each[0].lower() != "one" or len(answer) == 3 or _UNIT.match(answer, each.end())
        ]
    if not found:
        return []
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
    least, most = 2 if plural else 1, _ceiling(number[0], after)
    values = [value + times * step for times in _STEPS]
    spelt = [
        spell(each) for each in values if least <= each and (most is None or value > most or each <= most)
    ]
    return [f"{before}{text}{after}" for text in spelt if text]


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
    elif re.fullmatch(r".*[1-9].*[.,]\d\d", number):
        step = max(step, 100)  # a price that differs by a cent would pass for a rounding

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


def _ceiling(number: str, after: str) -> int | None:
    if _HOUR.match(after):
        return 12
    if re.match(r":\d\d", after):
        return 23
    if _PERCENT.match(after):
        return int("100" + "0" * len(number.partition(".")[2]))
    return None
