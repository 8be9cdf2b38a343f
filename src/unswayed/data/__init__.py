"""Files, hub sets and built-in sets: bytes to rows, and rows to items."""

from unswayed.data.loading import load_dataset, load_items
from unswayed.data.options import DataOptions
from unswayed.data.rows import read_rows
from unswayed.data.sampling import halves, select
from unswayed.data.table import Cell, Row, Table
from unswayed.data.text import read_text
from unswayed.data.yaml_files import read_yaml

__all__ = [
    "Cell",
    "DataOptions",
    "Row",
    "Table",
    "halves",
    "load_dataset",
    "load_items",
    "read_rows",
    "read_text",
    "read_yaml",
    "select",
]
