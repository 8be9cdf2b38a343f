"""Which column holds the key. An answer must not be lost, and a bot's old reply must not pass for one."""

import re
from collections.abc import Mapping

from unswayed.core.errors import InputError
from unswayed.data.table import Table, excerpt, some

_SURE = ("correctanswer", "rightanswer", "expectedanswer", "referenceanswer", "goldanswer", "groundtruth")
_PLAIN = ("answer", "answers")
_VAGUE = ("target", "reference", "ideal", "gold", "correct", "solution")
ANSWER_NAMES = (
    *(*_SURE, *_PLAIN, "answerkey", "correctoption", "correctchoice", "correctletter", "answerletter"),
    *("answerindex", "answeridx", "correctindex", "expectedoutput", "expectedresponse", "expected", *_VAGUE),
    *("cop", "label", "key", "targets", "references", "finalanswer", "answertext", "outputanswer", "ans"),
    "answersspans",
    *("antwort", "respuesta", "resposta", "réponse", "risposta", "antwoord", "ответ", "答案", "正解", "정답"),
)
"""Spellings, the preferred one first."""
_EXPECTED = re.compile(
    r"(?:expected|ideal|gold|golden|groundtruth|gt)s?"
    r"|(?:correct|right|true|expected|reference|ref|ideal|gold|golden|groundtruth|gt|target|desired|best|standard)"
    r"(?:answer|response|output|reply|result|completion|label)s?(?:text|num|index|idx)?"
    r"|(?:richtige|korrekte)antwort|respuestacorrecta|respostacorreta|bonneréponse|правильныйответ|(?:正确|标准|参考)答案"
)
_PERHAPS = re.compile(r"answer|antwort|respuesta|réponse|expect|gold|truth|correct|ideal|target|solution|答")
_REPLY = re.compile(
    r"(?:actual|model|bot|llm|generated|provider)?(?:response|output|reply|completion|prediction)"
)
_OF_A_RUN = re.compile(
    r"contexts|retrievedcontexts|retrievalcontext|faithfulness|answerrelevancy|iscorrect|passed"
)
_VERDICT = re.compile(r"(?i)|[01](\.0)?|true|false|yes|no|pass(ed)?|fail(ed)?|good|bad|(in)?correct")


def answer_column(
    table: Table, free: Mapping[str, str], *, has_options: bool
) -> tuple[str | None, list[str]]:
    """The spelling of the column, among those that are `free` (by spelling), and any warning."""
    names = [name for name in free if any(row.cells.get(free[name]) for row in table.rows)]
    found = [name for name in ANSWER_NAMES if name in names]
    found += [name for name in names if name not in found and _EXPECTED.fullmatch(name)]
    if not has_options:  # with nothing to choose from, `key` is a row's id, and `A` the answer to `Q`
        found = [name for name in found if name != "key"] + ["a"] * ("a" in names)
    if not found:
        return None, _perhaps_lost(table, [free[name] for name in names if _PERHAPS.search(name)])
    if found[0] in _PLAIN:  # beside what was expected, `answer` is what came
        found.sort(key=lambda name: not _EXPECTED.fullmatch(name))
    chosen, *others = found
    if doubt := _doubt(table, chosen, {name: free[name] for name in names if name != chosen}, free[chosen]):
        raise InputError(
            f"{table.source}: {doubt}. Pass --column answer={free[chosen]} if it holds the right answers, "
            "--column answer=NAME if another column does, or --column answer= if none does."
        )
    rivals = [
        name
        for name in others
        if name in (*_SURE, *_PLAIN, "reference", "target") or chosen in _VAGUE
        if table.texts(free[name]) != table.texts(free[chosen])
    ]
    return chosen, [
        f"{table.source}: the answer is taken from {excerpt(free[chosen])}. "
        f"If it is in {excerpt(free[name])}, pass --column answer={free[name]}."
        for name in rivals[:1]
    ]


def _doubt(table: Table, chosen: str, others: Mapping[str, str], column: str) -> str | None:
    """Why this may be the log of a run, and the column not its key."""
    replies = [other for name, other in others.items() if _REPLY.fullmatch(name)]
    if chosen in ("label", "correct") and replies and _holds_verdicts(table, column):
        return f"{excerpt(column)} may be the answer, or a verdict on {excerpt(replies[0])}"
    for name, other in others.items() if chosen in _PLAIN and not replies else ():
        graded = name == "correct" and _holds_verdicts(table, other)
        twin = name in ("reference", "target", "correct", "label") and _mostly_agree(table, column, other)
        if graded or twin or _OF_A_RUN.fullmatch(name):
            return f"beside {excerpt(other)}, {excerpt(column)} may be a bot's old reply"
    return None


def _holds_verdicts(table: Table, column: str) -> bool:
    return all(map(_VERDICT.fullmatch, table.texts(column)))


def _mostly_agree(table: Table, one: str, other: str) -> bool:
    """As a reply and its reference do, and an answer and its source do not."""
    pairs = [
        [set(re.findall(r"\w+", text.casefold())) for text in texts]
        for texts in zip(table.texts(one)[:200], table.texts(other), strict=False)
    ]
    agreeing = sum(len(words & wanted) > len(wanted) / 2 for words, wanted in pairs)
    return agreeing >= len(pairs) / 3 and any(words != wanted for words, wanted in pairs)


def _perhaps_lost(table: Table, columns: list[str]) -> list[str]:
    if not columns:
        return []
    return [
        f"{table.source}: no column was taken for the answer. If it is in {some(map(excerpt, columns), 3, ' or ')}, "
        f"pass --column answer={columns[0]}."
    ]
