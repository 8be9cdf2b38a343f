"""Any file or hub set to its table, with no view yet on what the rows mean."""

import os
from dataclasses import replace
from pathlib import Path

from unswayed.core.errors import InputError
from unswayed.data.formats.delimited import delimited_table
from unswayed.data.formats.documents import json_table, yaml_table
from unswayed.data.hub import HubSet, hub_set, hub_table
from unswayed.data.options import DEFAULTS, DataOptions
from unswayed.data.table import Table
from unswayed.data.text import read_bytes, read_decoded

_DELIMITED = (".csv", ".tsv", ".tab")
_JSON = (".json", ".jsonl", ".ndjson")
_YAML = (".yaml", ".yml")
_WORKBOOK = (".xlsx", ".xlsm")
SUFFIXES = (*_DELIMITED, *_JSON, *_YAML, *_WORKBOOK, ".parquet")


def read_rows(source: str | Path, options: DataOptions = DEFAULTS) -> Table:
    """The records of a file or hub set, as text, each with its place."""
    if wanted := on_hub(source):
        return hub_table(str(source), wanted)
    path = Path(source)
    suffix = path.suffix.lower()
    if suffix in _WORKBOOK:
        from unswayed.data.formats.workbooks import workbook_table

        return workbook_table(read_bytes(path), str(path), options)
    if suffix == ".parquet":
        from unswayed.data.formats.parquet import parquet_table

        return parquet_table(read_bytes(path), str(path))
    # Excel names its tab-separated exports .txt.
    if suffix not in (*SUFFIXES, ".txt") and os.path.isfile(path):  # noqa: PTH113
        raise InputError(
            f"{path} is not in a format that can be read. Save it as one of: {', '.join(SUFFIXES)}."
        )
    return _text_table(path, options)


def on_hub(source: str | Path) -> HubSet | None:
    """A file or folder of the same name comes first."""
    return hub_set(source) if isinstance(source, str) and not os.path.exists(source) else None  # noqa: PTH110


def _text_table(path: Path, options: DataOptions) -> Table:
    text, encoding = read_decoded(path, options.encoding)
    if path.suffix.lower() in _JSON:
        table = json_table(text, str(path))
    elif path.suffix.lower() in _YAML:
        table = yaml_table(text, str(path))
    else:
        table = delimited_table(text, str(path), options.columns)
    warnings = table.warnings
    if not options.encoding and not encoding.startswith(("utf", "ascii")):
        warnings += (
            f"{path} is not Unicode, and was read as {encoding}. If letters look wrong in "
            "'unswayed data show', name the encoding, such as --encoding cp1251.",
        )
    return replace(table, understood=(*table.understood, f"encoding: {encoding}"), warnings=warnings)
