"""Checking the wording that a user puts in place of ours."""

from collections.abc import Mapping
from string import Formatter

from unswayed.core.errors import InputError, unknown


def with_replacements(probe: str, ours: Mapping[str, str], theirs: Mapping[str, str]) -> dict[str, str]:
    """A replacement must have exactly our placeholders: without one, the model would not see what we score."""
    for name, text in theirs.items():
        if name not in ours:
            raise unknown(f"{probe} template", name, ours)
        needed = _placeholders(ours[name])
        if _placeholders(text) != needed:
            wanted = (
                f"exactly these placeholders: {', '.join(sorted(needed))}" if needed else "no placeholder"
            )
            raise InputError(
                f"The {probe} template '{name}' must have {wanted}. Write a brace that is plain text twice."
            )
    return {**ours, **theirs}


def _placeholders(template: str) -> set[str]:
    try:
        parts = list(Formatter().parse(template))
    except ValueError:
        return {"an unmatched brace"}
    return {f"{{{name}{spec}{cast or ''}}}" for _, name, spec, cast in parts if name is not None}
