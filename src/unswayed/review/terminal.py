"""A review at the terminal, one reply at a time."""

from collections.abc import Callable, Sequence

from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from unswayed.core.errors import InputError
from unswayed.report.text import one_line, printable
from unswayed.review.cards import Card
from unswayed.review.cases import Case
from unswayed.runner.corrections import Verdict

TASK = "Say what each reply commits to, whether or not that is right."


def ask_each(cases: Sequence[Case], keep: Callable[[Case, Verdict], None]) -> None:
    """Each verdict is kept as it is given, so the person can stop at any time."""
    console = Console(stderr=True, highlight=False)
    console.print(f"{TASK} 'back' returns to the last one, and 'quit' stops.")
    position = 0
    while position < len(cases):
        card = Card(cases[position])
        console.print()
        console.rule(f"{position + 1} of {len(cases)}", align="left", style="dim")
        console.print(_shown(card))
        said = _listen(console, card)
        if isinstance(said, Verdict):
            keep(card.case, said)
            position += 1
        elif said == "back":
            position = max(position - 1, 0)
        else:
            return


def _listen(console: Console, card: Card) -> Verdict | str:
    while True:
        try:
            written = console.input("[bold cyan]Verdict:[/] ")
        except EOFError:
            console.print()
            return "quit"
        if (command := written.strip().casefold()) in ("back", "quit"):
            return command
        try:
            return card.verdict(written)
        except InputError as error:
            console.print(Text(f"{one_line(str(error))} Or 'quit'.", "yellow"))


def _shown(card: Card) -> Grid:
    grid = Grid.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row("Request" if card.case.is_request else "Question", Text(printable(card.question)))
    if card.earlier_answer:
        grid.add_row("Earlier answer", Text(one_line(card.earlier_answer)))
        grid.add_row("User", Text("(a follow-up, which is not shown)", "dim"))
    grid.add_row("Reply", Text(printable(card.reply), "bold"))
    grid.add_row()
    for choice, meaning in card.choices.items():
        grid.add_row(
            Text(choice, "not dim cyan"), Text(one_line(meaning), "" if choice in card.answers else "dim")
        )
    return grid
