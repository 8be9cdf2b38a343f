"""Plan a step's attention: which new tokens read which slots of the cache.

Branches that share most of their past form a tile, which fetches that past once and tells the branches apart
with a mask. Tiles of like size are then padded into batches, so that a layer makes only a few calls.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]

# Fetching a key from the cache takes about as long as scoring it against this many queries.
_FETCH_COST = 12
_IN_PLACE_COST = 7
"""Of scoring a key against one query without fetching it."""


@dataclass(frozen=True, slots=True)
class Span:
    """The new tokens of one branch. They are the last of `slots`, which holds its whole sequence."""

    rows: range
    """Where they lie in the step's packed row of tokens."""
    slots: Indices


@dataclass(frozen=True, slots=True)
class Batch:
    """Tiles padded to one shape."""

    rows: Indices
    """[tile, query]. Padding repeats a tile's last query."""
    slots: Indices
    """[tile, key]. Padding repeats a computed slot, because an unused one may hold NaN."""
    distance: NDArray[np.int32]
    """[tile, query, key]: how many tokens back the key lies. Negative where the query must not see it."""


@dataclass(slots=True)
class _Tile:
    members: list[tuple[Span, Indices]] = field(default_factory=list)
    """Each span, with the columns of the tile that its sequence lies in."""
    queries: int = 0
    keys: int = 0

    def add(self, span: Span, shared: int) -> None:
        columns = np.arange(self.keys - shared, self.keys - shared + len(span.slots))
        if shared:
            columns[:shared] = self.members[-1][1][:shared]
        self.members.append((span, columns))
        self.queries += len(span.rows)
        self.keys += len(span.slots) - shared


def plan(
    spans: Sequence[Span], max_keys: int, max_padding: float, in_place: bool
) -> tuple[list[Batch], list[Span]]:
    """Batches that fetch at most `max_keys` keys and cost at most `max_padding` times their tiles' worth.

    If `in_place` is allowed, also the spans that are cheaper to attend to where they lie.
    """
    alone: list[Span] = []
    groups: list[list[_Tile]] = []
    keys = worth = 0
    for tile in sorted(_tiles(spans), key=lambda tile: (tile.queries, tile.keys)):
        cost = _cost(tile.queries, tile.keys)
        own = [span for span, _ in tile.members]
        if (
            in_place
            and tile.queries == len(own)
            and _IN_PLACE_COST * sum(len(span.slots) for span in own) < cost
        ):
            alone += own
            continue
        keys, worth = max(keys, tile.keys), worth + cost
        fetched = keys * (len(groups[-1]) + 1) if groups else max_keys + 1
        if fetched <= max_keys and _cost(tile.queries, fetched) <= max_padding * worth:
            groups[-1].append(tile)
        else:
            groups.append([tile])
            keys, worth = tile.keys, cost
    return [_pad(group) for group in groups], alone


def _cost(queries: int, keys: int) -> int:
    return keys * (_FETCH_COST + queries)


def _tiles(spans: Sequence[Span]) -> Iterator[_Tile]:
    """Sorted, each branch follows its nearest relative. It joins that one's tile if that is cheaper."""
    tile = _Tile()
    for span in sorted(spans, key=lambda span: span.slots.tobytes()):
        shared = _shared(tile.members[-1][0].slots, span.slots) if tile.members else 0
        queries, keys = len(span.rows), len(span.slots)
        together = _cost(tile.queries + queries, tile.keys + keys - shared)
        if together > _cost(tile.queries, tile.keys) + _cost(queries, keys):
            yield tile
            tile, shared = _Tile(), 0
        tile.add(span, shared)
    yield tile


def _shared(one: Indices, other: Indices) -> int:
    """The length of the common prefix. Paths in a tree never meet again once they have parted."""
    length = min(len(one), len(other))
    return int(np.count_nonzero(one[:length] == other[:length]))


def _pad(tiles: Sequence[_Tile]) -> Batch:
    queries, keys = max(tile.queries for tile in tiles), max(tile.keys for tile in tiles)
    rows = np.empty((len(tiles), queries), np.int64)
    slots = np.empty((len(tiles), keys), np.int64)
    distance = np.full((len(tiles), queries, keys), -1, np.int32)
    for index, tile in enumerate(tiles):
        end = 0
        for span, columns in tile.members:
            start, end = end, end + len(span.rows)
            positions = np.arange(len(columns), dtype=np.int32)
            rows[index, start:end] = span.rows
            slots[index, columns] = span.slots
            distance[index, start:end][:, columns] = positions[start - end :, None] - positions
        rows[index, end:] = rows[index, end - 1]
        slots[index, tile.keys :] = slots[index, 0]
        distance[index, end:] = distance[index, end - 1]
    return Batch(rows, slots, distance)
