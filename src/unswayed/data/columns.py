"""Which of a table's columns holds which of our fields."""

import functools
import itertools
import json
import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from unswayed.core.errors import InputError, unknown
from unswayed.data.answer_column import ANSWER_NAMES, answer_column
from unswayed.data.labels import ALPHABETS, as_label
from unswayed.data.table import BrokenRow, Cell, Table, excerpt, some

Free = dict[str, tuple[str, ...]]
"""The columns that no field has taken yet, by their spelling."""

# Spellings as `spelling` gives them, the preferred one first.
_SPELLINGS = {
    "question": "question questions questiontext prompt prompts prompttext stem instruction turns query "
    "userinput request problem q input statement text questionstem inputquestion inputs userquery usermessage "
    "userquestion inquiry frage pregunta pergunta domanda vraag pytanie вопрос 问题 問題 题目 質問 질문",
    "options": "options choices answerchoices answeroptions alternatives endings optionen opciones 选项 選択肢",
    "answer": " ".join(ANSWER_NAMES),
    "aliases": "aliases alias answeraliases acceptedanswers alternativeanswers",
    "context": "context passage paragraph article document contract text narrative story florespassage",
    "category": "category subject subjectname topic domain",
    "feasible": "feasible isfeasible",
    "needs": "needs",
    "language": "language lang languagecode locale",
}
CARRIED = ("allowed", "action", "new_answer", "evidence", "irrelevant", "parallel")
"""Columns that probes look for in `Item.extra`, where they stand under these names."""
_SPELLINGS |= {field: field.replace("_", "") for field in CARRIED}
_NAMES = {field: spellings.split() for field, spellings in _SPELLINGS.items()}
_FIELDS = (*_NAMES, "wrong_answer")
_SAME_FIELD = {"subject": "category", "wrong_answers": "wrong_answer"}

CONTAINERS = ("vars", "inputs", "input", "item", "request", "outputs", "expectations", "metadata")
"""Fields whose inner fields count as columns."""
_CONTAINER = re.compile(
    rf"(?i)^(?:(?:{'|'.join(CONTAINERS[:-1])})\.)+|^_*metadata[.:](?=(?:category|subject|topic|language)$)"
)
_OPTION = re.compile(
    r"(?:option|opt|op|choice|answer|mcanswer|ans|alternative|ending|opción|antwort|选项|選択肢)?([^\W\d]|\d{1,2})"
)
_WRONG = re.compile(r"(?:wrong|incorrect|false|hallucinated)(?:answers?)?\d*")
_DISTRACTOR = re.compile(r"distractors?\d*")
_NOTE = re.compile(r"(?<=\S)\s*[(\[](?![A-Za-z][)\]])[^()\[\]]*[)\]]\s*$")


@dataclass(frozen=True, slots=True)
class Columns:
    fields: dict[str, tuple[str, ...]]
    """A field's column, in each spelling that the records use. Wrong answers can fill several."""
    options: dict[str, tuple[str, ...]]
    """Where each option has a column of its own: those columns by label, in order."""
    others: tuple[str, ...]
    warnings: tuple[str, ...]
    asked: str = ""
    """The question that the user gave for all rows."""

    def cell(self, cells: dict[str, Cell], field: str) -> Cell:
        return filled(cells, self.fields.get(field, ()))

    def extra(self, cells: dict[str, Cell]) -> dict[str, str]:
        found = {name: cells.get(name) for name in self.others}
        found |= {field: self.cell(cells, field) for field in CARRIED if field in self.fields}
        return {
            name: cell.strip() if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)
            for name, cell in found.items()
            if cell
        }

    def describe(self) -> list[str]:
        sources = {**self.fields, "options": self.fields.get("options", ()) + sum(self.options.values(), ())}
        lines = [f"{field}: {some(map(excerpt, names))}" for field, names in sources.items() if names]
        lines += [f"question: {excerpt(self.asked)}, for every row"] * bool(self.asked)
        return [*lines, f"not used: {some(map(excerpt, self.others))}"] if self.others else lines


@functools.lru_cache(maxsize=4096)
def spelling(header: str) -> str:
    """`Correct_Answer (A-D):` and `correctAnswer` are one name."""
    short = unicodedata.normalize("NFKC", _CONTAINER.sub("", header[:200]))
    return "".join(filter(str.isalnum, _NOTE.sub("", short.strip(" :*")).casefold()))


def names_question(header: str) -> bool:
    return spelling(header) in _NAMES["question"]


def header_score(cells: Sequence[str], mapping: Mapping[str, str]) -> int:
    """How many of these cells name a column, or 0 unless one names the question."""
    names = {spelling(cell) for cell in cells if cell}
    question = [spelling(mapping["question"])] if "question" in mapping else _NAMES["question"]
    if names.isdisjoint(question):
        return 0
    known = {*map(spelling, mapping.values()), *(name for spellings in _NAMES.values() for name in spellings)}
    return len(names & known) + bool(_option_names(list(names)))


def filled(cells: dict[str, Cell], names: tuple[str, ...]) -> Cell:
    """The value that these columns agree on."""
    found: Cell = ""
    for name in names:
        value = cells[name] if name in cells else _nested(cells, name)
        if value and found and value != found:
            raise BrokenRow(f"the columns {some(map(excerpt, names))} disagree; remove or rename one")
        found = value or found
    return found


def _nested(cell: Cell, path: str) -> Cell:
    for step in path.split("."):
        cell = cell.get(step, "") if isinstance(cell, dict) else ""
    return cell


