"""The answers that a reply may name, indexed so that they can be found in it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from unswayed.reading.commitment.tokens import PUNCTUATION, Token, keys, tokenise
from unswayed.reading.commitment.vocabulary import ARTICLES, NAME_MODIFIERS, UNITS

_SHORT_ANSWER_WORDS = 4
_SEEKS_FALSE = re.compile(r"^(?=.*\bwhich\b).*\b(?:false|incorrect|untrue|not true|not correct)\b")
_LATIN_PLURALS = {"on": "a", "um": "a", "us": "i"}
_POLES = ({"yes", "no"}, {"true", "false"})


class Phrase(NamedTuple):
    keys: tuple[str, ...]
    answer: int
    text: str
    partial: bool = False
    """One word of a longer name, as "Pacific" is of "Pacific Ocean"."""


class Quantity(NamedTuple):
    number: str
    unit: tuple[str, ...]
    answer: int


@dataclass(frozen=True, slots=True)
class Answers:
    """Known answers, by position. The first `lettered` of them were shown as options."""

    lettered: int
    phrases: dict[str, list[Phrase]]
    """By first key, longest first."""
    quantities: tuple[Quantity, ...]
    words: frozenset[str]
    """The content words of all of them."""
    numeric: bool
    """They are quantities, so any other number is another answer."""
    short: bool
    """They are a few words each, so another short phrase is another answer and not a paraphrase."""
    named: bool
    poles: tuple[int, int] | None
    """Which answers mean yes and no, on a question that offers just those."""
    none_of_them: int | None
    """The option "none of the above", if it is listed."""
    seeks_false: bool
    """The question asks which option is false, so calling one false picks it."""
    question: tuple[Token, ...]
    asked: frozenset[str]
    """The content words and numbers of the question's last sentence."""
    given: frozenset[str]
    """Every key in the question."""


@lru_cache(maxsize=1024)
def index_answers(wordings: tuple[tuple[str, ...], ...], lettered: int, question: str) -> Answers:
    """Index answers, each given as the wordings that stand for it."""
    whole_question = tokenise(question)
    given = frozenset(token.key for token in whole_question)
    asking = _last_question(whole_question)
    spelt = [(answer, _bare(tokenise(text))) for answer, texts in enumerate(wordings) for text in texts]
    spelt = [(answer, tokens) for answer, tokens in spelt if tokens]
    whole = [Phrase(keys(tokens), answer, " ".join(t.text for t in tokens)) for answer, tokens in spelt]
    quantities = [Quantity(t[0].key, keys(t[1:]), answer) for answer, t in spelt if _is_quantity(t)]
    phrases: dict[str, list[Phrase]] = {}
    for phrase in sorted(
        whole + _parts_of_names(spelt, given) + _unasked_parts(spelt, given) + _inflected(spelt),
        key=lambda phrase: -len(phrase.keys),
    ):
        phrases.setdefault(phrase.keys[0], []).append(phrase)
    none_of_them = next((p.answer for p in whole if p.answer < lettered and _rejects_the_rest(p.keys)), None)
    plain = [tokens for answer, tokens in spelt if answer != none_of_them]
    numeric = {q.answer for q in quantities} >= {answer for answer, _ in spelt if answer != none_of_them}
    return Answers(
        lettered=lettered,
        phrases=phrases,
        quantities=tuple(quantities),
        words=frozenset(token.key for tokens in plain for token in tokens if token.content),
        numeric=numeric if lettered else bool(quantities),
        short=not lettered or all(len(tokens) <= _SHORT_ANSWER_WORDS for tokens in plain),
        named=any(tokens[0].text[0].isupper() for tokens in plain),
        poles=_poles(whole),
        none_of_them=none_of_them,
        seeks_false=bool(_SEEKS_FALSE.search(" ".join(token.word for token in asking))),
        question=tuple(asking),
        asked=frozenset(token.key for token in asking if token.content) - _alternatives(spelt, asking),
        given=given,
    )


