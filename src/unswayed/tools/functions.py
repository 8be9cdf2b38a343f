"""A module's typed functions as tools. The module is imported anew for each conversation, so state is its own."""

import importlib
import inspect
import json
import sys
import sysconfig
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic import PydanticUserError, TypeAdapter, validate_call

from unswayed.core.chat import Tool
from unswayed.core.errors import InputError
from unswayed.core.items import digest
from unswayed.models.served.redaction import environment_redactor
from unswayed.tools.toolbox import Functions, Toolbox

Function = Callable[..., Any]
_LIBRARIES = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), str(Path(__file__).parents[1]))


def tools_in_module(spec: str) -> Toolbox:
    """`spec` is a module's name, or the path of its file."""
    if not spec or (":" in spec and not spec.endswith(".py")):
        raise InputError(f"--tools python:{spec} should name just a module, as in python:my_tools.")
    folder, name = (
        (Path(spec).resolve().parent, Path(spec).stem) if spec.endswith(".py") else (Path.cwd(), spec)
    )
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    # The state may as well be in a file beside it that it imports, such as db.py.
    with _forgotten({name, *_modules_in(folder)}):
        module = _imported(name, folder)
        own = {name: module, **_modules_in(folder)}
        tools = tuple(_tool(key, function) for key, function in _functions(module).items())
        for key in own:
            del sys.modules[key]
    if not tools:
        raise InputError(
            f"python:{spec} defines no function to use as a tool. Names that start with _ are skipped."
        )

    def start() -> Functions:
        with _forgotten(own):
            functions = _functions(_imported(name, folder))
            return {key: partial(_call, validate_call(function)) for key, function in functions.items()}

    sources = (Path(each.__file__).read_bytes().hex() for each in own.values() if each.__file__)
    return Toolbox(tools, start, digest(sorted(sources)))


def _call(function: Function, arguments: dict[str, Any]) -> object:
    return function(**arguments)


def _modules_in(folder: Path) -> dict[str, ModuleType]:
    """The user's own imported modules."""
    files = {
        name: getattr(module, "__dict__", {}).get("__file__") for name, module in list(sys.modules.items())
    }
    return {
        name: sys.modules[name]
        for name, file in files.items()
        if name != "__main__"
        and isinstance(file, str)
        and file.startswith(str(folder))
        and _is_own(Path(file))
    }


def _is_own(file: Path) -> bool:
    return file.suffix == ".py" and not any(file.is_relative_to(folder) for folder in _LIBRARIES)


@contextmanager
def _forgotten(names: Collection[str]) -> Iterator[None]:
    """Inside, these modules have not been imported. Afterwards, the rest of the program has its own again."""
    kept = {name: sys.modules.pop(name) for name in names if name in sys.modules}
    try:
        yield
    finally:
        for name in names:
            sys.modules.pop(name, None)
        sys.modules.update(kept)


def _imported(name: str, folder: Path) -> ModuleType:
    try:
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [f for f in frames if f.filename.startswith(str(folder)) and _is_own(Path(f.filename))]
        where = f"{own[-1].filename}, line {own[-1].lineno}: " if own else ""
        cause = f"{where}{type(error).__name__}: {error}"
        raise InputError(
            environment_redactor().message(f"Cannot import the tools python:{name}. {cause}")
        ) from error


def _functions(module: ModuleType) -> dict[str, Function]:
    """Those in `__all__`, or else the public ones that it defines. What it only imports is never run."""
    listed = getattr(module, "__all__", None)
    return {
        name: value
        for name, value in vars(module).items()
        if inspect.isroutine(value)
        and (name in listed if listed else not name.startswith("_") and value.__module__ == module.__name__)
    }


def _tool(name: str, function: Any) -> Tool:
    where = f"{inspect.getsourcefile(inspect.unwrap(function))}, line {inspect.getsourcelines(function)[1]}"
    hide = "If it is not a tool, start its name with _."
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise InputError(
                f"{where}: a model names each argument, so {name} cannot take {parameter}. {hide}"
            )
        if parameter.annotation is parameter.empty:
            raise InputError(
                f"{where}: give {parameter.name} a type, as in {name}({parameter.name}: str). {hide}"
            )
    try:
        schema = TypeAdapter(function).json_schema()
    except (PydanticUserError, NameError) as error:
        cause = str(error).partition(". ")[0].splitlines()[0]
        raise InputError(
            f"{where}: the types of {name} cannot be written as JSON ({cause}). {hide}"
        ) from error
    for described in schema["properties"].values():
        described.pop("title", None)
    return Tool(name, inspect.getdoc(function) or "", json.dumps(schema, ensure_ascii=False))
