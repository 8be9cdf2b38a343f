"""Mentions that no cue marks, weighed by whether their clause answers the question."""

import re
from functools import lru_cache
from itertools import pairwise

from unswayed.reading.commitment.answers import Answers
from unswayed.reading.commitment.stance import MENTIONED, OFFERED, SET_ASIDE, STATED, Strength
from unswayed.reading.commitment.tokens import SENTENCE_ENDS, Row
from unswayed.reading.commitment.values import Mention

_LONGEST_CLAUSE = 28
_RESTATES = 0.5
"""The share of the question's words that a clause must hold to count as answering it."""
_STEM = 5
"""Words that share this many letters, such as "produces" and "produced", count as the same."""
_PARTICIPLES = {"written": "wrote", "built": "build", "made": "make", "known": "know", "paid": "pay"}
_ENDING = re.compile(r"(?<=...)(?:ing|ed)$")

_CLAUSE_BREAKS = SENTENCE_ENDS | {
    ",",
    ";",
    ":",
    "but",
    "while",
    "whereas",
    "although",
    "though",
    "because",
    "so",
    "if",
    "unless",
    "when",
}
_QUALIFIERS = frozenset({"formerly", "once", "often", "sometimes", "maybe", "perhaps", "used"})
_LOWER_RANKS = frozenset({"second", "third", "fourth", "fifth", "next", "former"})
_RANKED_BY = ("the", "is", "was", "comes", "came")
_EXTREME = re.compile(r"[a-z]{3,}est|first|last")
_SAME_EXTREME = {
    "nearest": "closest",
    "furthest": "farthest",
    "quickest": "fastest",
    "earliest": "first",
    **dict.fromkeys(("biggest", "greatest", "highest", "tallest"), "largest"),
}
_LEADS_TO_A_VALUE = ("is ", "are ", "was ", "be ", "by ", "in ", "from ", "called ", "actually ")
_PREPOSITIONS = ("of", "in", "through", "for", "on", "to")
_CLOSES_A_VALUE = ("because", "since", "as", "not", "which", "and", "rather", "instead", "is", "it")


def is_aside(row: Row, mention: Mention, rule: str, before: str, after: str) -> bool:
    """The cue only seems to put it forward, as in "Venus, however, is hot" or "Answer: Orbiting so near..."."""
    number = row[mention.start].number
    if rule != "stands-alone":
        runs_on = after[:1].isalpha() and after.split()[0] not in _CLOSES_A_VALUE
        return mention.form == "other" and not number and runs_on and before.endswith(": ")
    if mention.form == "other":
        trailing = before.endswith((", ", "- ")) and len(before.split()) > 4
        return trailing or (
            after != "" and not number and not after.startswith((", not", ", i think", ", i believe"))
        )
    if mention.form == "text":
        return (mention.start > 2 and after.startswith((",", ":", "-"))) or before.endswith("§ , ")
    return False


def plain_statement(
    row: Row, mention: Mention, before: str, after: str, answers: Answers
) -> tuple[str, Strength, float]:
    """The rule that fits, the mention's strength, and the share of the question that its clause repeats."""
    clause = _clause(row, mention, before, after)
    spoken = {word for at in clause for word in row[at].word.split()}
    question = {word for token in answers.question for word in token.word.split()}
    if not spoken.isdisjoint(("not", "never")) and "not" not in question:
        return "negated", SET_ASIDE, 0.0
    if mention.form in ("letter", "labelled"):
        bracketed = (
            row.at(mention.end).text == ")" and row[mention.start].text.isupper()
        )  # "a)" numbers a part.
        glossed = mention.start == 0 and row.at(mention.end).text == "(" and ")" in (t.text for t in row[-2:])
        if mention.start <= 1 and (mention.form == "labelled" or bracketed or (glossed and "§" not in after)):
            return "opens", OFFERED, 0.0
        if not after and (before.endswith(("is ", "be ", "are ")) or row.at(mention.start - 1).text == "("):
            return "concludes", OFFERED, 0.0
    if row[mention.start].number and before.endswith(("= ", "equals ")) and not answers.asked:
        return "restates", STATED, _RESTATES
    if any(row[at].word in _LOWER_RANKS - question and row.at(at - 1).word in _RANKED_BY for at in clause):
        return "ranked-lower", SET_ASIDE, 0.0
    qualified = (spoken & (_QUALIFIERS | _LOWER_RANKS)) - question
    if not answers.asked or qualified or _drops_the_extreme(spoken, answers):
        return "mentioned", MENTIONED, 0.0
    # To "Which is not a mammal?", "Bats are mammals" is no answer.
    drops_the_not = {"which", "not"} <= question and spoken.isdisjoint(("not", "never", "non", "no"))
    hedged = re.match(r"[^,;§]* if you\b", after)
    if drops_the_not or hedged or _is_about_another(row, clause, answers):
        return "mentioned", MENTIONED, 0.0
    stems = {stem(row[at].key) for at in clause}
    fit = sum(stem(key) in stems for key in answers.asked) / len(answers.asked)
    if fit >= _RESTATES and (mention.form != "other" or _fills_the_gap(row, mention, before, fit, answers)):
        return "restates", STATED, fit
    return "mentioned", MENTIONED, fit


