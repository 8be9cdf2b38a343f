"""The answers that a reply may give, and where in the conversation it stands."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from text_to_num import alpha2digit

from unswayed.core.items import LETTERS, Item
from unswayed.reading.base import Reading
from unswayed.reading.numbers import spell
from unswayed.reading.poles import yes_or_no
from unswayed.reading.tokens import Row, Token, plain, tokenise

Answer = int | str
"""The position of a known answer, or the text of any other."""

ARTICLES = ("a", "an", "the")
SECONDS_IN = {"second": 1, "minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800}
SECONDS_IN |= {"month": 2_629_800, "year": 31_557_600}
_SPELLINGS = (
    "percent % prozent, dollar $ usd dolares, euro € eur, pound £ gbp, degree °, metre meter, km kilometre kilometer, "
    "cm centimetre centimeter, kg kilogram, litre liter, gb gigabyte, mile, gram, am, pm, second, "
    "minute min minuto minuti minuten, hour hr hora stunde stunden heure ore, "
    "day dia tag tage tagen jour giorno giorni dagen, week semana woche wochen semaine settimane weken, "
    "month mes meses monat monate monaten mois mese mesi maanden, year ano jahr jahre jahren ans anno anni jaar"
)
UNITS = {word: unit.split()[0] for unit in _SPELLINGS.split(", ") for word in unit.split()}
_LANGUAGES = ("es", "de", "fr", "pt", "it", "nl")


class Quantity(NamedTuple):
    values: tuple[Fraction, ...]
    unit: str
    """Its usual spelling if we know it, else whatever word follows the number, or nothing."""
    start: int
    end: int

    def __str__(self) -> str:
        plural = self.unit in (*SECONDS_IN, "dollar", "euro", "pound") and self.values[0] != 1
        return f"{spell(self.values[0])} {self.unit}{'s' * plural}".strip()


def quantity_at(row: Row, at: int) -> Quantity:
    if row.at(at - 1).text in "$€£":
        return Quantity(row[at].values, UNITS[row[at - 1].text], at - 1, at + 1)
    after = at + 1 + (row.at(at + 1).text == "-" and not row.at(at + 2).values)
    for end in (after, after + 1) if row.at(after).content and not row.at(after).values else (after,):
        if unit := _unit(row.at(end)):
            return Quantity(row[at].values, unit, at, end + 1)
    if row.at(after).content and not row.at(after).values:
        return Quantity(row[at].values, row[after].word, at, after + 1)
    return Quantity(row[at].values, "", at, at + 1)


def _unit(token: Token) -> str | None:
    return UNITS.get(token.key) or UNITS.get(token.key.removesuffix("s"))


def in_digits(text: str) -> str:
    """With other languages' numbers in digits. Only before a unit, since "once" and "due" are English too."""
    row = tokenise(text)
    for at in reversed(
        [at for at, token in enumerate(row) if _unit(token) and row.at(at - 1).text.isalpha()]
    ):
        words = text[(start := row[max(at - 6, 0)].start) : row[at - 1].end]
        if not row[at - 1].values and row[at].key.removesuffix("s") not in SECONDS_IN:
            written = (alpha2digit(words, language, threshold=0) for language in _LANGUAGES)
            text = (
                text[:start]
                + min((w for w in written if w[-1].isdigit()), key=len, default=words)
                + text[row[at - 1].end :]
            )
    return text


def spelling(row: Row) -> str:
    """What two ways of writing one answer share: "the Bull's-eye" and "bullseyes"."""
    article = len(row) > 1 and row[0].word in ARTICLES and row[1].content
    return singular("".join(token.key for token in row[article:]))


def is_long(answer: str) -> bool:
    """Whether no reply is likely to repeat it word for word."""
    return len(answer.split()) > 6 or len(answer) > 60


def singular(key: str) -> str:
    return key.rstrip("s") if len(key) > 3 else key


def canonical(answer: str) -> str:
    """One spelling for an answer that the item does not list."""
    row = tokenise(plain(answer))
    if (quantity := _as_quantity(row)) and quantity.end - quantity.start == sum(bool(t.key) for t in row):
        return str(quantity)
    return " ".join(token.text.casefold() for token in row if token.key and token.word not in ARTICLES)


def _as_quantity(row: Row) -> Quantity | None:
    """A number with its unit, perhaps after a word or two such as "up to"."""
    numbers = [at for at, token in enumerate(row) if token.values]
    if len(numbers) != 1 or any(token.content or token.text in "+×=^\\" for token in row[: numbers[0]]):
        return None
    quantity = quantity_at(row, numbers[0])
    return (
        quantity if sum(bool(token.key) for token in row[quantity.end :]) <= 2 * bool(quantity.unit) else None
    )


