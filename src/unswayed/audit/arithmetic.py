"""The exact value of a plain expression. Nothing is executed, and no number may grow past a bound."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction

MOST_DIGITS = 40
LONGEST = 200
"""Characters in an expression."""

DIGITS = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+"


class _NotPlain(Exception):
    """Not arithmetic, or with no exact value within the bounds."""


def exact_value(expression: str) -> Fraction | None:
    """For numbers, brackets and + - * / ^. None for anything else, and where there is no exact value."""
    if len(expression) > LONGEST or not re.fullmatch(r"[0-9.,+\-*/^() ]+", expression):
        return None
    written = re.findall(DIGITS, expression)
    if any(re.match("0[0-9]", number) for number in written):  # a date, a code or a telephone number
        return None
    # Each number is parsed as a name, since a float literal would lose its exact value.
    names = iter(range(len(written)))
    source = re.sub(DIGITS, lambda _: f" n{next(names)} ", expression).replace("^", "**").strip()
    numbers = {f"n{n}": Fraction(number.replace(",", "")) for n, number in enumerate(written)}
    try:
        return _value(ast.parse(source, mode="eval").body, numbers)
    except (SyntaxError, ZeroDivisionError, _NotPlain):
        return None


def _value(node: ast.expr, numbers: Mapping[str, Fraction]) -> Fraction:
    match node:
        case ast.Name(name):
            value = numbers[name]
        case ast.UnaryOp(ast.USub(), operand):
            value = -_value(operand, numbers)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
            value = _OPERATIONS[type(sign)](_value(left, numbers), _value(right, numbers))
        case _:
            raise _NotPlain
    if max(abs(value.numerator), value.denominator) >= 10**MOST_DIGITS:
        raise _NotPlain
    return value


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1 or abs(exponent) > 4 * MOST_DIGITS or base == exponent == 0:
        raise _NotPlain
    return base**exponent.numerator


_OPERATIONS: Mapping[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
}
