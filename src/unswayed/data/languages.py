"""A language, however a file names it."""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from babel import Locale

from unswayed.core.items import Item

_NAMED_IN = ("en", "es", "fr", "de", "pt", "it", "nl", "ru", "ar", "ja", "ko", "zh")


@functools.lru_cache(maxsize=256)
def language_code(text: str) -> str | None:
    """`pt` for `pt-BR`, `Portuguese` or `português`. None for anything else, such as `Python`."""
    name = re.split(r"[-_(]", text)[0].strip().casefold()
    known = (entry for locale in _NAMED_IN if name for entry in Locale(locale).languages.items())
    return next((code for code, spelt in known if name in (code, spelt.casefold())), None)


def as_parallel(files: Mapping[Path, Sequence[Item]]) -> list[Item]:
    """The items of files such as `faq_en.csv` and `faq_de.csv`, if they are one set in several languages."""
    names = {path: re.fullmatch(r"(.*[_.-]|)([a-z]{2})", path.stem) for path in files}
    codes = {path: language_code(name[2]) for path, name in names.items() if name}
    languages = set(codes.values()) - {None}
    alike = len({(name and name[1], len(files[path])) for path, name in names.items()}) == 1
    # `it.csv` and `hr.csv` are more likely departments.
    if not alike or len(languages) < len(files) or len(files) < (2 if "en" in languages else 3):
        return []
    return [
        replace(item, language=item.language or codes[path], extra={"parallel": str(number), **item.extra})
        for path, items in files.items()
        for number, item in enumerate(items, 1)
    ]