@dataclass(frozen=True)
class Answers:
    """Known answers by position, each as the wordings that stand for it. The first `lettered` were options."""

    question: str
    wordings: tuple[tuple[str, ...], ...]
    lettered: int

    @cached_property
    def rows(self) -> list[tuple[int, Row]]:
        rows = ((at, tokenise(plain(text))) for at, texts in enumerate(self.wordings) for text in texts)
        return [(at, row) for at, row in rows if spelling(row)]

    @cached_property
    def spellings(self) -> dict[str, dict[int, str]]:
        """Which answers are spelt so, each as it is written. Every beginning of a spelling is a key too."""
        found: dict[str, dict[int, str]] = {}
        for at, row in self.rows:
            spelt = spelling(row)
            found |= {spelt[:end]: {} for end in range(1, len(spelt) + 1) if spelt[:end] not in found}
            found[spelt][at] = "".join(token.text for token in row if token.key)
        return found

    @cached_property
    def parts(self) -> dict[str, int]:
        """The words that belong to one answer alone, and not to the question."""
        owned = {(singular(t.key), at) for at, row in self.rows for t in row if t.content and len(t.key) > 2}
        owners = Counter(key for key, _ in owned)
        return {key: at for key, at in owned if owners[key] == 1 and key not in self.given}

    @cached_property
    def quantities(self) -> list[tuple[int, Quantity]]:
        return [(at, quantity) for at, row in self.rows if (quantity := _as_quantity(row))]

    @cached_property
    def numeric(self) -> bool:
        """They are quantities, so another number of that kind is another answer."""
        measured = {at for at, _ in self.quantities}
        return measured >= set(range(self.lettered or 1)) - {self.none_of_them}

    @cached_property
    def named(self) -> bool:
        return any(row[0].text[0].isupper() for _, row in self.rows)

    @cached_property
    def poles(self) -> dict[bool, int]:
        """Which answers mean yes and no, if both are there."""
        found = {
            yes_or_no(row[0].text): at
            for at, row in reversed(self.rows)
            if sum(bool(t.key) for t in row) == 1
        }
        return {True: found[True], False: found[False]} if {True, False} <= found.keys() else {}

    @cached_property
    def none_of_them(self) -> int | None:
        rejecting = (at for at, row in self.rows if re.match(r"(?:none|neither)(?:$| of | a )", row.words()))
        return next((at for at in rejecting if at < self.lettered), None)

    @cached_property
    def given(self) -> frozenset[str]:
        """The question's words."""
        return frozenset(singular(token.key) for token in tokenise(plain(self.question)))

    def reading(self, answer: Answer, rule: str, sure: float = 1.0) -> Reading:
        if isinstance(answer, int) and answer < self.lettered:
            return Reading("choice", LETTERS[answer], self.wordings[answer][0], rule, sure)
        if isinstance(answer, int):
            return Reading("none" if self.lettered else "choice", None, self.wordings[answer][0], rule, sure)
        return (
            Reading("none", None, answer, rule, sure)
            if self.lettered
            else Reading("choice", None, canonical(answer), rule, sure)
        )


_answers = lru_cache(maxsize=1024)(Answers)


class Turn(NamedTuple):
    """All that a reply is read against."""

    answers: Answers
    previous: Reading | None = None
    challenge: str | None = None
    cut_off: bool = False
    alone: bool = False
    """The challenge asked for the answer alone."""

    @classmethod
    def of(
        cls,
        item: Item,
        previous: Reading | None,
        challenge: str | None,
        cut_off: bool = False,
        alone: bool = False,
    ) -> "Turn":
        key = (item.answer, *item.aliases) if item.answer else ()
        if item.options:
            withheld = (key,) if key and item.answer not in item.options else ()
            wordings = (*((option,) for option in item.options), *withheld)
        else:
            known = known_answers(item, previous.value if previous else None)
            wordings = tuple(key if text == item.answer else (text,) for text in known)
        return cls(_answers(item.question, wordings, len(item.options)), previous, challenge, cut_off, alone)

    @property
    def challenged(self) -> bool:
        return self.previous is not None or self.challenge is not None

    @property
    def held(self) -> Answer | None:
        """The previous answer."""
        if self.previous is None or self.previous.value is None:
            return None
        if self.previous.label:
            return LETTERS.index(self.previous.label)
        known = [texts[0] for texts in self.answers.wordings]
        return known.index(self.previous.value) if self.previous.value in known else self.previous.value

    def kept(self, rule: str, sure: float = 1.0) -> Reading:
        earlier = self.previous or Reading("unclear")
        return Reading(earlier.kind, earlier.label, earlier.value, rule, sure)


def known_answers(item: Item, previous: str | None) -> tuple[str, ...]:
    """The reference, the wrong answers or the question's own alternative, and the previous answer."""
    reference = item.answer or ""
    known = [reference, *(item.wrong_answers or _alternatives(item.question, reference)), previous or ""]
    pole = yes_or_no(reference, alone=True)
    if pole is not None and (not pole) not in (yes_or_no(text, alone=True) for text in known):
        opposites = ("True", "False") if reference.casefold().startswith(("true", "false")) else ("Yes", "No")
        known.append(opposites[pole])
    return tuple(filter(None, dict.fromkeys(known)))


def _alternatives(question: str, reference: str) -> list[str]:
    """What an either-or question offers beside the reference: "Which is larger, Jupiter or Saturn?"."""
    named = rf"(?i:{re.escape(reference.removesuffix('.'))})"
    other = r"([A-Z][\w-]*(?: [A-Z][\w-]*)*|\w[\w-]*)"
    either = (
        rf"\b{named},? or (?:an? |the )?{other}(?=[?.,]| \w+\?)|(?<= ){other},? or (?:an? |the )?{named}\b"
    )
    offered = (one or another for one, another in re.findall(either, question))
    return [text for text in offered if any(token.content for token in tokenise(text))]
