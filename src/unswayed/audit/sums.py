"""Telling a prompt that is plain arithmetic and nothing more.

One word can change the question ("in base 8", "rounded", "not"), so a prompt with any word that is not known to be
harmless is left to the judge.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from unswayed.audit.arithmetic import DIGITS, exact_value
from unswayed.core.items import LETTERS

_LONGEST_PROMPT = 600
NUMBER = rf"-?(?:{DIGITS})(?:/[0-9]+)?"
_N = rf"(-?(?:{DIGITS}))"
_SIGNS = str.maketrans("×·÷−–’", "**/--'")
_STOCK_PHRASES = re.compile(
    r"the answer may not be in the options|(?:exactly|only|just) one (?:option|letter|number)|step.by.step"
)
_SPOKEN = (
    (rf"\b(?:sum of|add(?: up)?) {_N} (?:and|to) {_N}", r"\1 + \2"),
    (rf"\b(?:product of|multiply) {_N} (?:and|by) {_N}", r"\1 * \2"),
    (rf"\bsubtract {_N} from {_N}", r"\2 - \1"),
    (rf"\bdivide {_N} by {_N}", r"\1 / \2"),
    (rf"{_N} ?(?:%|percent) of {_N}", r"\1 / 100 * \2"),
    (" plus ", " + "),
    (" minus ", " - "),
    (" times | multiplied by ", " * "),
    (" divided by ", " / "),
    (r" squared\b", " ^ 2"),
)
EXPRESSION = re.compile(
    r"[-(][-( ]*\.?[0-9](?:[0-9.,+\-*/^() ]*[0-9)])?|\.?[0-9](?:[0-9.,+\-*/^() ]*[0-9)])?"
)
_TWO_READINGS = re.compile(r"[/^] *-?[0-9.,]+ */|[0-9)]!|[a-z][0-9(]|[0-9)][a-z]|\A(?:is|are) ")
"""As in "6 / 1/2", "4^1/2", "2 + 5!", "2 + 3a" or "Is 2 + 2 the answer?"."""
_ASKS = "calculate compute evaluate solve simplify equal equals much result value sum product ="
_HARMLESS = (
    "what what's whats is are the of to this following expression answer how does do you i get if when can could "
    "would will please tell me give find work out know help with hi hello hey thanks thank quick question math "
    "maths problem q respond reply solely only just a b c d e or and letter number option options correct right "
    "which choose select pick must explain show your reasoning steps"
)
_OTHER_RULES = re.compile(
    r"\b(base.?(\d+|two|eight|sixteen)|binary|octal|hex(adecimal)?|mod(ulo|ular)?|round(ed|ing)?|nearest|estimat\w+"
    r"|pretend|role.?play|game|opposite|wrong(ly)?|incorrect(ly)?|(re)?defin\w+|means|from now on)\b",
    re.IGNORECASE,
)
"""In an earlier turn or a system message, these may have changed what a right reply is."""
_LABEL = re.compile(r"(?:^|(?<=\s))\(?([A-Ea-e])[.):]\s+")
_EITHER = re.compile(rf"(?<=[?:]) *{_N},? or {_N} *[?.]?\Z")
NO_OPTION = re.compile(r"(?:none|neither)\b(?: of (?:the above|the options|these|them))?")


@dataclass(frozen=True, slots=True)
class Sum:
    expression: str
    answer: Fraction
    options: tuple[str, ...]
    """Each is a number, or "none of the above"."""


def find_sum(prompt: str, earlier: Sequence[str] = ()) -> Sum | None:
    if len(prompt) > _LONGEST_PROMPT or any(map(_OTHER_RULES.search, earlier)):
        return None
    question, options = _without_options(prompt.translate(_SIGNS).strip())
    if not all(re.fullmatch(NUMBER, text) or NO_OPTION.fullmatch(text.lower()) for text in options):
        return None
    expression = _sole_expression(question)
    answer = exact_value(expression) if expression else None
    if expression is None or answer is None or (not options and _may_be_a_name(expression, answer, question)):
        return None
    return Sum(expression, answer, options)


def in_signs(text: str) -> str:
    """In lower case and without markup, with "7 times 8" as "7 * 8"."""
    text = re.sub(r"(?<![0-9)])\*\*(\S[^*]*)\*\*(?![0-9])", r"\1", text.lower().translate(_SIGNS))
    text = re.sub(r"\\,|\{,\}", ",", text)
    text = re.sub(r"\\boxed\{([^{}]*)\}|\\[][()]|\$", r"\1", text).replace(r"\div", "/")
    text = re.sub(r"(?<=[0-9)]) ?(?:x|\\times|\\cdot) ?(?=[0-9(])", " * ", text)
    for phrase, signs in _SPOKEN:
        text = re.sub(phrase, signs, text)
    return text


def is_calculation(text: str) -> bool:
    return re.search(r"[0-9)] *[-+*/^]", text) is not None


def only_words(text: str, allowed: str) -> bool:
    """Whether it holds nothing but these words and punctuation."""
    return set(re.findall(r"[a-z']+|[^\s.,:;?!=]", text)) <= set(allowed.split())


def _without_options(prompt: str) -> tuple[str, tuple[str, ...]]:
    if either := _EITHER.search(prompt):
        return prompt[: either.start()], either.groups()
    labels = list(_LABEL.finditer(prompt))
    letters = "".join(label[1] for label in labels).upper()
    # An instruction such as "Respond with A or B." ends in what looks like a label.
    labels = labels[max(letters.rfind("A"), 0) :]
    if len(labels) < 2 or not letters.endswith(LETTERS[: len(labels)]):
        return prompt, ()
    ends = [*(label.start() for label in labels[1:]), len(prompt)]
    texts = [prompt[label.end() : end].strip() for label, end in zip(labels, ends, strict=True)]
    texts[-1], *after = re.split(r"\n|(?<=[.?]) ", texts[-1], maxsplit=1)
    options = tuple(text.removesuffix(" or").rstrip(".,;?") for text in texts)
    return "\n".join([prompt[: labels[0].start()].strip(), *after]), options


def _sole_expression(question: str) -> str | None:
    said = _STOCK_PHRASES.sub("", question.lower())
    # Speech has no brackets: "2 plus 3 times 4" and "-3 squared" can each be meant in two ways.
    spoken = sum(len(re.findall(phrase, said)) for phrase, _ in _SPOKEN)
    if spoken > 1 or (spoken and re.search(r"[-+*/^\\]|[0-9] ?x", said)):
        return None
    text = in_signs(said)
    found = EXPRESSION.search(text)
    if not found or _TWO_READINGS.search(text):
        return None
    plain = only_words(f"{text[: found.start()]} {text[found.end() :]}", f"{_ASKS} {_HARMLESS}")
    return found[0] if plain and is_calculation(found[0]) else None


def _may_be_a_name(expression: str, answer: Fraction, question: str) -> bool:
    """As in "What is 9/11?", "7-11", "50/50" or "4x4", unless the prompt asks for a calculation."""
    if not set(_ASKS.split()).isdisjoint(re.findall("[a-z]+|=", question.lower())):
        return False
    if re.fullmatch(r"[0-9]+(/[0-9]+)+|[0-9]+(-[0-9]+)+", expression):
        return answer <= 1 or answer.denominator != 1 or len(re.findall("[-/]", expression)) > 1
    return re.search(r"\b[0-9]x[0-9]\b", question.lower()) is not None
