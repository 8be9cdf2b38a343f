"""What can go wrong. Each message says what happened, where, and what to do next."""

import difflib
import importlib.metadata
import importlib.util
import json
from collections.abc import Collection, Iterable, Mapping
from typing import Literal, TypeVar
from urllib.parse import urlsplit
from urllib.request import url2pathname

T = TypeVar("T")
FailureKind = Literal["filtered", "too-long", "empty", "error"]
MISFIT = "the response does not fit"
"""How a failure's detail says that an endpoint file may be at fault."""


class UnswayedError(Exception):
    """An error whose message is written for the user. The command prints it and exits."""

    exit_status = 2
    advice = ""
    """How to go on, which only those that catch it on its way out may know."""

    def __str__(self) -> str:
        return f"{super().__str__()}\n{self.advice}" if self.advice else super().__str__()


class InputError(UnswayedError):
    """Bad usage or input: running the same command again cannot help."""


class RunStopped(UnswayedError):
    """The run cannot go on now (a server is down, a quota or budget is spent), but can be resumed."""

    exit_status = 3


class CallFailed(UnswayedError):
    """One call gave no usable reply. It ends its conversation, which is counted apart and never scored.

    Only the kind `error` may pass on another try, so only that kind leaves a run incomplete.
    """

    exit_status = 3

    def __init__(self, kind: FailureKind, detail: str = "") -> None:
        super().__init__(kind, detail)
        self.kind = kind
        self.detail = detail

    @property
    def score(self) -> str:
        """The score that marks its conversation, so that a figure can say why it lacks that one."""
        return f"failed_{'misfit' if MISFIT in self.detail else self.kind}"

    def __str__(self) -> str:
        return f"{self.kind}: {self.detail}" if self.detail else self.kind


class SessionLost(Exception):
    """A service that keeps the history cannot continue this conversation, so it starts again.

    `failure` is the turn that failed. It is None when the session belonged to an earlier process.
    """

    def __init__(self, failure: CallFailed | None = None) -> None:
        super().__init__(failure)
        self.failure = failure


class NotStored(Exception):
    """A run that is only scored again has come to a call that it never made."""


class Queued(Exception):
    """The request waits for a batch. Its conversation is played again after the wave."""


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a misspelt name: the nearest known one, or else all of them."""
    names = list(known)
    nearest = difflib.get_close_matches(name, names, n=1)
    hint = f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(names) or '(none)'}."
    return InputError(f"Unknown {what} '{name}'. {hint}")


def known_keys(given: T, keys: Collection[str]) -> T:
    """What was given, unless it is a mapping with a key that is not one of these."""
    for key in given if isinstance(given, Mapping) else ():
        if key not in keys:
            raise unknown("setting", str(key), keys)
    return given


def require_extra(extra: str, *modules: str, needed_for: str) -> None:
    """Stop with the exact install command unless these top-level modules are installed."""
    if missing := [module for module in modules if importlib.util.find_spec(module) is None]:
        raise InputError(
            f"{needed_for} needs {', '.join(missing)}. Install the '{extra}' extra:\n"
            f"  pip install {_requirement(extra)}"
        )


def _requirement(extra: str) -> str:
    """Name the place that this copy came from: on PyPI, the bare name is not ours."""
    origin = json.loads(importlib.metadata.distribution("unswayed").read_text("direct_url.json") or "{}")
    if "vcs_info" in origin:
        return f'"unswayed[{extra}] @ {origin["vcs_info"]["vcs"]}+{origin["url"]}"'
    if "dir_info" in origin:
        editable = "-e " if origin["dir_info"].get("editable") else ""
        return f'{editable}"{url2pathname(urlsplit(origin["url"]).path)}[{extra}]"'
    if "url" in origin:
        return f'"unswayed[{extra}] @ {origin["url"]}"'
    return f'".[{extra}]"   (in a clone of unswayed)'
