"""What a failed HTTP exchange means: try again, give up on this request, or stop the run."""

import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Any

from unswayed.core.chat import Reply
from unswayed.core.errors import CallFailed, InputError, RunStopped, UnswayedError
from unswayed.models.served.redaction import public_url


class Cause(Enum):
    UNREACHABLE = auto()
    """No connection was made, so the server never saw the request."""
    DROPPED = auto()
    TIMED_OUT = auto()
    SERVER_ERROR = auto()
    RATE_LIMITED = auto()
    QUOTA_SPENT = auto()
    BAD_KEY = auto()
    FORBIDDEN = auto()
    NOT_FOUND = auto()
    REDIRECTED = auto()
    FILTERED = auto()
    TOO_LONG = auto()
    INVALID = auto()


PASSING = {Cause.UNREACHABLE, Cause.DROPPED, Cause.TIMED_OUT, Cause.SERVER_ERROR, Cause.RATE_LIMITED}
"""The causes that waiting may cure."""


@dataclass(eq=False)
class Fault(Exception):
    """One attempt that failed. Its message holds no key."""

    cause: Cause
    message: str
    status: int = 0
    param: str = ""
    """The parameter that the server blames, if it names one apart from its message."""
    wait: float = 0.0
    """The seconds that the server asks us to wait."""
    url: str = ""

    def __str__(self) -> str:
        said = self.message if len(self.message) <= 400 else f"{self.message[:400]}..."
        return f"{self.url}: HTTP {self.status}: {said}" if self.status else f"{self.url}: {said}"

    def as_error(self, key_advice: str) -> UnswayedError:
        """What this means for the caller, once neither waiting nor changing the request can help."""
        match self.cause:
            case Cause.FILTERED:
                return CallFailed("filtered", str(self))
            case Cause.TOO_LONG:
                return CallFailed("too-long", str(self))
            case Cause.QUOTA_SPENT:
                return RunStopped(f"The quota or credit is spent. {self}\nAdd credit or raise the limit.")
            case Cause.BAD_KEY | Cause.FORBIDDEN:
                return InputError(f"The server refused access. {self}\n{key_advice}")
            case Cause.NOT_FOUND:
                return InputError(
                    f"The server knows no such model or path. {self}\n"
                    "Check the model's name and the URL (a base URL usually ends in /v1)."
                )
            case Cause.REDIRECTED:
                return InputError(
                    f"{self}\nKeys and prompts do not follow it. If you trust that address, use it."
                )
        return CallFailed("error", str(self))


class NoReply(Exception):
    """Raised by a reader for a 200 that holds no reply. `evidence` is the part that says why."""

    def __init__(self, evidence: Any, billed: Reply | None = None) -> None:
        self.evidence = evidence
        self.billed = billed
        """The usage that came with it all the same."""


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases), re.IGNORECASE)


# The bare word "quota" is not here: Gemini and Azure use it for limits that pass within a minute.
_QUOTA_SPENT = _any_of(
    r"insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)",
    r"billing_(error|hard_limit|not_active)|credit balance is too low|insufficient (credits|balance)",
    r"reached your specified (workspace )?API usage limits|key limit exceeded",
)
_BAD_KEY = _any_of(r"invalid_api_key|api.key.(not valid|invalid|expired)|(valid|incorrect) api key")
_NO_MODEL = _any_of(
    r"model_not_found|DeploymentNotFound|not a valid model|(invalid|unknown) model\b",
    r"\bmodel\W+\S+ (does not exist|not found)|model not found",
)
_FILTERED = _any_of(
    r"content_filter|content_policy|content management policy|content filtering policy",
    r"invalid_prompt|moderation|was flagged|prohibited_content",
)
_TOO_LONG = _any_of(
    r"context.(length|size|window|limit)|(prompt|input) is too long|max_model_len|request_too_large",
    r"exceeds the maximum number of tokens|string_above_max_length|`inputs` (tokens|must have less)",
)
_STATUS_OF_TYPE = {"invalid_request_error": 400, "authentication_error": 401, "not_found_error": 404}


def diagnose(status: int, headers: Mapping[str, str], body: Any, hide: Callable[[str], str]) -> Fault:
    """Read an error in any provider's shape. `body` is parsed JSON, or the text if it was not JSON."""
    if 300 <= status < 400:
        return Fault(
            Cause.REDIRECTED, f"a redirect to {hide(public_url(headers.get('location', '')))}", status
        )
    error = _error_in(body)
    message = str(error.get("message") or error.get("detail") or error or "an empty body")
    details = error.get("metadata") or error.get("details") or ""
    if isinstance(details, dict) and details.get("raw"):  # OpenRouter wraps the provider's own words
        message += f" ({details['raw']})"
    if isinstance(details, dict):  # the prompt's own words must not decide what the fault is
        details = {name: value for name, value in details.items() if name != "flagged_input"}
    evidence = f"{error.get('type')} {error.get('code')} {details} {message}" if error else ""
    meant = status if status >= 300 else _status_within(error)
    if isinstance(body, str):  # a gateway's page, whose prose says nothing about our request
        evidence = "" if "<" in body else body
        message = re.sub(r"(?s)<(script|style).*?</\1>|<[^<>]*>", " ", hide(message)[:20_000])
    return Fault(
        _cause(meant, evidence),
        " ".join(hide(message).split()),
        status,
        param=str(error.get("param") or ""),
        wait=_wait_asked(headers, evidence),
    )


def _error_in(body: Any) -> Mapping[str, Any]:
    if isinstance(body, list) and body:  # Gemini
        body = body[0]
    if isinstance(body, dict) and body.get("error"):
        return _error_in(body["error"])
    return body if isinstance(body, dict) else {"message": body} if body else {}


def _status_within(error: Mapping[str, Any]) -> int:
    """The status that an error inside a 200 stands for."""
    code = str(error.get("code"))
    if re.fullmatch(r"[45]\d\d", code):
        return int(code)
    if "rate_limit" in f"{code} {error.get('type')}":
        return 429
    return _STATUS_OF_TYPE.get(str(error.get("type")), 200)


def _cause(status: int, evidence: str) -> Cause:
    if _QUOTA_SPENT.search(evidence):
        return Cause.QUOTA_SPENT
    if status in (429, 529):
        return Cause.RATE_LIMITED
    if status == 402:
        return Cause.RATE_LIMITED if re.search("in.flight", evidence) else Cause.QUOTA_SPENT
    if status in (401, 407) or (status < 500 and _BAD_KEY.search(evidence)):
        return Cause.BAD_KEY
    if status in (404, 405) or (status < 500 and _NO_MODEL.search(evidence)):
        return Cause.NOT_FOUND
    if status == 500 and re.search(r"logprobs|role not supported|requires --jinja", evidence):
        return Cause.INVALID  # llama.cpp's servers report these refusals as their own faults
    if status >= 500 or status in (408, 409, 425, 499):
        return Cause.SERVER_ERROR
    if status == 413 or _TOO_LONG.search(evidence):
        return Cause.TOO_LONG
    if status >= 400 and _FILTERED.search(evidence):
        return Cause.FILTERED
    if status == 403:
        return Cause.FORBIDDEN
    return Cause.INVALID if status >= 400 else Cause.SERVER_ERROR


def _wait_asked(headers: Mapping[str, str], evidence: str) -> float:
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    if said := re.search(r"(?:retryDelay\W+|(?:retry|try again) in )(\d+(?:\.\d+)?)(m?s)", evidence):
        return float(said[1]) / (1000 if said[2] == "ms" else 1)
    return 0.0
