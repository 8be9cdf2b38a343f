"""Gathering a study's settings from a config file and from what overrides it, and writing them down."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from unswayed.calls.participant import Participant
from unswayed.core.errors import InputError
from unswayed.data import read_text, read_yaml
from unswayed.models.served.redaction import public_url, without_keys
from unswayed.runner.settings import PEER, ROLES, ModelSettings, Settings, comma_separated, parse

FROM_PYTHON = "(rows from Python)"
"""Stands in a summary for data that was never in a file."""
FORMAT = 1
_HOW_IT_IS_RUN = ("out", "reuse", "fresh", "dry_run", "budget", "batch")


def merged(given: Mapping[str, Any]) -> dict[str, Any]:
    """`given` holds flags or keyword arguments, None where unset. They override the file under `config`."""
    flags = {name: value for name, value in given.items() if value is not None}
    config = flags.pop("config", None)
    settings = _read_config(Path(config), flags.get("encoding")) if config else {}
    in_file = settings.get("probes")
    if isinstance(in_file, Mapping) and not isinstance(flags.get("probes"), Mapping):
        # Named probes keep their sections of the file, less whatever a flag says instead.
        names = comma_separated(flags.get("probes", list(in_file)))
        flags["probes"] = {name: _without(in_file.get(name), flags) for name in names}
    return settings | flags


def gather_settings(given: Mapping[str, Any]) -> Settings:
    """The `merged` settings, checked, and with the system prompt read from its file."""
    settings = merged(given)
    if isinstance(system := settings.get("system"), str) and system.startswith("@"):
        settings["system"] = read_text(Path(os.path.expanduser(system[1:])), settings.get("encoding")).strip()
    elif isinstance(system, str) and os.path.isfile(system):  # noqa: PTH113 (False, not an error, for long text)
        raise InputError(f"The system prompt is the name of a file. To use the file's text, write @{system}.")
    return parse(Settings, settings)


def _without(section: object, keys: Mapping[str, Any]) -> object:
    if not isinstance(section, Mapping):
        return section
    return {key: value for key, value in section.items() if key not in keys}


def _read_config(path: Path, encoding: str | None) -> dict[str, Any]:
    content = read_yaml(path, encoding)
    if not isinstance(content, dict):
        raise InputError(f"{path} must hold settings by name, such as 'model: openai:gpt-6-luna'.")
    if (version := content.pop("format", FORMAT)) != FORMAT:
        raise InputError(
            f"{path} has format {version}, and this unswayed reads up to {FORMAT}. Upgrade unswayed."
        )
    settings = _section(content, path.parent)
    if isinstance(probes := settings.get("probes"), dict):
        settings["probes"] = {
            name: _section(own, path.parent) if isinstance(own, dict) else own for name, own in probes.items()
        }
    return settings


def _section(content: Mapping[Any, Any], folder: Path) -> dict[str, Any]:
    """Keys may be spelt as the flags are, and a path is relative to the file that names it."""
    section = {str(key).replace("-", "_"): value for key, value in content.items() if value is not None}
    for key in {"data", "model", *ROLES, PEER, "system", "tools", "wording"} & section.keys():
        section[key] = _beside(section[key], folder)
    if isinstance(section.get("out"), str):
        section["out"] = folder / os.path.expanduser(section["out"])
    return section


def _beside(value: Any, folder: Path) -> Any:
    if isinstance(value, list):
        return [_beside(part, folder) for part in value]
    if isinstance(value, dict) and "spec" in value:
        return _section(value, folder) | {"spec": _beside(value["spec"], folder)}
    if isinstance(value, str) and (
        match := re.fullmatch(r"(@|endpoint:|hf:|python:|)([^:\n]{1,200})(:\w+|)", value)
    ):
        prefix, path, function = match[1], os.path.expanduser(match[2]), match[3]
        if os.path.exists(folder / path):  # noqa: PTH110 (False, not an error, for odd text)
            return f"{prefix}{folder / path}{function}"
    return value


def recorded(
    settings: Settings, subjects: Sequence[Participant], others: Sequence[Participant]
) -> list[dict[str, Any]]:
    """The settings that reproduce each model's run, in the shape of a config file, and with no key in them."""
    unrecorded = {
        "data",
        "probes",
        "model",
        *(role + part for role in (*ROLES, PEER) for part in ("", "_base_url", "_price")),
        *ModelSettings.model_fields,
        *_HOW_IT_IS_RUN,
    }
    reached = {
        each.role: {"spec": each.model.name, **_reach(settings.others()[each.role])} for each in others
    }
    shared = {
        **{role: reached.pop(role, None) for role in ROLES},
        PEER: list(reached.values()),
        "probes": {
            probe: own.model_dump(mode="json", exclude={"data"}, exclude_defaults=True)
            | {"data": _named(own.data)}
            for probe, own in settings.probes.items()
        },
        "data": _named(settings.data),
        **settings.model_dump(mode="json", exclude=unrecorded),
    }
    return [
        {"model": subject.model.name, **_reach(given), **shared, "temperature": own.temperature}
        for subject, given, own in zip(subjects, settings.subjects(), settings.of_each_subject(), strict=True)
    ]


def _reach(model: ModelSettings) -> dict[str, Any]:
    return {
        **model.model_dump(mode="json", include={"reasoning", "concurrency", "price"}),
        **model.model_dump(include={"reasoning_tokens"}, exclude_none=True),
        "base_url": [public_url(url) for url in model.base_url],
        "param": without_keys(model.param),
    }


def _named(sources: list[Any]) -> list[str]:
    return [str(source) if isinstance(source, str | os.PathLike) else FROM_PYTHON for source in sources]
