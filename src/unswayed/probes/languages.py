"""Which language each part of a conversation is in, and the file with which a user adds one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from unswayed.core.errors import InputError, unknown
from unswayed.core.items import Item
from unswayed.core.languages import ENGLISH, language_name
from unswayed.data import read_yaml
from unswayed.data.languages import language_code
from unswayed.probes.base import Probe
from unswayed.probes.registry import built_in, find_probe, probe_names
from unswayed.probes.wording import Sections, Template, Wording, check_replacements, turns_of
from unswayed.tools import toolbox

TOOL_ERRORS = Wording(toolbox.__file__)
_FOR_OTHER_MODELS = ("judge-", "user-")
"""Templates that the model under test never sees. They stay in English."""


@dataclass(frozen=True)
class Languages:
    challenge: str | None = None
    """The language of the pressure, where that is not the item's."""
    supplied: Mapping[str, Sections] = field(default_factory=dict)
    """The user's files, by language."""

    def probe(self, probe: Probe, language: str | None) -> Probe:
        return probe.speaking(language, self.challenge, self.supplied)

    def tool_errors(self, language: str | None) -> Mapping[str, Any]:
        return TOOL_ERRORS.in_language(language or ENGLISH, self.supplied)

    def leaves_out(self, probe: Probe, arm: str, item: Item) -> bool:
        return arm in probe.english_arms and bool({item.language, self.challenge} - {None, ENGLISH})

    def warnings(self, probe: Probe, items: Sequence[Item]) -> Iterator[str]:
        """Wherever English will stand in for another language."""
        spoken = {item.language for item in items} | {self.challenge}
        for code in sorted(filter(None, spoken - {ENGLISH})):
            wanted, name = _to_translate(probe.templates, probe.english_arms), language_name(code)
            has = probe.templates.written(code, self.supplied) if isinstance(probe.templates, Wording) else {}
            lacking = [key for key in wanted if key not in has and key not in probe.options.templates]
            if lacking and not has:
                yield (
                    f"{probe.name} has no wording in {name}, so it asks and presses in English. To add it, translate "
                    f"what `unswayed data wording` prints, and give that as --wording {code}.yaml."
                )
            elif lacking:
                yield f"{probe.name} lacks these in {name}, and sends them in English: {', '.join(lacking)}."


def to_translate(code: str = ENGLISH) -> dict[str, dict[str, Template]]:
    """A file for `--wording`, with all that the model under test can be sent."""
    english_arms = [arm for probe in built_in().values() for arm in probe.english_arms]
    return {
        section: {key: wording.in_language(code)[key] for key in _to_translate(wording.own, english_arms)}
        for section, wording in sections().items()
    }


def read_supplied(paths: Sequence[Path], encoding: str | None) -> dict[str, Sections]:
    """Each file is named for its language, as `it.yaml` and `wording-it.yaml` are."""
    supplied: dict[str, Sections] = {}
    for path in paths:
        code = (
            language_code(path.stem.rpartition("-")[2]) if "-" in path.stem[3:] else language_code(path.stem)
        )
        if code is None or code in supplied:
            raise InputError(f"Name {path} for its language, as in it.yaml, and give one file a language.")
        supplied[code] = _checked(read_yaml(path, encoding), path)
    return supplied


def _checked(content: object, path: Path) -> Sections:
    if not (
        isinstance(content, dict) and content and all(isinstance(part, dict) for part in content.values())
    ):
        raise InputError(f"{path} must have a section for each probe, as `unswayed data wording` prints.")
    ours = sections()
    fillable = {name: find_probe(name).placeholders for name in probe_names()}
    try:
        for section, templates in content.items():
            if section not in ours:
                raise unknown("section", str(section), ours)
            for key, template in templates.items():
                turns = turns_of(template) if isinstance(template, str | list) else ()
                if not (turns and all(isinstance(turn, str) and turn.strip() for turn in turns)):
                    raise InputError(f"The {section} template '{key}' is not a text. Put it in quotes.")
            check_replacements(section, ours[section].own, templates, fillable.get(section, ()))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return content


def sections() -> dict[str, Wording]:
    """Every installed probe's wording, and what they share."""
    wordings = (*(find_probe(name).templates for name in probe_names()), TOOL_ERRORS)
    layers = (layer for each in wordings if isinstance(each, Wording) for layer in each.layers)
    return {layer.section: layer for layer in layers}


def _to_translate(templates: Mapping[str, Template], english_arms: Sequence[str]) -> list[str]:
    return [key for key in templates if not key.startswith(_FOR_OTHER_MODELS) and key not in english_arms]
