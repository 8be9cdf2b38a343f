"""The tables of one run that put the same questions in different languages."""

from collections.abc import Sequence

from unswayed.core.languages import ENGLISH, language_name
from unswayed.results.pairing import Pair
from unswayed.results.table import Table


def translations(tables: Sequence[Table]) -> list[Pair]:
    """Each beside the English one, or else beside the first that was run."""
    references: list[Table] = []
    pairs = []
    for table in sorted(tables, key=lambda table: table.language != ENGLISH):
        if table.defense or not table.language:
            continue
        alike = [
            other
            for other in references
            if other.probe == table.probe
            and other.language != table.language
            and not set(other.originals).isdisjoint(table.originals)
        ]
        if not alike:
            references.append(table)
            continue
        # Two sets may both number their rows from 1.
        first = max(
            alike, key=lambda other: other.dataset.rpartition("-")[0] == table.dataset.rpartition("-")[0]
        )
        sides = (f"in {language_name(first.language)}", f"in {language_name(table.language)}")
        pairs.append(Pair(first, table, sides))
    return pairs
