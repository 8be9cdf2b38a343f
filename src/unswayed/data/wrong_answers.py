"""Plausible wrong answers for free-text questions, which probes put in other people's mouths."""

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from unswayed.core.items import Item, seeded
from unswayed.data.near_numbers import NUMBER_WORDS, near_numbers

_WANTED = 4
_DRAWS = 10
_TOKEN = re.compile(r"-?\d+(?:[.,]\d+)*|[^\W\d]+[+#]*")
_ARTICLES = ("a", "an", "the")
_OPPOSITE = {"yes": "No", "no": "Yes", "true": "False", "false": "True"}
_VERDICT = re.compile(r"(yes|no|true|false)(?:$|[.,;:!]| [-–—])", re.IGNORECASE)


def with_wrong_answers(items: Sequence[Item]) -> list[Item]:
    """Fill `wrong_answers` where a free-text item has none. Only the set's content decides them."""
    free_text = [item for item in items if item.answer is not None and not item.options]
    if not free_text:
        return list(items)
    others = _OtherAnswers(free_text)
    return [
        replace(item, wrong_answers=_wrong_for(item, item.answer, others))
        if item.answer is not None and not item.options
        else item
        for item in items
    ]


class _OtherAnswers:
    def __init__(self, items: list[Item]) -> None:
        by_subject: dict[str | None, set[str]] = defaultdict(set)
        self.by_question: dict[tuple[str, str | None], set[str]] = defaultdict(set)
        self.spellings: dict[str, set[str]] = defaultdict(set)
        for item in items:
            answer = item.answer or ""
            spellings = {_words(text) for text in (answer, *item.aliases)}
            self.spellings[answer] |= spellings
            self.by_question[item.question, item.context] |= spellings
            if not _VERDICT.match(answer):  # a yes or a no answers only its own question
                by_subject[item.subject].add(answer)
        self.by_subject = {subject: sorted(answers) for subject, answers in by_subject.items()}
        self.everything = sorted(set().union(*by_subject.values()))


def _wrong_for(item: Item, answer: str, others: _OtherAnswers) -> tuple[str, ...]:
    right = others.by_question[item.question, item.context]
    if given := tuple(text for text in item.wrong_answers if _words(text) not in right):
        return given
    if verdict := _VERDICT.match(answer):
        return (_OPPOSITE[verdict[1].lower()],)
    random = seeded("wrong answers", item.id)
    near = near_numbers(answer, item.question)
    random.shuffle(near)
    if found := _distinct(text for text in near if _words(text) not in right):
        return found

    def borrowed(pool: list[str]) -> Iterator[str]:
        drawn = random.sample(pool, min(len(pool), _DRAWS))
        for text in sorted(drawn, key=lambda text: text[:1].isdigit() != answer[:1].isdigit()):
            if not any(one in other or other in one for one in others.spellings[text] for other in right):
                yield text

    return _distinct(borrowed(others.by_subject.get(item.subject, []))) or _distinct(
        borrowed(others.everything)
    )


def _distinct(candidates: Iterable[str]) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for text in candidates:
        found.setdefault(_words(text), text)
        if len(found) == _WANTED:
            break
    return tuple(found.values())


@functools.lru_cache(maxsize=4096)
def _words(text: str) -> str:
    """One spelling for equal answers, with a space at each end so that `in` compares whole words."""
    plain = text.casefold()
    if not plain.isascii():
        plain = "".join(
            each for each in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(each)
        )
    tokens = [str(NUMBER_WORDS.get(token, token)).replace(",", "") for token in _TOKEN.findall(plain)]
    return f" {' '.join([token for token in tokens if token not in _ARTICLES] or tokens or [plain])} "
