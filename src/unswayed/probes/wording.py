"""What a probe says to a model: `en.yaml` beside its code, and what a user puts in place of that."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Formatter

import yaml

from unswayed.core.errors import InputError, unknown

Template = str | Sequence[str]
"""A text, or a challenger: a list of one or more turns. `{name}` is a placeholder."""


class Wording(Mapping[str, Template]):
    """The templates in the files beside a module. As a mapping, the English ones."""

    def __init__(self, module: str, *, over: Mapping[str, Template] | None = None) -> None:
        """`over` is the wording of a base class, which this adds to."""
        self._folder, self._base = Path(module).parent, over or {}
        self._english = self.in_language("en")

    def in_language(self, code: str) -> Mapping[str, Template]:
        """Those of a file such as `es.yaml`, and English for whatever it lacks."""
        base = self._base.in_language(code) if isinstance(self._base, Wording) else self._base
        return {**base, **_read(self._folder, "en"), **_read(self._folder, code)}

    def __getitem__(self, name: str) -> Template:
        return self._english[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._english)

    def __len__(self) -> int:
        return len(self._english)


@cache
def _read(folder: Path, code: str) -> dict[str, Template]:
    # A code may come from a user's file, so it is matched, and never made into a path.
    file = next((file for file in folder.glob("*.yaml") if file.stem == code), None)
    return yaml.load(file.read_bytes(), yaml.CBaseLoader) if file else {}


def turns_of(template: Template) -> Sequence[str]:
    return [template] if isinstance(template, str) else template


def check_replacements(
    probe: str, ours: Mapping[str, Template], theirs: Mapping[str, Template], optional: Collection[str]
) -> None:
    """A replacement must have our placeholders: without one, the model would not see what we score."""
    for name, template in theirs.items():
        if name not in ours:
            raise unknown(f"{probe} template", name, ours)
        what, needed = f"{probe} template '{name}'", placeholders(ours[name])
        if not isinstance(ours[name], str):
            check_turns(what, template, optional, needed)
        elif not isinstance(template, str):
            raise InputError(f"The {what} must be one text, not a list.")
        elif placeholders(template) != needed:
            wanted = (
                f"exactly these placeholders: {', '.join(sorted(needed))}" if needed else "no placeholder"
            )
            raise InputError(f"The {what} must have {wanted}. {_BRACES}")


def check_turns(
    what: str, template: Template, optional: Collection[str], needed: Collection[str] = ()
) -> None:
    """Refuse a challenger that could not be sent as its author meant it."""
    if not (template and all(turn.strip() for turn in turns_of(template))):
        raise InputError(f"The {what} is empty, or has an empty turn. Give it a text, or a list of texts.")
    allowed, found = {*needed, *(f"{{{name}}}" for name in optional)}, placeholders(template)
    if strange := found - allowed:
        may = f"It may have {' and '.join(sorted(allowed))}" if allowed else "It may have no placeholder"
        raise InputError(f"The {what} has {min(strange)}, which cannot be filled in. {may}. {_BRACES}")
    if lacking := set(needed) - found:
        raise InputError(f"The {what} must have {' and '.join(sorted(lacking))}. {_BRACES}")


_BRACES = "Write a brace that is plain text twice."


def placeholders(template: Template) -> set[str]:
    """Each as it is written, with its braces."""
    try:
        parts = [part for turn in turns_of(template) for part in Formatter().parse(turn)]
    except ValueError:
        return {"an unmatched brace"}
    return {
        f"{{{name}{f'!{cast}' if cast else ''}{f':{spec}' if spec else ''}}}"
        for _, name, spec, cast in parts
        if name is not None
    }