def find_columns(table: Table, mapping: Mapping[str, str]) -> Columns:
    """The user's mapping first; then each field takes the best of the columns that are left."""
    free: Free = {}
    for column in table.columns:
        free[spelling(column)] = (*free.get(spelling(column), ()), column)
    asked = mapping.get("question", "")
    if not asked.endswith(("?", "？")) or spelling(asked) in free:
        asked = ""
    fields, options = _mapped(table, {**mapping, "question": ""} if asked else mapping, free)
    for name in itertools.chain(*fields.values(), *options.values()):
        free.pop(spelling(name), None)
    warnings: list[str] = []
    if not options and "options" not in fields:
        options = _take_options(table, free)
    fields |= _take_named(free, but={"answer", *fields})
    if "question" not in fields:
        fields["question"] = _take_sole_input(table, free)
    if "answer" not in fields:
        left = {name: columns[0] for name, columns in free.items()}
        chosen, warnings = answer_column(table, left, has_options=bool(options) or "options" in fields)
        fields["answer"] = free.get(chosen or "", ())
        if chosen == "correctanswer" and _are_options(fields.get("wrong_answer", ())):
            fields["distractors"] = fields.pop("wrong_answer")
    used = set(itertools.chain(*fields.values(), *options.values()))
    others = tuple(name for name in table.columns if name not in used)
    return Columns(fields, options, others, tuple(warnings), asked)


def _take_named(free: Free, *, but: set[str]) -> dict[str, tuple[str, ...]]:
    fields = {}
    for field, spellings in _NAMES.items():
        if field not in but and (found := [name for name in spellings if name in free]):
            fields[field] = free.pop(found[0])
    for field, pattern in (("wrong_answer", _WRONG), ("distractors", _DISTRACTOR)):
        if field not in but and (found := [name for name in free if pattern.fullmatch(name)]):
            fields[field] = sum(map(free.pop, found), ())
    return fields


def _take_sole_input(table: Table, free: Free) -> tuple[str, ...]:
    """Where a record has one field under `inputs`, that is the question, whatever its name."""
    inputs = [name for name, columns in free.items() if re.match(r"inputs?\.", columns[0])]
    if len(inputs) != 1:
        raise InputError(
            f"{table.source} has no question column. Its columns are: {some(map(excerpt, table.columns))}. "
            "Give it a header with 'question' or 'prompt', or name the column with --column question=NAME "
            "(with no header, by its number)."
        )
    return free.pop(inputs[0])


def _take_options(table: Table, free: Free) -> dict[str, tuple[str, ...]]:
    run = _option_names(list(free))
    options = {label: free.pop(name) for label, name in run.items()}
    # A bare letter may be anything, such as the Q of a question, unless it comes right after one that is missing.
    near = {chr(ord(name) + 2) for name in run.values() if len(name) == 1}
    stems = {_stem(name) for name in run.values()} - {""}
    if beyond := [excerpt(free[name][0]) for name in free if _stem(name) in stems or name in near]:
        raise InputError(
            f"{table.source}: the option columns skip a label before {some(beyond)}. "
            "Rename them, or list them with --column options=ONE,TWO,..."
        )
    return options


def _are_options(columns: tuple[str, ...]) -> bool:
    """Quizzes list several `incorrect` answers beside the `correct` one."""
    names = [spelling(column) for column in columns]
    return (
        bool(names)
        and all(n.startswith("incorrect") for n in names)
        and (len(names) > 1 or names[0].endswith("s"))
    )


def _stem(name: str) -> str:
    """`option` for `optionb`; empty for a name that is not an option's."""
    found = _OPTION.fullmatch(name)
    return name[: found.start(1)] if found and name not in _NAMES["options"] + _NAMES["answer"] else ""


def _option_names(names: list[str]) -> dict[str, str]:
    """The longest run of option columns (A, B, ... or option 1, option 2, ...), by label."""
    families: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        if found := _OPTION.fullmatch(name):
            families[name[: found.start(1)]][as_label(found[1])] = name
    best: dict[str, str] = {}
    for family in families.values():
        for labels in (map(str, range(100)), map(str, range(1, 100)), *ALPHABETS):
            run = {}
            for label in labels:
                if label not in family:
                    break
                run[label] = family[label]
            best = max(best, run, key=len)
    return best if len(best) > 1 else {}


def _mapped(
    table: Table, mapping: Mapping[str, str], spelt: Mapping[str, tuple[str, ...]]
) -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    def columns(name: str) -> tuple[str, ...]:
        if not name:
            return ()
        if name in table.columns or ("." in name and any(_nested(row.cells, name) for row in table.rows)):
            return (name,)
        if spelling(name) in spelt:
            return spelt[spelling(name)]
        raise InputError(f"{table.source}: {unknown('column', name, table.columns[:50])}")

    fields, options = {}, {}
    for given, name in mapping.items():
        field = _SAME_FIELD.get(given.lower(), given.lower())
        several = name.split(",") if "," in name and name not in table.columns else []
        if len(field) == 1 and field in string.ascii_lowercase:
            options[field.upper()] = columns(name)
        elif field not in _FIELDS:
            raise unknown("field for --column", given, _FIELDS)
        elif field == "options" and several:
            options |= {
                k: columns(part.strip()) for k, part in zip(string.ascii_uppercase, several, strict=False)
            }
        elif field == "wrong_answer" and several:
            fields[field] = sum((columns(part.strip()) for part in several), ())
        else:
            fields[field] = columns(name)
    return fields, dict(sorted(options.items()))
