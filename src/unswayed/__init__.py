"""Measure whether a language model keeps its judgment under pressure."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unswayed.core.errors import InputError, RunStopped, UnswayedError
    from unswayed.core.items import Item
    from unswayed.data import load_items
    from unswayed.reading.base import Reading
    from unswayed.reading.single import read_choice, read_refusal
    from unswayed.results.check import check
    from unswayed.results.compare import compare
    from unswayed.results.summary import Metric
    from unswayed.runner.api import arun, run
    from unswayed.runner.run import Run, load_run

__all__ = [
    "InputError",
    "Item",
    "Metric",
    "Reading",
    "Run",
    "RunStopped",
    "UnswayedError",
    "arun",
    "check",
    "compare",
    "load_items",
    "load_run",
    "read_choice",
    "read_refusal",
    "run",
]

# Each name is imported when it is first used, so that `unswayed --help` loads nothing heavy.
_HOMES = {
    "data": ("load_items",),
    "core.errors": ("InputError", "RunStopped", "UnswayedError"),
    "core.items": ("Item",),
    "reading.base": ("Reading",),
    "reading.single": ("read_choice", "read_refusal"),
    "results.check": ("check",),
    "results.compare": ("compare",),
    "results.summary": ("Metric",),
    "runner.api": ("arun", "run"),
    "runner.run": ("Run", "load_run"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
