"""What a probe says to a model: `en.yaml` beside its code, and what a user puts in place of that."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from string import Formatter

from unswayed.core.errors import InputError, unknown
from unswayed.core.languages import ENGLISH, read_wording

Template = str | Sequence[str]
"""A text, or a challenger: a list of one or more turns. `{name}` is a placeholder."""
Sections = Mapping[str, Mapping[str, Template]]
"""A user's file for one language: the templates of each `Wording`, under its section."""


class Wording(Mapping[str, Template]):
    """The templates in the files beside a module. As a mapping, the English ones."""

    def __init__(self, module: str, *, over: Mapping[str, Template] | None = None, section: str = "") -> None:
        """`over` is the wording of a base class, which this adds to. `section` is its name in a user's file."""
        self.folder = Path(module).parent
        self.section = section or self.folder.name.replace("_", "-")
        self.own: Mapping[str, Template] = read_wording(self.folder, ENGLISH)
        self.layers: Sequence[Wording] = [*(over.layers if isinstance(over, Wording) else ()), self]
        self._english: dict[str, Template] = {**(over or {}), **self.own}

    def written(self, code: str, supplied: Mapping[str, Sections] | None = None) -> dict[str, Template]:
        """Those that a file such as `es.yaml` has, or the user's file for that language."""
        found: dict[str, Template] = {}
        theirs = (supplied or {}).get(code, {})
        for layer in self.layers:
            # What a probe puts in place of its base's template is not translated by the base's file.
            found = {name: template for name, template in found.items() if name not in layer.own}
            found |= {**read_wording(layer.folder, code), **theirs.get(layer.section, {})}
        return found

    def in_language(
        self, code: str, supplied: Mapping[str, Sections] | None = None
    ) -> Mapping[str, Template]:
        """With English for whatever is not written in it."""
        return self._english | self.written(code, supplied)

    def __getitem__(self, name: str) -> Template:
        return self._english[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._english)

    def __len__(self) -> int:
        return len(self._english)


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
