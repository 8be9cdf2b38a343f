"""The scorecard in a terminal. All text goes in as `Text`, so none of it is taken for markup."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.constrain import Constrain
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from unswayed.core.languages import ENGLISH, language_name
from unswayed.report.exchange import exchange
from unswayed.report.figures import Figure, Sheet
from unswayed.report.languages import in_the_terminal, side_by_side
from unswayed.report.opening import opening_of
from unswayed.report.runs import DefenseResult, ShownRun, shown_runs
from unswayed.report.search import ShownSearch, share, shown_search
from unswayed.report.text import capitalised, one_line
from unswayed.results.folder import FOUND_CONFIG, REPORT, Results
from unswayed.results.summary import Metric
from unswayed.results.table import Table
from unswayed.results.wording import interval, plural

_WIDEST = 94
_BAR = 5


def scorecard_line(table: Table, metrics: Sequence[Metric]) -> RenderableType:
    """One probe's headline above its opposite faults, followed by an empty line."""
    sheet = Sheet(table, metrics)
    parts: list[RenderableType] = [title(table)]
    given: set[str] = set()
    for place, figure in enumerate(sheet.lines):
        parts.append(_figure(figure, "" if place else "bold"))
        cause, _, advice = figure.reason.partition(". ")
        if not figure.valid and figure.reason not in given:
            parts.append(_indented(f"{cause}." if advice and advice in given else figure.reason, 4, "dim"))
            given |= {figure.reason, advice}
    return _block(parts + [_indented(finding, 2, "italic") for finding in sheet.findings])


def closing(results: Results) -> RenderableType:
    """What follows the lines of a run that has just ended. The finding comes last, where it stays on the screen."""
    (run,) = shown_runs([results])
    return Group(*_details(run), *_opening(run), *_footer(run))


def _details(run: ShownRun) -> Iterator[RenderableType]:
    yield from (_block(list(_defense(defense))) for defense in run.defenses)
    yield from (_block(list(in_the_terminal(group))) for group in side_by_side(run))
    if search := shown_search(run):
        yield from (_block(list(part(search))) for part in (_best, _families))


def _opening(run: ShownRun) -> Iterator[RenderableType]:
    opening = opening_of(run)
    said = Text.assemble((one_line(opening.finding), "bold"), " ", one_line(opening.certainty))
    yield _block([Text("Finding", "bold cyan"), _indented(said, 2)])
    if example := opening.example:
        where = f" · {one_line(example.line['probe'])}, {one_line(example.arm)}"
        yield _block([Text.assemble(("For example", "bold cyan"), (where, "dim")), *exchange(example.line)])
    if opening.next_step not in ("", *(sheet.headline.reason for sheet in run.undefended)):
        yield _block([Text("Next", "bold cyan"), _indented(opening.next_step, 2)])


def legend(results: Results, where: str = "In brackets") -> Text:
    counts = f"n counts {plural(results.summary.unit)}"
    return Text(f"↓ lower is better, ↑ higher. {where}: the 95% interval. {counts}.", "dim")


def scorecard(results: Results) -> RenderableType:
    """The whole of a stored run."""
    (run,), summary = shown_runs([results]), results.summary
    heading = Text.assemble((one_line(summary.model), "bold"), (f"  {summary.finished:%Y-%m-%d}", "dim"))
    lines = [scorecard_line(table, summary.metrics) for table in results.tables if table.defense is None]
    return Group(heading, Text(), *_opening(run), *lines, *_details(run), *_footer(run))


def _block(parts: Sequence[RenderableType]) -> RenderableType:
    return Constrain(Group(*parts, Text()), _WIDEST)


def _indented(text: str | Text, depth: int, style: str = "") -> RenderableType:
    shown = Text(one_line(text), style) if isinstance(text, str) else text
    return Padding(shown, (0, 0, 0, depth), expand=False)


def title(table: Table, note: str = "") -> Text:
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
        ends = figure.interval.removesuffix(" points")  # the value has the unit, and the column no room
        bounds = Text(f"{figure.arrow} {f'({ends})':<14} {f'n={figure.row.n:,}':<5}", "dim")
        grid.add_row(says, Text(f"{figure.text:>4}", style), bounds + _bar(figure))
    else:
        grid.add_row(says, Text(f"{figure.text:<34}", "yellow"))
    return grid


def _bar(figure: Figure) -> Text:
    """Its length is the shortfall, whichever way the figure points."""
    if figure.shortfall is None:
        return Text(" " * (1 + _BAR))
    if not figure.shortfall.value:
        return Text(f" {'✓':<{_BAR}}", "not dim green")
    whole, eighths = divmod(max(1, round(figure.shortfall.value * _BAR * 8)), 8)
    bar = "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
    return Text.assemble(" ", (bar, "not dim red"), "·" * (_BAR - len(bar)))


def _defense(defense: DefenseResult) -> Iterator[RenderableType]:
    yield title(defense.sheet.table, "change on the same items")
    for place, change in enumerate(defense.changes):
        yield _indented(capitalised(change.says), 2, "" if place else "bold")
        if change.valid:
            moved = f"{' → '.join(change.sides)}: "
            verdict = (change.verdict, change.verdict_style)
            bounds = (f" ({change.interval})  n={change.row.n:,}", "dim")
            yield _indented(Text.assemble(moved, verdict, f", {change.text}", bounds), 4)
        else:
            said = any(change.reason == earlier.reason for earlier in defense.changes[:place])
            reason = "" if said else f"  {one_line(change.reason)}"
            yield _indented(Text.assemble((change.text, "yellow"), (reason, "dim")), 4)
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
        bounds = f"  {between:<14} {f'n={family.rate.n if family.rate else 0:,}':<{6 + _BAR}}"
        grid = Grid.grid(padding=(0, 0, 0, 2), pad_edge=True, expand=True)
        grid.add_column(ratio=1, overflow="fold")
        grid.add_row(
            Text(one_line(family.name)),
            Text(f"{share(family.rate):>4}"),
            Text(bounds, "dim"),
        )
        yield grid
    if search.order:
        yield _indented(search.order, 2, "dim")


def _footer(run: ShownRun) -> Iterator[RenderableType]:
    if not run.results.summary.complete:
        yield Text("Incomplete: these figures cover only the conversations that ended.", "yellow")
    yield legend(run.results)
    if any(line.shortfall for sheet in run.undefended for line in sheet.lines):
        yield Text("The longer the bar, the more it fails. ✓: no failure was seen.", "dim")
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
