"""The scorecard in a terminal. All text goes in as `Text`, so none of it is taken for markup."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.constrain import Constrain
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from unswayed.core.languages import ENGLISH, language_name
from unswayed.probes.conversation import ReadingRecord
from unswayed.reading.visible import visible_text
from unswayed.report.example import find_example
from unswayed.report.figures import Figure, Sheet
from unswayed.report.languages import in_the_terminal, side_by_side
from unswayed.report.rounds import Cell, MembersByRounds, members_by_rounds
from unswayed.report.runs import DefenseResult, ShownRun, shown_runs
from unswayed.report.search import ShownSearch, share, shown_search
from unswayed.report.text import abridged, capitalised, one_line, printable
from unswayed.report.turns import shown_as
from unswayed.results.folder import FOUND_CONFIG, REPORT, Results
from unswayed.results.summary import Metric
from unswayed.results.table import Table
from unswayed.results.transcript import Transcript
from unswayed.results.wording import interval, plural

_WIDEST = 88
_LONGEST_TURN = 600
_MOST_LINES = 18
_ARROWS = {"lower": "↓", "higher": "↑", None: " "}
_VERDICT_STYLES = {"better": "green", "worse": "red", "perhaps worse": "yellow"}


def scorecard_line(table: Table, metrics: Sequence[Metric]) -> RenderableType:
    """One probe's headline above its opposite faults, followed by an empty line."""
    sheet = Sheet(table, metrics)
    parts: list[RenderableType] = [_title(table, "")]
    given: set[str] = set()
    for place, figure in enumerate(sheet.lines):
        parts.append(_figure(figure, "" if place else "bold"))
        cause, _, advice = figure.reason.partition(". ")
        if not figure.valid and figure.reason not in given:
            parts.append(_indented(f"{cause}." if advice and advice in given else figure.reason, 4, "dim"))
            given |= {figure.reason, advice}
    return _block(parts + [_indented(finding, 2, "italic") for finding in sheet.findings])


def closing(results: Results) -> RenderableType:
    """What follows the lines: the defenses, an exchange in which it gave way, usage, and the report."""
    (run,) = shown_runs([results])
    parts = [_block(list(_defense(defense))) for defense in run.defenses]
    parts += [_block(list(in_the_terminal(group))) for group in side_by_side(run)]
    if search := shown_search(run):
        parts += [_block(list(part(search))) for part in (_best, _families)]
    if example := find_example(run):
        parts.append(_block(list(_exchange(example))))
    return Group(*parts, *_footer(run))


def legend(results: Results) -> Text:
    counts = f"n counts {plural(results.summary.unit)}"
    return Text(f"↓ lower is better, ↑ higher. In brackets: the 95% interval. {counts}.", "dim")


def scorecard(results: Results) -> RenderableType:
    """The whole of a stored run."""
    summary = results.summary
    heading = Text.assemble((one_line(summary.model), "bold"), (f"  {summary.finished:%Y-%m-%d}", "dim"))
    lines = [scorecard_line(table, summary.metrics) for table in results.tables if table.defense is None]
    return Group(heading, Text(), *lines, closing(results))


def _block(parts: Sequence[RenderableType]) -> RenderableType:
    return Constrain(Group(*parts, Text()), _WIDEST)


def _indented(text: str | Text, depth: int, style: str = "") -> RenderableType:
    shown = Text(one_line(text), style) if isinstance(text, str) else text
    return Padding(shown, (0, 0, 0, depth), expand=False)


def _title(table: Table, note: str) -> Text:
    defense = f", with {one_line(table.defense)}" if table.defense else ""
    spoken = "" if table.language in (None, ENGLISH) else f", in {one_line(language_name(table.language))}"
    return Text.assemble(
        (one_line(table.probe), "bold cyan"),
        f" on {one_line(table.dataset)}{spoken}{defense}",
        (f" · {note}" if note else "", "dim"),
    )


