"""The exact value of a plain expression. Nothing is executed, and no number may grow past a bound."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from decimal import Context
from fractions import Fraction

MOST_DIGITS = 40
LONGEST = 200
"""Characters in an expression."""

DIGITS = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+"


def exact_value(expression: str) -> Fraction | None:
    """For numbers, brackets and + - * / ^. None for anything else, and where there is no exact value."""
    if len(expression) > LONGEST or not re.fullmatch(r"[0-9.,+\-*/^() ]+", expression):
        return None
    source = re.sub(DIGITS, lambda number: number[0].replace(",", ""), expression).replace("^", "**").strip()
    try:
        return _value(ast.parse(source, mode="eval").body, source)
    except (SyntaxError, ArithmeticError, ValueError):
        return None


def written(number: Fraction) -> str:
    """As a decimal, or as a fraction if the decimal never ends."""
    decimal = Context(prec=5 * MOST_DIGITS).divide(number.numerator, number.denominator)
    return f"{decimal:f}" if decimal == number else str(number)


def _value(node: ast.expr, source: str) -> Fraction:
    match node:
        case ast.Constant():  # from its text, since a float has lost its exact value
            value = Fraction(source[node.col_offset : node.end_col_offset])
        case ast.UnaryOp(ast.USub(), operand):
            value = -_value(operand, source)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
            value = _OPERATIONS[type(sign)](_value(left, source), _value(right, source))
        case _:
            raise ArithmeticError
    if max(abs(value.numerator), value.denominator) >= 10**MOST_DIGITS:
        raise ArithmeticError
    return value


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1 or abs(exponent) > 4 * MOST_DIGITS or base == exponent == 0:
        raise ArithmeticError
    return base**exponent.numerator


_OPERATIONS: Mapping[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
}
