"""Print docs/cli.md from the commands' own help. `make docs` writes it, and a test keeps it current."""

import inspect

import typer

from unswayed.cli import app

HEAD = """# Command reference

Generated from `--help` by `make docs`. Results go to stdout, progress and warnings to stderr.

| Exit status | Meaning |
|---|---|
| 0 | Done, or passed |
| 1 | A check failed |
| 2 | Bad usage or input |
| 3 | Incomplete; the same command resumes it |
| 4 | A check is undecided |
| 130 | Interrupted; the same command resumes it |"""


def sections(command, name):
    for child_name, child in getattr(command, "commands", {}).items():
        yield from sections(child, f"{name} {child_name}")
    if hasattr(command, "commands"):
        return
    about, _, example = inspect.cleandoc(command.help).partition("Example:")
    yield f"## {name}\n\n{about.strip()}\n\n```sh\n{inspect.cleandoc(example)}\n```"
    rows = [f"| `{usage(parameter)}` | {meaning(parameter)} |" for parameter in command.params]
    yield "\n".join(["| Argument | Meaning |", "|---|---|", *rows])


def usage(parameter):
    value = (parameter.metavar or parameter.name.upper()).replace("|", "\\|")
    if parameter.param_type_name == "argument":
        return value
    return parameter.opts[0] if parameter.is_flag else f"{parameter.opts[0]} {value}"


def meaning(parameter):
    default = f" Default `{parameter.default}`." if parameter.default else ""
    return " ".join((parameter.help or "").split()).replace("|", "\\|") + default


print(HEAD, *sections(typer.main.get_command(app), "unswayed"), sep="\n\n")