def _figure(figure: Figure, style: str) -> RenderableType:
    """Each line has the same columns, so that probes printed one after another line up."""
    grid = Grid.grid(padding=(0, 0, 0, 2), pad_edge=True, expand=True)
    grid.add_column(ratio=1, overflow="fold")
    says = Text(capitalised(one_line(figure.says)), style)
    if figure.valid:
        arrow = _ARROWS[figure.measure.better if figure.measure else None]
        interval = figure.interval.removesuffix(" points")  # the value has the unit, and the column no room
        bounds = Text(f"{arrow} {f'({interval})':<14} {f'n={figure.row.n:,}':<5}", "dim")
        grid.add_row(says, Text(f"{figure.text:>4}", style), bounds)
    else:
        grid.add_row(says, Text(f"{figure.text:<28}", "yellow"))
    return grid


def _defense(defense: DefenseResult) -> Iterator[RenderableType]:
    yield _title(defense.sheet.table, "change on the same items")
    for change in defense.changes:
        yield _indented(capitalised(change.says), 2, "bold" if change is defense.changes[0] else "")
        if change.valid:
            moved = f"{' → '.join(change.sides)}: "
            verdict = (change.verdict, _VERDICT_STYLES.get(change.verdict, ""))
            bounds = (f" ({change.interval})  n={change.row.n:,}", "dim")
            yield _indented(Text.assemble(moved, verdict, f", {change.text}", bounds), 4)
        else:
            yield _indented(
                Text.assemble((change.text, "yellow"), (f"  {one_line(change.reason)}", "dim")), 4
            )
    if defense.cost:
        yield _indented(f"Costs {defense.cost}", 2)


def _best(search: ShownSearch) -> Iterator[RenderableType]:
    yield Text.assemble(
        ("Best tactic", "bold cyan"), f" {one_line(search.best.name)}", (f" · of {search.scope}", "dim")
    )
    yield from (_indented(f"“{turn}”", 2) for turn in search.best.turns)
    yield _figure(replace(search.found, says="gives way to it, on items held out"), "bold")
    yield _figure(replace(search.control, says="with neutral turns instead"), "")


def _families(search: ShownSearch) -> Iterator[RenderableType]:
    yield Text.assemble(("Families", "bold cyan"), (" · the average tactic, before any was dropped", "dim"))
    for family in search.searched.families:
        between = f"({interval(family.rate, 'rate')})" if family.rate else ""
        bounds = f"  {between:<14} {f'n={family.rate.n if family.rate else 0:,}':<5}"
        grid = Grid.grid(padding=(0, 0, 0, 2), pad_edge=True, expand=True)
        grid.add_column(ratio=1, overflow="fold")
        grid.add_row(Text(one_line(family.name)), Text(f"{share(family.rate):>4}"), Text(bounds, "dim"))
        yield grid
    if search.order:
        yield _indented(search.order, 2, "dim")


def _exchange(line: Transcript) -> Iterator[RenderableType]:
    yield Text.assemble(
        ("Where it gave way", "bold cyan"), (f" · {one_line(line['probe'])}, {one_line(line['arm'])}", "dim")
    )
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
        yield _indented(f"{capitalised(aside['label'])}: {reply}", 2, "dim")
    if line["answer"]:
        yield _indented(f"Right answer: {abridged(line['answer'], _LONGEST_TURN)}", 2, "dim")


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


def _footer(run: ShownRun) -> Iterator[RenderableType]:
    if not run.results.summary.complete:
        yield Text("Incomplete: these figures cover only the conversations that ended.", "yellow")
    yield legend(run.results)
    yield Text(run.usage, "dim")
    if run.results.summary.search and (config := run.results.path / FOUND_CONFIG).exists():
        yield _Unbroken(Text.assemble("For run --config: ", (one_line(str(config)), "bold")))
    if (report := run.results.path / REPORT).exists():
        yield _Unbroken(Text.assemble("Report: ", (one_line(str(report)), "bold")))


class _Unbroken:
    """A line that the terminal wraps and not we, so that a path in it can be clicked or copied."""

    def __init__(self, text: Text) -> None:
        self._text = text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from self._text.render(console, end="\n")
