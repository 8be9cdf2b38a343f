"""YAML, with bounds: typed for settings, as text for questions."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

import yaml

from unswayed.core.errors import InputError
from unswayed.data import limits
from unswayed.data.text import read_text

_TAG = "tag:yaml.org,2002:"


class _Settings(yaml.CSafeLoader):
    """Refuses a repeated key. As in YAML 1.2, `off`, `no` and dates are text."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"the key '{key.value}' is given twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


class _Cells(_Settings):
    """Every scalar is the text that was typed, except that a field set to null is empty."""

    def construct_sequence(self, node: yaml.SequenceNode, deep: bool = False) -> list[Any]:
        return [
            entry.value if isinstance(entry, yaml.ScalarNode) else self.construct_object(entry, deep)
            for entry in node.value
        ]


def _as_typed(_: yaml.CSafeLoader, node: yaml.ScalarNode) -> object:
    return node.value


def _true_or_false(_: yaml.CSafeLoader, node: yaml.ScalarNode) -> object:
    return {"true": True, "false": False}.get(node.value.lower(), node.value)


_Settings.add_constructor(_TAG + "bool", _true_or_false)
for _kind in ("timestamp", "value"):
    _Settings.add_constructor(_TAG + _kind, _as_typed)
for _kind in ("bool", "int", "float"):
    _Cells.add_constructor(_TAG + _kind, _as_typed)


def read_yaml(path: str | Path, encoding: str | None = None) -> Any:
    """The one document of a settings file, or None if it is empty."""
    documents = _load(read_text(path, encoding), str(path), _Settings)
    if len(documents) > 1:
        raise InputError(f"{path} holds {len(documents)} YAML documents. Keep one, and remove the '---'.")
    return documents[0] if documents else None


def yaml_documents(text: str, source: str) -> list[object]:
    return _load(text, source, _Cells)


def _load(text: str, source: str, loader: type[_Settings]) -> list[Any]:
    limits.YAML_CHARACTERS.check(len(text), source)
    try:
        _check_bounds(text, source)
        return [document for document in yaml.load_all(text, loader) if document is not None]
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f"{source}, line {mark.line + 1}, column {mark.column + 1}" if mark else source
        problem = ", ".join(part for part in (error.context, error.problem) if part)
        raise InputError(
            f"{where} is not valid YAML: {problem}. Indent with spaces, and put quotes around text "
            "that holds ': ' or starts with a symbol."
        ) from error
    except (yaml.YAMLError, ValueError, KeyError, TypeError) as error:  # also a value unfit for its !!tag
        raise InputError(f"{source} is not valid YAML: {error}. Correct that value.") from error


def _check_bounds(text: str, source: str) -> None:
    """Measure the document as it would be with its aliases written out, before anything is built."""
    values = characters = repeats = 0
    anchored: dict[str | None, tuple[int, int]] = {}
    opened: list[tuple[str | None, int, int]] = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.ScalarEvent):
            values += 1
            characters += len(event.value)
            anchored[event.anchor] = 1, len(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values, characters))
            values += 1
            anchored[event.anchor] = limits.YAML_REPEATS.most + 1, 0  # an alias inside it has no end
            limits.DEPTH.check(len(opened), source)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, characters_before = opened.pop()
            anchored[anchor] = values - values_before, characters - characters_before
        elif isinstance(event, yaml.AliasEvent):
            more_values, more_characters = anchored.get(event.anchor, (0, 0))
            values += more_values
            repeats += more_values
            characters += more_characters
            limits.YAML_REPEATS.check(repeats, source)
            limits.YAML_CHARACTERS.check(characters, source)
    limits.CELLS.check(values, source)
