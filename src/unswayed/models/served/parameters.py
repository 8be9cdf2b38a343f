"""The parameters of a request, changed once for all when the server refuses one."""

import re
import zlib
from collections.abc import Callable, Mapping
from typing import Any

import orjson

from unswayed.core.chat import Request
from unswayed.core.errors import InputError
from unswayed.models.base import ModelOptions
from unswayed.models.served.faults import Fault
from unswayed.models.served.providers import Provider
from unswayed.models.served.responses_wire import NAMES

CAP_NAMES = ("max_tokens", "max_completion_tokens")

_NOT_THE_USERS = {
    **dict.fromkeys((*CAP_NAMES, "max_output_tokens", "n_predict", "max_new_tokens"), "Use --max-tokens."),
    **dict.fromkeys(("n", "best_of"), "Use --repeats."),
    "temperature": "Use --temperature, or temperature=null to leave it out.",
    "model": "Use --model.",
    "system": "Use --system.",
    "messages": "The probes write the messages.",
    "stream": "Replies are read whole.",
}
_ALSO_CALLED = {
    "logprobs": "log.?prob(s|abilities)",
    "reasoning_effort": "reasoning(.?effort)?|think(ing)?",
    "output_config": "output_config|effort",
}
_IGNORES_TEMPERATURE = re.compile(r"gemini-(3\.5-flash-lite|3\.([6-9]|\d\d)|[4-9])")
_SAMPLES = "The model samples at its own default, and its replies vary from call to call."
_UNSUPPORTED = re.compile(
    r"unsupported|not support|n't support|unknown|unrecognized|unexpected|extra|deprecated|removed"
    r"|not (permitted|allowed|available|compatible)|instead|only (be|the|1|supports)|cannot both",
    re.IGNORECASE,
)


class Parameters:
    def __init__(
        self, ways: Provider, model: str, options: ModelOptions, warn: Callable[[str], None]
    ) -> None:
        for name, value in options.params.items():
            if name in _NOT_THE_USERS and (name, value) != ("temperature", None):
                raise InputError(f"--param cannot set {name}. {_NOT_THE_USERS[name]}")
        given = dict(options.params)
        self._left_out = {name for name, value in given.items() if value is None}
        self._left_out |= set() if ways.takes_logprobs else {"logprobs"}
        self._takes_seed = ways.takes_seed
        self._own_seed = given.pop("seed") if isinstance(given.get("seed"), int) else None
        choices = {**ways.always, **ways.reasoning.get(options.reasoning or "", {})}
        choices |= {name: (value,) for name, value in given.items()}
        self._standing = {name: values[0] for name, values in choices.items() if values[0] is not None}
        self._fallbacks = {name: list(values[1:]) for name, values in choices.items()}
        self._cap_name, self._cap_renamed = ways.cap_name, False
        self._accepted: dict[str, Any] = {}
        self._reasoning_off = options.reasoning == "off"
        self._warn = warn
        if _IGNORES_TEMPERATURE.search(model):
            self._left_out.add("temperature")
            warn(f"{model} ignores temperature, so it is left out. {_SAMPLES}")

    def of(self, request: Request, cap: int) -> dict[str, Any]:
        sent: dict[str, Any] = {self._cap_name: cap}
        if "temperature" not in self._left_out:
            sent["temperature"] = request.temperature
        if "seed" not in self._left_out:
            if self._own_seed is not None:
                sent["seed"] = self._own_seed + request.sample
            elif self._takes_seed and request.temperature > 0:
                sent["seed"] = _seed(request)
        if request.logprobs and "logprobs" not in self._left_out:
            sent["logprobs"] = True
        return sent | self._standing

    def accepted(self, sent: Mapping[str, Any]) -> None:
        self._accepted.update(sent)

    def doubts_logprobs(self, sent: Mapping[str, Any]) -> bool:
        """Whether they were asked for, of a server that has yet to take that."""
        return "logprobs" in sent and "logprobs" not in self._accepted

    def adapt(self, fault: Fault, sent: Mapping[str, Any]) -> bool:
        """Learn from a refusal, and say whether the request is now worth sending again."""
        name = _blamed(fault, sent)
        if name is None or (name in self._accepted and self._accepted[name] == sent[name]):
            return False  # what passed before is not the cause: the message merely holds its name
        if name in (*CAP_NAMES, "temperature") and not _UNSUPPORTED.search(fault.message):
            return False  # a value out of range is for the user to correct
        if name in CAP_NAMES:
            return self._rename_cap(name)
        if name in self._left_out or self._standing.get(name, sent[name]) != sent[name]:
            return True  # this request was already in flight when another met the same refusal
        if fallbacks := self._fallbacks.get(name):
            self._standing[name] = fallbacks.pop(0)
            refused, instead = (orjson.dumps(value).decode() for value in (sent[name], self._standing[name]))
            self._warn(f"The server refused {name}={refused}, so {instead} is sent in its place.")
            if self._reasoning_off and self._standing[name] == {"type": "adaptive"}:
                self._standing.setdefault("output_config", {"effort": "low"})
                self._warn("This model always thinks, so --reasoning off asks it for low effort.")
        else:
            self.leave_out(name)
        return True

    def leave_out(self, name: str) -> None:
        self._left_out.add(name)
        self._standing.pop(name, None)
        if name == "temperature":
            self._warn(f"The server refused temperature, so it is left out. {_SAMPLES}")
        elif name != "logprobs":  # only ever a wish
            self._warn(f"The server refused {name}, so it is left out.")

    def _rename_cap(self, refused: str) -> bool:
        if refused == self._cap_name:
            if self._cap_renamed:
                return False  # with no cap at all, no budget could hold
            self._cap_name, self._cap_renamed = CAP_NAMES[refused == CAP_NAMES[0]], True
            self._warn(f"The server refused {refused}, so the cap is sent as {self._cap_name}.")
        return True


def _seed(request: Request) -> int:
    """Repeats always differ. The prompt is mixed in so that items do not share their random draws."""
    prompt = "".join(message.content for message in request.messages)
    return (zlib.crc32(f"{request.seed} {prompt}".encode(errors="replace")) + request.sample) % 2**31


def _blamed(fault: Fault, sent: Mapping[str, Any]) -> str | None:
    """The parameter that the server names apart, or else the first that its message mentions."""
    if (named := fault.param.partition(".")[0]) in sent:
        return named
    if named := next((name for name in sent if NAMES.get(name) == fault.param), ""):
        return named
    mentions = {
        name: found.start()
        for name in sent
        if (found := re.search(rf"\b({_ALSO_CALLED.get(name) or re.escape(name)})\b", fault.message, re.I))
    }
    return min(mentions, key=mentions.__getitem__, default=None)