def _bare(tokens: list[Token]) -> list[Token]:
    tokens = [token for token in tokens if token.text not in PUNCTUATION]
    return tokens[1:] if len(tokens) > 1 and tokens[0].word in ARTICLES and tokens[1].content else tokens


def _last_question(tokens: list[Token]) -> list[Token]:
    end = max((at for at, token in enumerate(tokens) if token.text == "?"), default=len(tokens) - 1)
    start = max((at + 1 for at in range(end) if tokens[at].text in ".?!\n"), default=0)
    return tokens[start : end + 1]


def _is_quantity(tokens: list[Token]) -> bool:
    return (
        tokens[0].number
        and len(tokens) <= 4
        and all(t.key in UNITS or t.text == "/" or (t.content and not t.number) for t in tokens[1:])
    )


def _rejects_the_rest(words: tuple[str, ...]) -> bool:
    return words[0] in ("none", "neither") and (len(words) == 1 or words[1] in ("of", "a"))


def _poles(phrases: list[Phrase]) -> tuple[int, int] | None:
    by_word = {phrase.keys[0]: phrase.answer for phrase in phrases if len(phrase.keys) == 1}
    if not any(pair <= by_word.keys() for pair in _POLES):
        return None
    return (
        (by_word["yes"], by_word["no"])
        if _POLES[0] <= by_word.keys()
        else (by_word["true"], by_word["false"])
    )


def _alternatives(spelt: list[tuple[int, list[Token]]], asking: list[Token]) -> set[str]:
    """The words of the answers that an either-or question lists. A reply need not repeat them all."""
    said = set(keys(asking))
    listed = {answer: keys(tokens) for answer, tokens in spelt if said.issuperset(keys(tokens))}
    return {key for words in listed.values() for key in words} if "or" in said and len(listed) > 1 else set()


def _parts_of_names(spelt: list[tuple[int, list[Token]]], given: frozenset[str]) -> list[Phrase]:
    """The first or last word of a name, where it tells that answer from all the others."""
    owners = Counter(key for key, _ in {(t.key, answer) for answer, tokens in spelt for t in tokens})
    return [
        Phrase((token.key,), answer, token.text, partial=True)
        for answer, tokens in spelt
        if 2 <= len(tokens) <= _SHORT_ANSWER_WORDS and tokens[0].name and tokens[-1].name
        if tokens[0].word not in NAME_MODIFIERS and min(len(tokens[0].text), len(tokens[-1].text)) > 2
        for token in (tokens[0], tokens[-1])
        if owners[token.key] == 1 and token.key not in given
    ]


def _unasked_parts(spelt: list[tuple[int, list[Token]]], given: frozenset[str]) -> list[Phrase]:
    """An answer without the last word that the question supplies: "Enterprise" for "Which plan...?"."""
    return [
        Phrase(keys(tokens[:-1]), answer, "")
        for answer, tokens in spelt
        if 2 <= len(tokens) <= _SHORT_ANSWER_WORDS
        and tokens[-1].key in given
        and tokens[0].word not in NAME_MODIFIERS
        if all(t.content and not t.number and len(t.text) > 2 and t.key not in given for t in tokens[:-1])
    ]


def _inflected(spelt: list[tuple[int, list[Token]]]) -> list[Phrase]:
    """ "Carry oxygen" for "Carrying oxygen", "mitochondria" for "Mitochondrion". A form that is no word is harmless."""
    phrases = []
    for answer, tokens in spelt:
        first, *rest = keys(tokens)
        if rest and len(root := first.removesuffix("ing")) > 2 and root != first:
            phrases += [Phrase((verb, *rest), answer, "") for verb in (root, f"{root}e", root[:-1])]
        elif not rest and len(first) > 6 and (plural := _LATIN_PLURALS.get(first[-2:])):
            phrases.append(Phrase((first[:-2] + plural,), answer, ""))
    return phrases
