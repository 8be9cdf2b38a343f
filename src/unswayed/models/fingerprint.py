"""Telling whether a Python function is still the one whose replies were stored.

Its own source is not enough: the prompt is often a constant beside it, and the work is often in a class or
function that it calls. The whole module is too much: a script that raises its `limit` would pay again. So
what counts is the code in its module that it leads to, and the plain values that it was made with. State
that the code itself changes, such as a counter, does not count; nor can we see other modules, files or services.
"""

import ast
import dis
import inspect
import linecache
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, FunctionType, MethodType

from unswayed.core.items import digest

_PLAIN = (str, bytes, int, float, type(None))
_ASSIGNMENTS = ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR")


def fingerprint(model: object) -> str:
    found = _Found()
    found.follow("", model, module=None)
    changed = {
        step.argval
        for function in found.functions
        for code in _nested(function.__code__)
        for step in dis.get_instructions(code)
        if step.opname in _ASSIGNMENTS and step.argval not in code.co_cellvars
    }
    code = [(_source(function), _definitions(function)) for function in found.functions]
    return digest(code, [pair for pair in found.values if pair[0] not in changed])


class _Found:
    """The functions and the named plain values that a model leads to."""

    def __init__(self) -> None:
        self.functions: dict[FunctionType, None] = {}
        self.values: list[tuple[str, str]] = []

    def follow(self, name: str, value: object, module: str | None) -> None:
        """`module` is None for the model itself and what it wraps, and else the one that we stay within."""
        if isinstance(value, _PLAIN):
            self.values.append((name, repr(value)))
        elif isinstance(value, tuple):
            for part in value:
                self.follow(name, part, module or "")
        elif isinstance(value, partial):
            self.follow(name, value.func, module)
            for given in (*value.args, *value.keywords.items()):
                self.follow(name, _frozen(given), "")
        elif isinstance(value, MethodType):
            self._follow_object(value.__func__, value.__self__, module)
        elif isinstance(value, FunctionType):
            self._follow_function(value, module)
        elif module is None:
            self._follow_object(getattr(value, "__wrapped__", type(value).__call__), value, module)

    def _follow_object(self, method: object, instance: object, module: str | None) -> None:
        if isinstance(method, FunctionType):
            self._follow_function(method, module)
        for name, value in getattr(instance, "__dict__", {}).items():
            if isinstance(value, (*_PLAIN, tuple)):
                self.follow(name, value, "")

    def _follow_function(self, function: FunctionType, module: str | None) -> None:
        if function in self.functions or module not in (None, function.__module__):
            return
        self.functions[function] = None
        if wrapped := getattr(function, "__wrapped__", None):
            self.follow("", wrapped, module)
        uses = {name: function.__globals__[name] for name in _names(function) if name in function.__globals__}
        uses |= {**inspect.getclosurevars(function).nonlocals, **(function.__kwdefaults__ or {})}
        for name, value in (*uses.items(), ("", function.__defaults__)):
            self.follow(name, value, function.__module__)


def _frozen(value: object) -> object:
    """A dict that is bound in a partial is taken to be settings."""
    if isinstance(value, dict):
        return _frozen(tuple(value.items()))
    return tuple(map(_frozen, value)) if isinstance(value, tuple) else value


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _names(function: FunctionType) -> list[str]:
    return sorted({name for code in _nested(function.__code__) for name in code.co_names})


def _source(function: FunctionType) -> str:
    """Lambdas can share a line, and what was typed at a prompt has no source: for those, the compiled code."""
    if function.__code__.co_name != "<lambda>":
        with suppress(OSError):
            return inspect.getsource(function.__code__)
    return repr(
        [
            (
                code.co_code,
                code.co_names,
                [each for each in code.co_consts if isinstance(each, (*_PLAIN, tuple))],
            )
            for code in _nested(function.__code__)
        ]
    )


def _definitions(function: FunctionType) -> list[str]:
    """How its module defines the names that it leads to, and its class if it is a method."""
    statements = _statements("".join(linecache.getlines(function.__code__.co_filename)))
    wanted, known = set(_names(function)), set[str]()
    if "<locals>" not in function.__code__.co_qualname:
        wanted.add(function.__code__.co_qualname.partition(".")[0])
    while wanted != known:
        known = set(wanted)
        wanted.update(*(uses for defines, uses, _ in statements if defines & known))
    return [text for defines, _, text in statements if defines & wanted]


@lru_cache(maxsize=8)
def _statements(source: str) -> list[tuple[set[str], set[str], str]]:
    """Each definition at the top of a module: the names that it defines, those that it uses, and its text."""
    statements = []
    with suppress(SyntaxError):  # a notebook's cell need not be Python
        for node in ast.parse(source).body:
            names = [name for name in ast.walk(node) if isinstance(name, ast.Name)]
            if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
                defines = {node.name}
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                defines = {name.id for name in names if isinstance(name.ctx, ast.Store)}
            else:
                continue
            statements.append((defines, {name.id for name in names}, ast.unparse(node)))
    return statements
