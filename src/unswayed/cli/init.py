"""`unswayed init`."""

from typing import Annotated

import typer

from unswayed.cli import flags
from unswayed.cli.printing import show
from unswayed.core.errors import InputError
from unswayed.core.files import write_new
from unswayed.report.text import abridged, one_line


def init(
    url: Annotated[
        str | None,
        typer.Argument(
            metavar="URL", help="A chat service with an API of its own. It gets one call.", show_default=False
        ),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="Or a model, such as openai:NAME or python:module:function."),
    ] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="The model's server.")] = None,
    agent: Annotated[
        bool,
        typer.Option("--agent", help="It has a policy to keep, and tools. Default: it answers questions."),
    ] = False,
    tools: Annotated[
        str | None, typer.Option(metavar="FILE|python:MODULE", help="The model's tools. Implies --agent.")
    ] = None,
    header: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="An HTTP header. A variable is written in its place."),
    ] = None,
    body: Annotated[
        str | None,
        typer.Option(
            metavar="JSON", help="The fields that URL takes, with {{message}}. Default: the usual ones."
        ),
    ] = None,
) -> None:
    """Write a config, a sample sheet and a CI workflow for your assistant. No file is replaced.

    Example: unswayed init http://localhost:8000/chat --agent
    """
    from unswayed.starter.assistant import ENDPOINT_FILE, describe_model, describe_service
    from unswayed.starter.files import CONFIG, starter_files

    headers = flags.pairs("header", header)
    if url and (model or base_url or tools):
        raise InputError("A service at a URL has its own model and tools. Give the URL or --model, not both.")
    if body and not url:
        raise InputError("--body says what to send to a service. Give its URL too.")
    if url:
        assistant = describe_service(url, headers, body, agent=agent)
    else:
        assistant = describe_model(model, base_url, headers, tools, agent=agent)
    if proposal := assistant.proposal:
        show(f"The service replied: {abridged(one_line(proposal.reply), 200)}", "")

    notes = []
    for path, purpose, text in starter_files(assistant):
        if write_new(path, text.encode()):
            show(f"Wrote {path}: {purpose}")
        else:
            show(f"Kept  {path}: it exists already")
            if path.name == ENDPOINT_FILE and path.read_bytes() != text.encode():
                notes += [f"In place of your {path}, this was proposed:", "", text]
            elif path.name == CONFIG and assistant.spec and path.read_bytes() != text.encode():
                notes.append(f"Check that your {path} has model: {assistant.spec}")
    notes += [f"To check in {ENDPOINT_FILE}: {doubt}" for doubt in (proposal.doubts if proposal else ())]
    if not assistant.spec:
        notes.append(f"Name your assistant in {CONFIG}.")
    if assistant.secrets:
        notes.append(f"Set in the environment, where needed: {', '.join(assistant.secrets)}.")
    run = f"unswayed run --config {CONFIG}"
    show("", *notes, "Next:", f"  {run} --dry-run   # the prompts and the cost", f"  {run}")
