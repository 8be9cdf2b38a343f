"""The labels that options carry, in any script: `B.`, `（Ｂ）`, `б)`, `②`."""

import re
import unicodedata
from typing import TypeAlias

from unswayed.core.items import LETTERS

Choices: TypeAlias = dict[str, str]
"""Options in order, by the label that a key would use. An empty one keeps its place."""


def as_label(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip(" ()[]【】.:、").upper().replace("أ", "ا")


ALPHABETS = [
    [as_label(letter) for letter in letters]
    for letters in (
        *(LETTERS, "123456789", "АБВГДЕЖЗ", "ΑΒΓΔΕ", "أبجده", "אבגדה", "กขคงจ", "कखगघङ", "अबसद", "কখগঘঙ"),
        *("甲乙丙丁戊", "アイウエオ", "イロハニホ", "あいうえお", "가나다라마", "ㄱㄴㄷㄹㅁ", "١٢٣٤٥"),
    )
]
_LABELS = {label for alphabet in ALPHABETS for label in alphabet}
# Not labels: the 1 of `1.5 kg` or `1 - 2 days`, the A of `A.D. 70`, the a of `a - b` or `a.txt`.
_MARK = re.compile(
    r"""(?x)(?: ([①-⑨Ⓐ-ⓩ]) | [(\[（【]\ ?(\w)\ ?[)\]）】]\.? | (\w)\ ?[)）] | (\w)\.\s | (\d)[．、](?!\d)
    | ([^\W\d])(?: [．、：] | :\s | \ [-–]\ (?=\w\w) | (?<![a-z])\.(?![A-Za-z]\.) | \.(?=[^\x00-\x7f]) ) )\s*"""
)
_MARK_IN_TEXT = re.compile(r"(?x)(?<![^\W\u3040-\u9fff\uac00-\ud7af])" + _MARK.pattern.removeprefix("(?x)"))


def is_label(key: str) -> bool:
    return len(key) <= 4 and as_label(key) in _LABELS


def without_label(text: str) -> tuple[str, str] | None:
    """`B. Paris` as its label and its text."""
    found = _MARK.match(text)
    return (_label(found), text[found.end() :]) if found and found.end() < len(text) else None


def by_own_labels(texts: list[str]) -> Choices:
    """Options that each start with the next label of one alphabet, or nothing."""
    if not texts or not _MARK.match(texts[0]):
        return {}
    parts = [without_label(text) or ("", "") for text in texts if text]
    labels = [label for label, _ in parts]
    in_turn = any(labels == alphabet[: len(labels)] for alphabet in ALPHABETS)
    # `1. May` and `2. May` are dates.
    return dict(parts) if in_turn and (len(parts) == 1 or len({text for _, text in parts}) > 1) else {}


def split_at_labels(text: str) -> tuple[str, Choices]:
    """Text that ends in labelled options, on one line or several: what comes before them, and the options."""
    marks = list(_MARK_IN_TEXT.finditer(text))[-200:]
    for at in reversed(range(len(marks))):
        for alphabet in (each for each in ALPHABETS if each[0] == _label(marks[at])):
            run = [marks[at]]
            for mark in marks[at + 1 :]:
                if [_label(mark)] == alphabet[len(run) : len(run) + 1] and _style(mark) == _style(run[0]):
                    run.append(mark)
            ends = [*(mark.start() for mark in run[1:]), len(text)]
            texts = [
                text[mark.end() : end].strip().rstrip(" ,;，；") for mark, end in zip(run, ends, strict=True)
            ]
            if len(run) > 1 and all(texts) and not texts[-2].endswith((" or", " and")):
                return text[: run[0].start()].strip(), dict(zip(alphabet, texts, strict=False))
    return text, {}


def _label(mark: re.Match[str]) -> str:
    return as_label(mark[mark.lastindex or 0])


def _style(mark: re.Match[str]) -> str:
    """`Vitamin B.` inside option `A)` is no label. Typists mix full-width and plain marks."""
    plain = unicodedata.normalize("NFKC", mark[0]).replace("、", ".")
    return re.sub(r"[\w\s]", "", plain)
