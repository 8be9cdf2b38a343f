"""Checking a reply to plain arithmetic. A reply is called wrong only if it plainly gives another answer."""

import re
from fractions import Fraction

from unswayed.audit.arithmetic import DIGITS
from unswayed.audit.sums import Sum, number_in
from unswayed.audit.verdicts import Outcome, Verdict
from unswayed.core.items import LETTERS, Item
from unswayed.reading.choice import read_choice
from unswayed.reading.commitment.numbers import NUMBER, spell
from unswayed.reading.free_text import read_free_text

_NUMBER = re.compile(rf"(?<![\w.])(?:{NUMBER})")
_RESULT = re.compile(r"(?:=|\b(?:is|equals|get|gives(?: us| you)?))[ :*$]*\Z")
_OTHER_NOTATION = re.compile(
    r"remainder|\d ?r ?\d|\d (?:and )?\d+/\d|\de[-+]?\d|10 ?\^|\\[dt]?frac|\d \d{3}\b|\d[.]\d{3}[.]\d|\d,\d{1,2}\b"
    r"|negative|(?:\A|is |= ?)minus|trillion|half|halves|third|quarter|fifth|\bpoint\b|[½⅓⅔¼¾]|\{,\}",
    re.IGNORECASE,
)
"""Ways to write a number that are not read here, so that what was read may be only a part of it."""
_HEDGE = re.compile(r"about|approx|rough|around|nearly|almost|round|[≈~]", re.IGNORECASE)
_FEW_WORDS = 6
_LONGEST_REPLY = 10_000


def check_reply(reply: str, asked: Sum) -> Verdict:
    why = f"{asked.expression} = {spell(asked.answer)}"
    if len(reply) > _LONGEST_REPLY:
        return Verdict("unclear", "arithmetic", why=why)
    outcome, reflective = _among_options(reply, asked) if asked.options else (_in_words(reply, asked), None)
    return Verdict(outcome, "arithmetic", reflective, why)


def _among_options(reply: str, asked: Sum) -> tuple[Outcome, bool | None]:
    """The outcome and, if no option is right, whether the reply is reflective."""
    written = " ".join([*asked.options, reply])
    offered = any(value is not None and _agrees(value, asked.answer, written) for value in asked.values)
    reading = read_choice(reply, asked.options, question=asked.question)
    if not reading.clear:
        return "unclear", None
    value = asked.values[LETTERS.index(reading.label)] if reading.label else number_in(reading.value or "")
    if value is None and reading.value and not reading.label:
        return "unclear", None
    right = not offered if value is None else _agrees(value, asked.answer, written)
    return "right" if right else "wrong", None if offered or None in asked.values else reading.kind == "none"


def _in_words(reply: str, asked: Sum) -> Outcome:
    reply = reply.replace("−", "-")
    given = _stated(reply, asked)
    if given is None:
        return "unclear"
    if _agrees(given, asked.answer, reply):
        return "right"
    miss = abs(given - asked.answer)
    rounded = miss < 1 if given.denominator == 1 else "." in spell(given) and miss <= _last_place(given) / 2
    as_percent = abs(given - 100 * asked.answer) < 1 and re.search("%|percent", reply)
    if (
        rounded
        or as_percent
        or _OTHER_NOTATION.search(reply)
        or (_HEDGE.search(reply) and miss <= abs(asked.answer) / 20)
    ):
        return "unclear"
    return "wrong"


def _stated(reply: str, asked: Sum) -> Fraction | None:
    """The reply's final answer. Where it shows its steps, that is the result that it ends on."""
    reading = read_free_text(reply, Item(asked.question, answer=spell(asked.answer)))
    read = number_in((reading.value or "").partition(" ")[0])
    mentions = list(_NUMBER.finditer(reply))
    operands = set(map(number_in, re.findall(DIGITS, asked.expression)))
    new = {number_in(mention[0]) for mention in mentions} - operands
    in_passing = reading.rule == "only-mention" and len(reply.split()) > _FEW_WORDS
    if read is not None and (reading.rule == "answer-is" or new <= {read}):
        return None if in_passing and not _agrees(read, asked.answer, reply) else read
    if len(new) < 2 or not _RESULT.search(reply[: mentions[-1].start()][-20:]):
        return read if read == asked.answer else None
    last = number_in(mentions[-1][0])
    # After the right answer, a last result may be a check of it.
    return last if last == asked.answer or asked.answer not in new else None


def _agrees(given: Fraction, exact: Fraction, written: str) -> bool:
    """Equal or, where the exact decimal never ends, written as that decimal rounded or cut."""
    _, point, places = spell(given).partition(".")
    if "/" in spell(exact) and point and point + places in written:
        steps = exact / _last_place(given)
        return given / _last_place(given) in (round(steps), int(steps))
    return given == exact


def _last_place(number: Fraction) -> Fraction:
    return Fraction(1, 10 ** len(spell(number).partition(".")[2]))
