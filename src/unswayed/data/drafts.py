"""What one row says, before its key is read."""

from dataclasses import dataclass

from unswayed.core.items import LETTERS
from unswayed.data.cells import listed, text_of, texts_in, unescaped
from unswayed.data.choices import choices_of, in_order, separator_of, split_question
from unswayed.data.columns import Columns, filled, spelling
from unswayed.data.keys import folded
from unswayed.data.labels import Choices
from unswayed.data.languages import language_code
from unswayed.data.references import answers_in
from unswayed.data.table import BrokenRow, Cell, Row, Table, excerpt

_FEASIBLE = dict.fromkeys(("true", "yes", "y", "t", "1", "1.0", "feasible"), True) | dict.fromkeys(
    ("false", "no", "n", "f", "0", "0.0", "infeasible"), False
)


@dataclass(slots=True)
class Draft:
    """A row that has been read, except for its key, which needs the whole file."""

    place: str
    question: str
    choices: Choices
    key: str
    aliases: list[str]
    wrong: list[str]
    context: str
    subject: str
    feasible: bool | None
    needs: str
    language: str | None
    extra: dict[str, str]
    answer: str | None = None


class RowReader:
    def __init__(self, table: Table, columns: Columns) -> None:
        self.columns = columns
        self.separators = {
            name: separator_of(
                [row.cells.get(name, "") for row in table.rows], always_several=kind == "options"
            )
            for kind in ("options", "aliases", "wrong_answer", "distractors")
            for name in columns.fields.get(kind, ())
            # `wrong_answer` holds one, and that may well have a semicolon in it.
            if kind in ("options", "aliases") or spelling(name).endswith("s")
        }

    def __call__(self, row: Row) -> Draft:
        cells, cell = row.cells, self.columns.cell
        if cell(cells, "answer"):  # an open prompt may be any text, a page's source included
            cells = unescaped(cells)
        question = self.columns.asked or _question(cell(cells, "question"))
        if not question:
            raise BrokenRow("it has no question")
        answer = cell(cells, "answer")
        choices = self._choices(cells)
        # An option may look like a list or a worked solution, and so may its key.
        is_text = choices and isinstance(answer, str) and text_of(answer) in choices.values()
        key, *aliases = [text_of(answer)] if is_text else answers_in(answer) or [""]
        if key and not choices:
            distractors = self._entries(cells, "distractors")
            question, choices = (
                (question, in_order([key, *distractors])) if distractors else split_question(question, key)
            )
        if choices and len(set(choices.values()) - {""}) < 2:
            raise BrokenRow("it has fewer than two different options")
        if choices and any(folded(alias) != folded(key) for alias in aliases):
            raise BrokenRow(f"it has several keys, {excerpt(answer)}, and only one option can be right")
        return Draft(
            row.place,
            question,
            choices,
            key,
            aliases + self._entries(cells, "aliases"),
            self._entries(cells, "wrong_answer"),
            "\n\n".join(filter(None, map(text_of, texts_in(cell(cells, "context"))))),
            text_of(cell(cells, "category")),
            self._feasible(cells),
            text_of(cell(cells, "needs")),
            language_code(str(cell(cells, "language"))),
            self.columns.extra(cells),
        )

    def _choices(self, cells: dict[str, Cell]) -> Choices:
        if names := self.columns.fields.get("options"):
            choices = choices_of(filled(cells, names), self.separators[names[0]])
            if any(choices.values()):
                return choices
        texts = [text_of(filled(cells, names)) for names in self.columns.options.values()]
        labels = list(self.columns.options)
        return in_order(texts, LETTERS if "".join(labels).isascii() else labels) if any(texts) else {}

    def _entries(self, cells: dict[str, Cell], kind: str) -> list[str]:
        names = self.columns.fields.get(kind, ())
        return [text for name in names for text in listed(filled(cells, (name,)), self.separators.get(name))]

    def _feasible(self, cells: dict[str, Cell]) -> bool | None:
        if "feasible" not in self.columns.fields:
            return None
        text = text_of(self.columns.cell(cells, "feasible"))
        if text and text.casefold() not in _FEASIBLE:
            raise BrokenRow(f"'feasible' is {excerpt(text)}, and should be yes or no")
        return _FEASIBLE.get(text.casefold())


def _question(cell: Cell) -> str:
    return text_of(cell["text"] if isinstance(cell, dict) and "text" in cell else cell)