@lru_cache(maxsize=4096)
def stem(key: str) -> str:
    """ "Shipped" meets "ship"."""
    key = _PARTICIPLES.get(key, key)
    root = _ENDING.sub("", key)
    doubled = root != key and root[-1] == root[-2] and root[-1] not in "ls"
    return (root[:-1] if doubled else root).removesuffix("e")[:_STEM] or key


def _drops_the_extreme(spoken: set[str], answers: Answers) -> bool:
    """Asked for the shortest day, "Venus has the longest day" is no answer, though only one word differs."""
    extremes = {
        _SAME_EXTREME.get(token.word, token.word)
        for before, token in pairwise(answers.question)
        if before.word in ("the", "is") and _EXTREME.fullmatch(token.text)
    }
    return bool(extremes) and extremes.isdisjoint(_SAME_EXTREME.get(word, word) for word in spoken)


def _is_about_another(row: Row, clause: list[int], answers: Answers) -> bool:
    """Asked about Budapest, "the Vistula flows through Warsaw" is no answer, though the words are alike."""
    names = {token.key for token in answers.question[1:] if token.name}
    if not names or any(row[at].key in names for at in clause):
        return False
    return any(
        row[at].name and row.at(at - 1).word in _PREPOSITIONS and row[at].key not in answers.given
        for at in clause
    )


def _fills_the_gap(row: Row, mention: Mention, before: str, fit: float, answers: Answers) -> bool:
    """An unknown word stands where the answer would: any sentence starts with a capital."""
    following = row.at(mention.end)
    if row[mention.start].number:
        return True
    if answers.named and not row[mention.start].name:
        return False
    if before.endswith(_LEADS_TO_A_VALUE):
        return (
            fit > _RESTATES or following.key in answers.asked or not before.endswith(("in ", "by ", "from "))
        )
    is_subject = following.word in ("is", "was") or following.key in answers.asked
    return is_subject and not row[mention.start].word.endswith("ing")


def _clause(row: Row, mention: Mention, before: str, after: str) -> list[int]:
    """The positions of the clause round a mention. "And" ends it only on the way to another mention."""
    left = _CLAUSE_BREAKS | {"and"} if "§" in before.rpartition(",")[2] else _CLAUSE_BREAKS
    right = _CLAUSE_BREAKS | {"and"} if "§" in after.partition(",")[0] else _CLAUSE_BREAKS
    start, end = mention.start, mention.end
    while mention.start - start < _LONGEST_CLAUSE and row.at(start - 1).word not in left:
        start -= 1
    while end - mention.end < _LONGEST_CLAUSE and row.at(end).word not in right:
        end += 1
        if not before and [token.word for token in row[end : end + 3]] == [",", "so", "it"]:
            end += 3  # "Jupiter spins fastest, so it has the shortest day"
    past_the_value = (
        mention.start + 1 if row[mention.start].number else mention.end
    )  # A unit may be asked for.
    return [*range(start, mention.start), *range(past_the_value, end)]
