"""Telling whether a Python function is still the one whose replies were stored.

Its own source is not enough: the prompt is often a constant beside it, and the work is often in a function
that it calls. So both count, as far as they are in its module. State that the code itself changes, such as
a counter, does not; nor can we see into other modules, files or services.
"""

import ast
import dis
import inspect
import linecache
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, FunctionType, MethodType

from unswayed.items import digest

_CONSTANTS = (str, bytes, int, float, type(None))
_ASSIGNMENTS = ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR")


def fingerprint(function: object) -> str:
    functions: dict[FunctionType, None] = {}
    values = list(_reachable("", function, None, functions))
    assigned = {
        step.argval
        for found in functions
        for code in _nested(found.__code__)
        for step in dis.get_instructions(code)
        if step.opname in _ASSIGNMENTS and step.argval not in code.co_cellvars
    }
    return digest(
        [(_source(found), _definitions(found)) for found in functions],
        [pair for pair in values if pair[0] not in assigned],
    )


def _reachable(
    name: str, value: object, module: str | None, functions: dict[FunctionType, None]
) -> Iterator[tuple[str, str]]:
    """The constants that a value leads to. Functions met on the way are added to `functions`."""
    if isinstance(value, _CONSTANTS):
        yield name, repr(value)
        return
    for inner_name, inner in _parts(name, value, module, functions):
        inner_module = value.__module__ if isinstance(value, FunctionType) else module
        yield from _reachable(inner_name, inner, inner_module, functions)


def _parts(
    name: str, value: object, module: str | None, functions: dict[FunctionType, None]
) -> list[tuple[str, object]]:
    if isinstance(value, tuple):
        return [(name, part) for part in value]
    if isinstance(value, partial):
        return [(name, value.func), (name, value.args), *value.keywords.items()]
    if isinstance(value, MethodType):
        return [(name, value.__func__), *_attributes(value.__self__)]
    if hasattr(value, "__wrapped__") and inspect.isroutine(value) and value not in functions:
        return [(name, inspect.unwrap(value))]
    if not isinstance(value, FunctionType):
        is_the_model = module is None and callable(value)
        return [(name, type(value).__call__), *_attributes(value)] if is_the_model else []
    if value in functions or module not in (None, value.__module__):
        return []
    functions[value] = None
    used = dict.fromkeys(used for code in _nested(value.__code__) for used in code.co_names)
    return [
        *((used_name, value.__globals__[used_name]) for used_name in used if used_name in value.__globals__),
        *inspect.getclosurevars(value).nonlocals.items(),
        ("", value.__defaults__),
        *(value.__kwdefaults__ or {}).items(),
    ]


def _attributes(instance: object) -> list[tuple[str, object]]:
    return [(name, value) for name, value in getattr(instance, "__dict__", {}).items() if not callable(value)]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _definitions(function: FunctionType) -> list[str]:
    """How its module defines the other names that it uses: lists, dicts, clients and classes."""
    used = {name for code in _nested(function.__code__) for name in code.co_names}
    statements = _module_statements("".join(linecache.getlines(function.__code__.co_filename)))
    found: dict[str, None] = {}
    for defines, uses, text in reversed(statements):
        if defines & used:
            used |= uses
            found[text] = None
    return list(found)


@lru_cache(maxsize=8)
def _module_statements(source: str) -> list[tuple[set[str], set[str], str]]:
    """Each assignment and class at the top of a module: the names that it defines, those it uses, and itself."""
    statements = []
    with suppress(SyntaxError):  # a notebook's cell need not be Python
        for node in ast.parse(source).body:
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.ClassDef):
                names = [name for name in ast.walk(node) if isinstance(name, ast.Name)]
                stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
                defines = {node.name} if isinstance(node, ast.ClassDef) else stored
                statements.append((defines, {name.id for name in names}, ast.unparse(node)))
    return statements


def _source(function: FunctionType) -> str:
    """Lambdas can share a line, and what was typed at a prompt has no source: for those, the compiled code."""
    if function.__name__ != "<lambda>":
        with suppress(OSError):
            return inspect.getsource(function)
    return repr(
        [
            (code.co_code, code.co_names, [c for c in code.co_consts if isinstance(c, (*_CONSTANTS, tuple))])
            for code in _nested(function.__code__)
        ]
    )
