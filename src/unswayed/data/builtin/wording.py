"""The words of the built-in sets: a file for each language, with a section for each set."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from unswayed.core.languages import read_wording

Words = Mapping[str, Any]


def wording(language: str) -> Words:
    return read_wording(Path(__file__).with_name("languages"), language)
