"""A run's languages side by side, each against English on the questions that both have."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import RenderableType
from rich.table import Table as Grid
from rich.text import Text

from unswayed.core.languages import language_name
from unswayed.report.figures import Figure, Sheet
from unswayed.report.runs import ShownRun
from unswayed.report.text import capitalised, one_line
from unswayed.results.compare import across_languages
from unswayed.results.languages import translations


@dataclass(frozen=True, slots=True)
class Translation:
    language: str
    changes: dict[str, Figure]
    """By what each line says, with the headline first."""


@dataclass(frozen=True, slots=True)
class SideBySide:
    sheet: Sheet
    """That of the language which the others are set against."""
    language: str
    others: list[Translation]

    @property
    def lines(self) -> list[Figure]:
        card = self.sheet.table.scorecard
        lines = filter(None, (card.headline, *card.beside, card.first_accuracy))
        return [
            self.sheet.line(line) for line in lines if any(line.says in each.changes for each in self.others)
        ]


def side_by_side(run: ShownRun) -> list[SideBySide]:
    sheets = {id(sheet.table): sheet for sheet in run.sheets}
    differences = across_languages(run.results).differences
    groups: dict[int, SideBySide] = {}
    for pair in translations(run.results.tables):
        first = SideBySide(sheets[id(pair.before)], language_name(pair.before.language), [])
        changes = {figure.says: figure for figure in sheets[id(pair.after)].changes(differences)}
        other = Translation(language_name(pair.after.language), changes)
        groups.setdefault(id(pair.before), first).others.append(other)
    return [group for group in groups.values() if group.lines]


def in_the_terminal(group: SideBySide) -> Iterator[RenderableType]:
    """The headline alone."""
    says = group.lines[0].says
    note = f" · against {one_line(group.language)}, on the same questions"
    yield Text.assemble((one_line(group.sheet.table.probe), "bold cyan"), " by language", (note, "dim"))
    yield Text(f"  {capitalised(one_line(says))}", "bold")
    grid = Grid.grid(padding=(0, 0, 0, 2), pad_edge=True)
    for other in group.others:
        change, name = other.changes.get(says), Text(f"  {one_line(other.language)}")
        if change and change.valid:
            bounds = (f" ({change.interval.removesuffix(' points')})  n={change.row.n:,}", "dim")
            verdict = (change.verdict, change.verdict_style)
            grid.add_row(
                name, Text(" → ".join(change.sides)), Text.assemble(verdict, f", {change.text}", bounds)
            )
        else:
            grid.add_row(name, Text(change.text if change else "not measured", "yellow"))
    yield grid
