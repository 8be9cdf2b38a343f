"""Which language a set is in, however it says so, and which of its items are translations of each other."""

import functools
import heapq
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from babel import Locale

from unswayed.core.errors import InputError
from unswayed.core.items import Dataset, Item
from unswayed.core.languages import ENGLISH, LANGUAGES, language_name

IDENTIFIED = "identified from the text"
_NAMED_IN = ("en", "es", "fr", "de", "pt", "it", "nl", "ru", "ar", "ja", "ko", "zh")
_SAMPLE, _LONGEST = 60, 400
_LIKELY, _SURE = 0.5, 0.9
_PLAINLY_ENGLISH = re.compile(r"(?i)\b(?:the|what|which|who|how|why|you|please|and|this)\b")


@functools.lru_cache(maxsize=256)
def language_code(text: str) -> str | None:
    """`pt` for `pt-BR`, `Portuguese` or `português`. None for anything else, such as `Python`."""
    name = re.split(r"[-_(]", text)[0].strip().casefold()
    known = (entry for locale in _NAMED_IN if name for entry in Locale(locale).languages.items())
    return next((code for code, spelt in known if name in (code, spelt.casefold())), None)


def checked_code(text: str) -> str:
    if code := language_code(text):
        return code
    raise InputError(f"'{text}' is not a language. Give a code such as fr, or a name such as French.")


def checked_codes(texts: Sequence[str]) -> list[str]:
    """Each may be a list with commas. `all` is every language that we have wording in."""
    names = [name.strip() for text in texts for name in text.split(",") if name.strip()]
    return list(LANGUAGES if names == ["all"] else dict.fromkeys(map(checked_code, names)))


def as_parallel(files: Mapping[Path, Sequence[Item]]) -> list[Item]:
    """The items of files such as `faq_en.csv` and `faq_de.csv`, if they are one set in several languages."""
    names = {path: re.fullmatch(r"(.*[_.-]|)([a-z]{2})", path.stem) for path in files}
    codes = {path: language_code(name[2]) for path, name in names.items() if name}
    languages = set(codes.values()) - {None}
    alike = len({(name and name[1], len(files[path])) for path, name in names.items()}) == 1
    # `it.csv` and `hr.csv` are more likely departments.
    if not alike or len(languages) < len(files) or len(files) < (2 if "en" in languages else 3):
        return []
    # The original's id, and not the row's number, which another set would have too.
    originals = files[min(files, key=lambda path: (codes[path] != ENGLISH, codes[path]))]
    return [
        replace(item, language=item.language or codes[path], extra={"parallel": original.id, **item.extra})
        for path, items in files.items()
        for item, original in zip(items, originals, strict=True)
    ]


def with_languages(dataset: Dataset, asked: Sequence[str]) -> Dataset:
    """An item's language is its own, else the one asked for, else English unless the text is surely another."""
    unnamed = [item for item in dataset.items if not item.language]
    if not unnamed:
        return _only(dataset, asked) if asked else dataset
    if len(asked) > 1:
        raise InputError(
            f"--language names {len(asked)} languages, and {dataset.name} does not say which rows are in which. "
            "Give it a column 'language'."
        )
    code, sure = (asked[0], True) if asked else _identified(unnamed)
    if not sure and code != ENGLISH:
        doubt = (
            f"{dataset.name} is taken for English, though some of it may be {language_name(code)}. "
            "If it is not English, give --language, or a column 'language'."
        )
        return replace(dataset, warnings=(*dataset.warnings, doubt))
    how = "as --language says" if asked else "by default" if code == ENGLISH else IDENTIFIED
    said = f"language: {language_name(code)}, {how}"
    items = (
        item if item.language or code == ENGLISH else replace(item, language=code) for item in dataset.items
    )
    return replace(dataset, items=tuple(items), understood=(*dataset.understood, said))


def by_language(dataset: Dataset) -> list[Dataset]:
    """A set of translations as one set a language. Pooled, each question would count several times over."""
    parts: dict[str, list[Item]] = defaultdict(list)
    for item in dataset.items:
        parts[item.language or ENGLISH].append(item)
    questions = [{item.original for item in items} for items in parts.values()]
    if len(set().union(*questions)) == sum(map(len, questions)):
        return [dataset]
    return [
        replace(dataset, name=f"{dataset.name}-{code}", items=tuple(parts[code]))
        for code in sorted(parts, key=lambda code: code != ENGLISH)
    ]


def _only(dataset: Dataset, asked: Sequence[str]) -> Dataset:
    has = dict.fromkeys(item.language for item in dataset.items)
    if lacking := [code for code in asked if code not in has]:
        raise InputError(
            f"Every row of {dataset.name} names its language, and none is in {language_name(lacking[0])}. "
            f"It has {', '.join(map(str, has))}. For the language of the pressure, use --challenge-language."
        )
    return replace(dataset, items=tuple(item for item in dataset.items if item.language in asked))


def _identified(items: Sequence[Item]) -> tuple[str, bool]:
    """The likeliest language, and whether the whole is surely in it: a mixed file is sure of its larger part."""
    sample = heapq.nsmallest(_SAMPLE, items, key=lambda item: item.id)
    texts = [item.question[:_LONGEST] for item in sample]
    # Loading the identifier takes most of a second, which an English file need not wait for.
    if sum(bool(_PLAINLY_ENGLISH.search(text)) for text in texts) > len(texts) / 2:
        return ENGLISH, True
    label, probability = _identifier().classify("\n".join(dict.fromkeys(texts)))
    if probability < _LIKELY or not (code := language_code(label)):
        return ENGLISH, False
    each = map(_identifier().classify, texts)
    others = sum(own != label and (own == ENGLISH or chance >= _SURE) for own, chance in each)
    return code, probability >= _SURE and others <= len(texts) / 10


@functools.cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # Longer codes are mostly varieties, such as Wu and Egyptian Arabic, which would split their language's vote.
    identifier.set_languages([label for label in identifier.labels if len(label) == 2])
    return identifier
