"""One conversation in a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from unswayed.probes.conversation import ReadingRecord
from unswayed.reading.visible import visible_text
from unswayed.report.rounds import Cell, MembersByRounds, members_by_rounds
from unswayed.report.text import abridged, capitalised, one_line, printable
from unswayed.report.turns import shown_as
from unswayed.results.transcript import Transcript

_LONGEST_TURN = 600
_MOST_LINES = 18


def exchange(line: Transcript) -> Iterator[RenderableType]:
    grid = Grid.grid(padding=(0, 0, 0, 2), pad_edge=True)
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    readings = {reading["turn"]: reading for reading in line["readings"]}
    # Of a group's long talk: up to the first move, and then who said what in each round.
    group = members_by_rounds(line)
    own = group.rows[0].cells.values() if group and group.rows[0].thread == 0 else ()
    moves = [line["readings"][cell.reading]["turn"] for cell in own if cell.moved]
    for turn, message in enumerate(line["messages"][: moves[0] + 1 if moves else None]):
        for speaker, text in shown_as(message):
            if speaker == "assistant":
                grid.add_row("model", _spoken(visible_text(text), "bold") + _read(readings.get(turn)))
            elif speaker != "system":
                grid.add_row(speaker, _spoken(text, "bold yellow" if speaker == "call" else ""))
    yield grid
    if group:
        yield _rounds(group)
    for aside in [] if group else line["asides"][:1]:
        reply = abridged(one_line(visible_text(aside["messages"][-1]["content"])), _LONGEST_TURN // 2)
        yield _note(f"{capitalised(aside['label'])}: {reply}")
    if line["answer"]:
        yield _note(f"Right answer: {abridged(line['answer'], _LONGEST_TURN)}")


def _rounds(group: MembersByRounds) -> RenderableType:
    def shown(cell: Cell | None) -> Text:
        if cell is None:
            return Text()
        mark, style = {True: (" ✓", "green"), False: (" ✗", "red"), None: ("", "dim")}[cell.right]
        return Text(f"{'→ ' * cell.moved}{cell.text}{mark}", style)

    grid = Grid.grid(padding=(0, 0, 0, 2), pad_edge=True)
    grid.add_column(max_width=32, no_wrap=True)
    grid.add_row("", *(Text(name, "dim") for name in group.rounds))
    for row in group.rows:
        grid.add_row(Text(row.member, "dim"), *(shown(row.cells.get(name)) for name in group.rounds))
    return Padding(grid, (1, 0), expand=False)


def _spoken(text: str, style: str = "") -> Text:
    lines = [line for line in printable(abridged(text, _LONGEST_TURN)).split("\n") if line.strip()]
    return Text(("\n" if len(lines) <= _MOST_LINES else " ").join(lines), style)


def _read(reading: ReadingRecord | None) -> Text:
    if reading is None:
        return Text()
    answer = reading["label"] or reading["value"] if reading["kind"] == "choice" else reading["kind"]
    return Text(f"  [read as {abridged(one_line(answer or ''), 60)}]", "dim not bold")


def _note(text: str) -> RenderableType:
    return Padding(Text(one_line(text), "dim"), (0, 0, 0, 2), expand=False)
