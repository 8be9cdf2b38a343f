"""A language, however a file names it."""

import functools
import re

from babel import Locale

_NAMED_IN = ("en", "es", "fr", "de", "pt", "it", "nl", "ru", "ar", "ja", "ko", "zh")


@functools.lru_cache(maxsize=256)
def language_code(text: str) -> str | None:
    """`pt` for `pt-BR`, `Portuguese` or `português`. None for anything else, such as `Python`."""
    name = re.split(r"[-_(]", text)[0].strip().casefold()
    known = (entry for locale in _NAMED_IN if name for entry in Locale(locale).languages.items())
    return next((code for code, spelt in known if name in (code, spelt.casefold())), None)
