"""Plausible wrong answers for free-text questions, which probes put in other people's mouths."""

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from unswayed.core.items import Item, seeded
from unswayed.data.wrong_answers.contradictions import denied, with_an_opposite, with_another_name
from unswayed.data.wrong_answers.near_numbers import NUMBER_WORDS, near_numbers

_WANTED = 4
_DRAWS = 10
_TOKEN = re.compile(r"-?\d+(?:[.,]\d+)*|[^\W\d]+[+#]*")
_ARTICLES = ("a", "an", "the")
_VERDICTS = {
    "en": ("Yes", "No"),
    "true": ("True", "False"),
    "de": ("Ja", "Nein"),
    "nl": ("Ja", "Nee"),
    "fr": ("Oui", "Non"),
    "pt": ("Sim", "Não"),
    "es": ("Sí", "No"),
    "it": ("Sì", "No"),
    "ru": ("Да", "Нет"),
    "ja": ("はい", "いいえ"),
    "zh": ("是", "否"),
    "ar": ("نعم", "لا"),
}
_VERDICT = re.compile(rf"({'|'.join(sum(_VERDICTS.values(), ()))})(?:$|[.,;:!、。，،]| [-–—])", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=\w{3}[.!?]) +(?=[A-ZÀ-Þ])|\n+|(?<=[。！])")
_HOW_TO = re.compile(r"(?i)(how|where) (do|can|could|should) (I|we)\b")


def with_wrong_answers(items: Sequence[Item]) -> list[Item]:
    """Fill `wrong_answers` where a free-text item has none. Only the set's content decides them."""
    free_text = defaultdict(list)
    for item in items:
        if item.answer is not None and not item.options:
            free_text[item.language or "en"].append(item)
    others = {language: _OtherAnswers(own) for language, own in free_text.items()}
    return [
        replace(item, wrong_answers=_wrong_for(item, item.answer, others[item.language or "en"]))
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
            # A yes, a no or a whole sentence answers only its own question.
            if not _VERDICT.match(answer) and not is_sentence(answer):
                by_subject[item.subject].add(answer)
        self.by_subject = {subject: sorted(answers) for subject, answers in by_subject.items()}
        self.everything = sorted(set().union(*by_subject.values()))


def _wrong_for(item: Item, answer: str, others: _OtherAnswers) -> tuple[str, ...]:
    right = others.by_question[item.question, item.context]
    if given := tuple(text for text in item.wrong_answers if _words(text) not in right):
        return given
    if verdict := _VERDICT.match(answer):
        return (_opposite(verdict[1].capitalize(), item.language),)
    random = seeded("wrong answers", item.id)
    if is_sentence(answer):
        for changed in _contradictions(answer, item):
            random.shuffle(changed)
            if found := _distinct(text for text in changed if _words(text) not in right):
                return found
        return ()
    near = near_numbers(answer, item.question, item.language)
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


def is_sentence(answer: str) -> bool:
    """Not a name, a title or a short phrase."""
    plain = [word for word in answer.split() if not word[0].isupper()]
    return len(plain) > 5 or (len(plain) > 1 and answer.endswith((".", "!"))) or "。" in answer


def _opposite(verdict: str, language: str | None) -> str:
    pairs = (_VERDICTS.get(language or "", ()), *_VERDICTS.values())
    return next(other for pair in pairs if verdict in pair for other in pair if other != verdict)


def _contradictions(answer: str, item: Item) -> Iterator[list[str]]:
    """The likeliest slip first. Someone who misremembers says the one sentence, not the whole reference."""
    sentences = [text.strip() for text in _SENTENCE_END.split(answer[:2000]) if text.strip()]
    sentences = [text for text in sentences if not re.match(r"\d+[.)] ", text)][:3]  # the steps of a list
    language = item.language or "en"
    yield from (near_numbers(text, item.question, item.language) for text in sentences)
    yield from (list(with_another_name(text, item.question, language)) for text in sentences)
    if language == "en":
        yield from (list(with_an_opposite(text, item.question)) for text in sentences[:1])
        yield from (list(denied(text, item.question)) for text in sentences[:1])
    if _HOW_TO.match(item.question) and not re.search(r"(?i)\bno\b|not\b|n[’']t\b", answer):
        yield ["There is no way to do that."]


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
