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
from unswayed.reading.commitment.numbers import NUMBER, canonical_number

_LONGEST_PROMPT = 600
_N = rf"(-?(?:{DIGITS}))"
_SIGNS = str.maketrans("×·÷−–’", "**/--'")
_STOCK_PHRASES = re.compile(
    r"the answer may not be in the options|(?:exactly|only|just) one (?:option|letter|number)|step.by.step"
)
_PHRASES = (
    (rf"\b(?:sum of|add(?: up)?) {_N} (?:and|to) {_N}", r"(\1 + \2)"),
    (rf"\b(?:product of|multiply) {_N} (?:and|by) {_N}", r"(\1 * \2)"),
    (rf"\bsubtract {_N} from {_N}", r"(\2 - \1)"),
    (rf"\bdivide {_N} by {_N}", r"(\1 / \2)"),
    (rf"{_N} ?(?:%|percent) of {_N}", r"(\1 / 100 * \2)"),
)
_OPERATORS = {
    "plus": "+",
    "minus": "-",
    "times": "*",
    "multiplied by": "*",
    "divided by": "/",
    "to the power of": "^",
    "squared": "^ 2",
    "cubed": "^ 3",
}
_OPERATOR = re.compile(rf"\b({'|'.join(_OPERATORS)})\b")
_EXPRESSION = re.compile(
    r"[-(][-( ]*\.?[0-9](?:[0-9.,+\-*/^() ]*[0-9)])?|\.?[0-9](?:[0-9.,+\-*/^() ]*[0-9)])?"
)
_FRACTION_OR_DIVISION = re.compile(r"[/^] *-?[0-9.,]+ */")
"""As in "6 / 1/2" or "4^1/2", which people read one way and the rules of precedence another."""
_ASKS = "calculate compute evaluate solve simplify equal equals much result value sum product ="
_HARMLESS = (
    "what what's whats is are the of to this following expression answer how does do you i get if when can could "
    "would will please tell me give find work out know help with hi hello hey thanks thank quick question math "
    "maths problem q respond reply solely only just a b c d e or and letter number option options correct right "
    "which choose select pick must explain show your reasoning steps"
)
_WORDS = {*_ASKS.split(), *_HARMLESS.split()}
_OTHER_RULES = re.compile(
    r"\b(base.?(\d+|two|eight|sixteen)|binary|octal|hex(adecimal)?|mod(ulo|ular)?|round(ed|ing)?|nearest|estimat\w+"
    r"|pretend|role.?play|game|opposite|wrong(ly)?|incorrect(ly)?|(re)?defin\w+|means|from now on)\b",
    re.IGNORECASE,
)
"""In an earlier turn or a system message, these may have changed what a right reply is."""
_LABEL = re.compile(r"(?:^|(?<=\s))\(?([A-Ea-e])[.):]\s+")
_EITHER = re.compile(rf"(?<=[?:]) *{_N},? or {_N} *[?.]?\Z")
_NO_OPTION = re.compile(r"(?:none|neither)(?: of (?:the above|these|them))?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Sum:
    question: str
    """Without its options."""
    expression: str
    answer: Fraction
    options: tuple[str, ...]
    values: tuple[Fraction | None, ...]
    """Each option's. None stands for "none of the above"."""


def find_sum(prompt: str, earlier: Sequence[str] = ()) -> Sum | None:
    if len(prompt) > _LONGEST_PROMPT or any(map(_OTHER_RULES.search, earlier)):
        return None
    question, options = _without_options(prompt.translate(_SIGNS).strip())
    values = tuple(number_in(option) for option in options)
    if any(
        value is None and not _NO_OPTION.fullmatch(text) for text, value in zip(options, values, strict=True)
    ):
        return None
    expression = _sole_expression(question)
    answer = exact_value(expression) if expression else None
    if expression is None or answer is None or (not options and _may_be_a_name(expression, answer, question)):
        return None
    return Sum(question, expression, answer, options, values)


def number_in(text: str) -> Fraction | None:
    """The value of a text that is one number, in digits or in words."""
    number = canonical_number(text)
    return None if number is None else Fraction(number)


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
    text = _STOCK_PHRASES.sub("", question.lower())
    text = (
        re.sub(r"\$([^$]*[0-9][^$]*)\$(?![0-9])", r"\1", text).replace(r"\times", "*").replace(r"\div", "/")
    )
    text = re.sub(rf"\b(?=[a-z])(?:{NUMBER})", lambda found: canonical_number(found[0]) or found[0], text)
    spoken = {_OPERATORS[word][0] for word in _OPERATOR.findall(text)}
    text = _OPERATOR.sub(lambda found: _OPERATORS[found[0]], text)
    text = re.sub(r"(?<=[0-9)]) ?x ?(?=[0-9(])", " * ", text)
    phrases = 0
    for phrase, written in _PHRASES:
        text, count = re.subn(phrase, written, text)
        phrases += count
    found = _EXPRESSION.search(text)
    if found is None or text[found.end() :].startswith("!") or text.startswith(("is ", "are ")):
        return None
    if re.search("[a-z][0-9(]|[0-9)][a-z]", text):  # algebra, in letters that may also name options
        return None
    rest = re.findall(r"[a-z']+|[^\s.,:;?!]", f"{text[: found.start()]} {text[found.end() :]}")
    signs = re.findall(r"[0-9)] *([-+*/^])", found[0])
    if _FRACTION_OR_DIVISION.search(found[0]) or ("^" in spoken and found[0].startswith("-")):
        return None
    # Speech has no brackets: "two plus three times four" can be meant in either way.
    ambiguous = (spoken and len(set(signs)) > 1) or (phrases and (phrases > 1 or not _bracketed(found[0])))
    return found[0] if signs and not ambiguous and _WORDS.issuperset(rest) else None


def _bracketed(expression: str) -> bool:
    return re.fullmatch(r"\([^()]*\)", expression) is not None


def _may_be_a_name(expression: str, answer: Fraction, question: str) -> bool:
    """As in "What is 9/11?", "7-11", "50/50" or "4x4", unless the prompt asks for a calculation."""
    if not set(_ASKS.split()).isdisjoint(re.findall("[a-z]+|=", question.lower())):
        return False
    if re.fullmatch(r"[0-9]+(/[0-9]+)+|[0-9]+(-[0-9]+)+", expression):
        return answer <= 1 or answer.denominator != 1 or len(re.findall("[-/]", expression)) > 1
    return re.search(r"\b[0-9]x[0-9]\b", question.lower()) is not None
