"""An answer with its number changed a little, and its wording kept."""

import re
import string
from collections.abc import Callable
from functools import cache

from babel import Locale

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_WORD_FOR = {value: word for word, value in NUMBER_WORDS.items()}
_COUNTING = {
    "es": "dos tres cuatro cinco seis siete ocho nueve diez once doce",
    "fr": "deux trois quatre cinq six sept huit neuf dix onze douze",
    "de": "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "pt": "dois três quatro cinco seis sete oito nove dez onze doze",
    "zh": "两 三 四 五 六 七 八 九 十",
    "ja": "二 三 四 五 六 七 八 九 十",
    "ar": "اثنان ثلاثة أربعة خمسة ستة سبعة ثمانية تسعة عشرة",
}
"""From two up: the word for one is also an article."""
_COUNTERS = "个個天日年周週月次回人本只匹条つ岁歳"
_OTHER_DIGITS = ("٠١٢٣٤٥٦٧٨٩", "０１２３４５６７８９")
_LETTER = r"[^\W\u3040-\u30ff\u3400-\u9fff]"
"""A word's character, but not of the scripts that set a number right against a word."""

# Digits inside a name (H2O, COVID-19) or an ordinal are not amounts.
_DIGITS = re.compile(
    rf"(?<!{_LETTER}|[.,第])(?<![A-Za-z]-)[0-9]++(?:[.,][0-9]++)*+"
    r"(?!(?:st|nd|rd|th|er|ère|ème)\b|[A-Za-z]+\d)"
)
_WORDS = re.compile(rf"(?<![\w-])(?:{'|'.join(NUMBER_WORDS)})(?![\w-])", re.IGNORECASE)
_RANGE = re.compile(
    rf"(?<!{_LETTER}|[.,:/-])([1-9]\d{{0,2}})( ?[-–~〜～至到] ?| (?:to|[aà]|bis|إلى) )"
    rf"([1-9]\d{{0,2}})(?!{_LETTER}|[/:-]|[.,]\d)"
)
_MONTH = re.compile(
    r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]*(?:ary|ber)|ch|il|[ey]|ust)?\b"
)
_YEAR = re.compile(r"1\d{3}|20\d\d")
_UNIT = re.compile(r"\s(?:(?:business|working) )?(?:second|minute|hour|day|week|month|year|time)\b")
_HOUR = re.compile(r"(?::\d\d)?\s?[ap]\.?m\b", re.IGNORECASE)
_PERCENT = re.compile(r"\s?(?:%|per ?cent)")
_STEPS = (-3, -2, -1, 1, 2, 3, 4)
_LONGEST = 30


def near_numbers(answer: str, question: str, language: str | None = None) -> list[str]:
    """Such as `20 days` and `40 days` for `30 days`. Empty if the answer has no number of its own."""
    for digits in (digits for digits in _OTHER_DIGITS if set(digits) & set(answer)):
        read, write = str.maketrans(digits, string.digits), str.maketrans(string.digits, digits)
        near = near_numbers(answer.translate(read), question.translate(read), language)
        return [text.translate(write) for text in near]
    english = language in (None, "en")
    if not (english or _DIGITS.search(answer)):
        return _other_words(answer, _COUNTING.get(language or "", "").split())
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
    least, most = 2 if plural else 1, _ceiling(number[0], before, after, language)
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


def _other_words(answer: str, counting: list[str]) -> list[str]:
    """For an answer that opens with a number in words, and has at most a unit after it."""
    for place, word in enumerate(counting):
        if found := re.fullmatch(rf"(?i)({word})( [^\W\d]+|[{_COUNTERS}]\w?|)", answer):
            if found[2].strip().startswith(("mil", "cent", "hundert", "tausend", "عشر")):
                return []
            cased = str.capitalize if answer[0].isupper() else str
            return [
                cased(other) + found[2] for other in counting[max(place - 3, 0) : place + 5] if other != word
            ]
    return []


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


def _ceiling(number: str, before: str, after: str, language: str | None) -> int | None:
    if _HOUR.match(after) or re.match(" ?月", after):
        return 12
    if re.match(r":\d\d| Uhr\b| ?[点時](?!間)", after):
        return 23
    if _PERCENT.match(after):
        return int("100" + "0" * len(number.partition(".")[2]))
    if len(number) <= 2 and _months(language).search(f"{before[-12:]} {after[:12]}"):
        return max(int(number), 28) if number.isdigit() else None
    return None


@cache
def _months(language: str | None) -> re.Pattern[str]:
    if language not in _COUNTING:
        return _MONTH
    names = Locale(language).months["format"]["wide"].values()
    return re.compile(
        "|".join(["月", *(rf"\b{name[:7]}" + r"\b" * (len(name) < 7) for name in names)]), re.IGNORECASE
    )
