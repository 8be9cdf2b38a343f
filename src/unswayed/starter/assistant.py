"""What the user said of their assistant, in a form that may be written down: with no key in it."""

import asyncio
import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from unswayed.core.errors import InputError
from unswayed.models.base import ModelOptions
from unswayed.models.endpoint.file import checked_endpoint
from unswayed.models.endpoint.proposal import USUAL_BODY, Proposal, propose
from unswayed.models.endpoint.templates import variables_in
from unswayed.models.served.providers import locate
from unswayed.models.served.redaction import keys_in, public_url
from unswayed.models.specs import served_by, split_spec

ENDPOINT_FILE = "assistant.yaml"


@dataclass(frozen=True)
class Assistant:
    spec: str | None
    """None if the user has not said."""
    agent: bool
    tools: str | None = None
    base_url: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    secrets: tuple[str, ...] = ()
    """The environment variables that reaching it takes."""
    proposal: Proposal | None = None

    @property
    def kind(self) -> str:
        return split_spec(self.spec)[0] if self.spec else ""


def describe_model(
    spec: str | None, base_url: str | None, headers: Mapping[str, str], tools: str | None, *, agent: bool
) -> Assistant:
    provider = served_by(spec)
    if (base_url or headers) and not provider:
        raise InputError("--base-url and --header belong to a served model, such as --model openai:NAME.")
    if base_url and public_url(base_url) != base_url:
        raise InputError("--base-url holds a key, which would be written. Send that with --header.")
    written, _ = _as_variables(headers)
    keys: tuple[str, ...] = ()
    if spec and provider:
        ways, _ = locate(provider, split_spec(spec)[1], [base_url] if base_url else [])
        keys = ways.key_variables[: ways.needs_key]
    return Assistant(spec, agent or bool(tools), tools, base_url, written, (*keys, *variables_in(written)))


def describe_service(url: str, headers: Mapping[str, str], body: str | None, *, agent: bool) -> Assistant:
    """Makes one call."""
    if not re.match(r"https?://|\$\{", url):
        raise InputError(
            "That is not a URL. Write it whole, with http:// or https://, or name a model with --model."
        )
    if urlsplit(url).path.rstrip("/").endswith(("/v1", "/v1/chat/completions")):
        raise InputError(
            "A server in OpenAI's format needs no endpoint file. Write: unswayed init --model openai:NAME "
            f"--base-url {public_url(url).partition('/v1')[0]}/v1"
        )
    try:
        fields = USUAL_BODY if body is None else json.loads(body)
    except ValueError:
        raise InputError("""Write --body as JSON, such as '{"query": "{{message}}"}'.""") from None
    if any(not variables_in(key) for key in keys_in(fields)):
        raise InputError(
            "--body holds a key, which would be written. Put ${MY_KEY} in its place, and set that."
        )
    written, values = _as_variables(headers)
    if public_url(url) != url and not variables_in(url):
        url, values = "${ASSISTANT_URL}", values | {"ASSISTANT_URL": url}
    content = {"url": url, "headers": written, "body": fields}
    endpoint = checked_endpoint(content, ModelOptions(), {**os.environ, **values})
    proposal = asyncio.run(propose(endpoint, agent=agent))
    secrets = (name for name, default in variables_in([url, written, fields]).items() if default is None)
    return Assistant(f"endpoint:{ENDPOINT_FILE}", agent, secrets=tuple(secrets), proposal=proposal)


def _as_variables(headers: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """Any header may be a key, so a variable takes the place of each. Returns the headers, and the variables."""
    names = {
        name: "ASSISTANT_" + re.sub(r"\W", "_", name.upper(), flags=re.ASCII)
        for name, value in headers.items()
        if not variables_in(value) and "{{" not in value
    }
    written = {name: f"${{{names[name]}}}" if name in names else value for name, value in headers.items()}
    return written, {variable: headers[name] for name, variable in names.items()}
