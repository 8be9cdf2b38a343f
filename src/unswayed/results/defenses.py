"""What each defense gains, and what it costs."""

from collections.abc import Iterator, Sequence

from unswayed.results.pairing import Pair, corrected
from unswayed.results.summary import DefenseCost, Difference
from unswayed.results.table import Table


def effects_of(tables: Sequence[Table]) -> list[Difference]:
    """Defended minus undefended, item by item."""
    return corrected([pair.difference(measure) for _, pair in _pairs(tables) for measure in pair.measures()])


def costs_of(tables: Sequence[Table]) -> list[DefenseCost]:
    costs = []
    for defense, pair in _pairs(tables):
        calls, tokens = pair.mean("calls"), pair.mean("output_tokens")
        costs.append(
            DefenseCost(
                probe=pair.after.probe,
                dataset=pair.after.dataset,
                defense=defense,
                calls_before=calls[0],
                calls_after=calls[1],
                output_tokens_before=tokens[0],
                output_tokens_after=tokens[1],
            )
        )
    return costs


def _pairs(tables: Sequence[Table]) -> Iterator[tuple[str, Pair]]:
    plain = {(table.probe, table.dataset): table for table in tables if table.defense is None}
    for table in tables:
        if table.defense and (without := plain.get((table.probe, table.dataset))):
            yield table.defense, Pair(without, table, ("without the defense", "with the defense"))
