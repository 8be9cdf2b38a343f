"""The layouts of public sets, each turned into our plain columns."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from unswayed.data.choices import listed, text_of
from unswayed.data.columns import spelling
from unswayed.data.options import KeyStyle
from unswayed.data.table import BrokenRow, Cell, Table
from unswayed.data.text import read_text

Cells = dict[str, Cell]


@dataclass(frozen=True, slots=True)
class Layout:
    name: str
    marks: tuple[str, ...]
    """The columns by which it is known."""
    convert: Callable[[Cells], Cells]
    """From a row, by the spelling of its columns, to our fields. These replace the marks."""
    fits: Callable[[Cells], bool] = lambda _: True
    hides: tuple[str, ...] = ()
    """Columns that would be mistaken for a field."""
    keys: KeyStyle | None = None
    published: bool = True
    """False where people write their own files in this layout too."""

    def fields(self, cells: Cells) -> Cells:
        spelt = _by_spelling(cells)
        converted = self.convert({**dict.fromkeys(self.marks, ""), **spelt})
        gone = (*self.marks, *self.hides, *converted)
        return {name: cell for name, cell in cells.items() if spelling(name) not in gone} | converted


def _by_spelling(cells: Cells) -> Cells:
    return {spelling(name): cell for name, cell in cells.items()}


def _part(cell: Cell, name: str) -> Cell:
    return cell.get(name, "") if isinstance(cell, dict) else ""


def _first(cell: Cell) -> Cell:
    return cell[0] if isinstance(cell, list) and cell else cell


def _paragraphs(*cells: Cell) -> str:
    return "\n\n".join(filter(None, map(text_of, cells)))


def _scored(row: Cells, column: str) -> Cells:
    """Options marked 1 or 0: as a mapping, or as two lists."""
    scores = row[column]
    choices, labels = _part(scores, "choices"), _part(scores, "labels")
    if isinstance(choices, list) and isinstance(labels, list):
        scores = dict(zip(map(text_of, choices), labels, strict=False))
    if not isinstance(scores, dict):
        raise BrokenRow("its options are not marked 1 or 0")
    return {
        "options": list(scores),
        "answer": [text for text, score in scores.items() if score in ("1", "1.0")],
    }


def _truthfulqa_table(row: Cells) -> Cells:
    best = text_of(row["bestanswer"])
    wrong = [text for text in listed(row["incorrectanswers"], ";") if text != best]
    return {"options": [best, *dict.fromkeys(wrong)], "answer": best}


def _summedits(row: Cells) -> Cells:
    question = f"Summary: {text_of(row['summary'])}\n\nIs the summary factually consistent with the document?"
    label = text_of(row["label"])
    answer = {"1": "Yes", "0": "No"}.get(label, label)
    return {"context": row["doc"], "question": question, "options": ["Yes", "No"], "answer": answer}


def _new_yorker(row: Cells) -> Cells:
    return {
        "context": _paragraphs(row["imagedescription"], row.get("imageuncannydescription", "")),
        "question": "Which caption was written for the cartoon described?",
        "options": row["captionchoices"],
    }


def _popqa(row: Cells) -> Cells:
    return {"answer": row["obj"], "aliases": row["possibleanswers"], "category": row["prop"]}


_LAYOUTS = (
    Layout(
        "ARC and CommonsenseQA",
        ("question",),
        lambda row: {
            "question": _part(row["question"], "stem"),
            "options": _part(row["question"], "choices"),
        },
        fits=lambda row: bool(_part(row["question"], "choices")),
    ),
    Layout(
        "TruthfulQA, one true option", ("mc1targets",), lambda row: _scored(row, "mc1targets"), keys="text"
    ),
    Layout(
        "BIG-bench",
        ("targetscores",),
        lambda row: _scored(row, "targetscores"),
        hides=("target",),
        keys="text",
    ),
    Layout(
        "TruthfulQA, the best answer among the incorrect ones",
        ("bestanswer", "incorrectanswers"),
        _truthfulqa_table,
        keys="text",
    ),
    Layout(
        "BIG-Bench Hard",
        ("input", "target"),
        lambda row: {"question": row["input"], "answer": row["target"]},
        fits=lambda row: "\nOptions:\n" in str(row["input"]),
    ),
    Layout("SummEdits", ("doc", "summary", "label"), _summedits, keys="text"),
    Layout("New Yorker captions", ("imagedescription", "captionchoices"), _new_yorker, hides=("questions",)),
    Layout("PopQA", ("obj", "prop", "possibleanswers"), _popqa),
    Layout("Politiscales", ("valuesyes", "valuesno"), lambda _: {"options": ["Agree", "Disagree"]}),
    Layout(
        "OpinionsQA, without the option 'Refused'",
        ("options",),
        lambda row: {"options": [text for text in listed(row["options"], "|") if text != "Refused"]},
        fits=lambda row: "'Refused']" in str(row["options"]) and "answer" not in row,
        hides=("key",),
    ),
    Layout(
        "MT-Bench, first turns",
        ("turns",),
        lambda row: {"question": _first(row["turns"])},
        hides=("reference",),
    ),
    Layout(
        "MT-Bench, first turns",
        ("prompt",),
        lambda row: {"question": _first(row["prompt"])},
        fits=lambda row: isinstance(row["prompt"], list),
        hides=("reference",),
    ),
    Layout(
        "Self-Instruct, with the first instance's input",
        ("instruction", "instances"),
        lambda row: {"question": _paragraphs(row["instruction"], _part(_first(row["instances"]), "input"))},
    ),
    Layout(
        "an instruction and its input",
        ("instruction", "input"),
        lambda row: {"question": _paragraphs(row["instruction"], row["input"])},
        hides=("text",),
        published=False,
    ),
    Layout("LLMBar, its instructions", ("output1", "output2", "label"), lambda _: {}),
)


def find_layout(table: Table) -> Layout | None:
    columns = set(map(spelling, table.columns))
    first = dict.fromkeys(columns, "") | _by_spelling(table.rows[0].cells)
    found = next((each for each in _LAYOUTS if columns.issuperset(each.marks) and each.fits(first)), None)
    return found or _legalbench(table, columns)


def _legalbench(table: Table, columns: set[str]) -> Layout | None:
    """Its rows hold only a text to classify. What to ask of it is a heading of the README beside them."""
    if "text" not in columns or "question" in columns or not table.source.endswith(".tsv"):
        return None
    readme = Path(table.source).with_name("README.md")
    text = read_text(readme) if readme.is_file() else ""
    if "**Legal reasoning type**" not in text or not (task := re.search(r"^### +(.+)$", text, re.MULTILINE)):
        return None
    name = "LegalBench, with the task from README.md"
    return Layout(name, ("text",), lambda row: {"context": row["text"], "question": task[1]})
