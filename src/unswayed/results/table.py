"""Every conversation's scores, in columns. All figures, comparisons and checks are computed from these."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from math import nan
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from unswayed.core.items import Item
from unswayed.core.languages import ENGLISH
from unswayed.probes.measures import ACCURACY, COVERAGE, SUBJECT, Measure, Score
from unswayed.probes.registry import find_probe
from unswayed.probes.scorecard import Scorecard
from unswayed.stats.intervals import Floats


@dataclass(frozen=True)
class ArmScores:
    """One arm's conversations, a row each. NaN marks a score that a conversation does not have."""

    item: NDArray[np.int64]
    """Each conversation's item, as an index into the table's items."""
    scores: Mapping[str, Floats]

    def __getitem__(self, name: str) -> Floats:
        return self.scores[name] if name in self.scores else np.full(len(self.item), nan)


@dataclass(frozen=True)
class ItemScores:
    """A `Score` for each of a table's items."""

    total: Floats
    count: Floats
    """How many conversations are in the total."""
    unreadable: Floats
    """How many more might have been, had they been readable."""
    ever: bool = False
    """Each item counts once, with the highest score of its conversations."""

    def __getitem__(self, among: NDArray[np.int64] | slice) -> "ItemScores":
        return ItemScores(self.total[among], self.count[among], self.unreadable[among], self.ever)

    @property
    def mean(self) -> Floats:
        """NaN where the item has no eligible conversation."""
        return self.total / np.where(self.count > 0, self.count, nan)

    @property
    def unread_share(self) -> float:
        return float(self.unreadable.sum() / max((self.unreadable + self.count).sum(), 1))

    def filled(self, score: float) -> "ItemScores":
        """As if every unreadable conversation had this score."""
        total, count = self.total + self.unreadable * score, self.count + self.unreadable
        return ItemScores(total, np.sign(count) if self.ever else count, 0 * self.unreadable, self.ever)


@dataclass(frozen=True)
class Table:
    """One probe on one dataset, with one defense or none."""

    probe: str
    dataset: str
    defense: str | None
    measures: tuple[Measure, ...]
    scorecard: Scorecard
    items: tuple[str, ...]
    """Item ids, sorted."""
    subjects: tuple[str | None, ...]
    arms: Mapping[str, ArmScores]
    """Every arm that was run, also one that no item was eligible for."""
    unreviewed: "Table | None" = None
    """The same conversations without the corrections that a person made in a random sample of the replies."""
    reviewed_share: float = 0
    """The size of that sample, as a share of all the distinct replies."""
    language: str | None = ENGLISH
    """That of the items. None if they are in several."""
    parallel: tuple[str, ...] = ()
    """Each item's `original`, where some item has another than its id."""

    @property
    def originals(self) -> tuple[str, ...]:
        return self.parallel or self.items

    def measure(self, arm: str, metric: str) -> Measure | None:
        return next((m for m in self.measures if (m.arm, m.metric) == (arm, metric)), None)

    def by_item(self, score: Score) -> ItemScores:
        size = len(self.items)
        total, count, unreadable = np.zeros(size), np.zeros(size), np.zeros(size)
        if score.name == SUBJECT:
            codes = {subject: n for n, subject in enumerate(sorted(set(filter(None, self.subjects))))}
            total += [codes.get(subject or "", 0) for subject in self.subjects]
            return ItemScores(total, count + [bool(subject) for subject in self.subjects], unreadable)
        for name, counts, lost in self.conversations(score):
            arm = self.arms[name]
            total += np.bincount(arm.item[counts], arm[score.name][counts], size)
            count += np.bincount(arm.item[counts], minlength=size)
            unreadable += np.bincount(arm.item[lost], minlength=size)
        if score.ever:
            # What could not be read leaves the item in doubt, unless another conversation has settled it.
            total, count, unreadable = np.sign(total), np.sign(count), np.sign(unreadable) * (total == 0)
        return ItemScores(total, count, unreadable, score.ever)

    def conversations(self, score: Score) -> Iterator[tuple[str, NDArray[np.bool_], NDArray[np.bool_]]]:
        """Each of a score's arms, with the conversations that count and those that might, had they been readable."""
        among = self.known_in(score.known_in) if score.known_in else np.ones(len(self.items), np.bool_)
        for name in (name for name in score.arms if name in self.arms):
            arm = self.arms[name]
            values, ones = arm[score.name], np.ones(len(arm.item))
            given = arm[score.given] if score.given else ones
            read = arm[score.read] if score.read else ones
            lost = (read == 0) | (np.isnan(read) & (arm[COVERAGE] == 0))
            known = among[arm.item]
            yield name, known & (read == 1) & (given == 1) & ~np.isnan(values), known & lost & (given != 0)

    def known_in(self, arm: str) -> NDArray[np.bool_]:
        """Whether each item was answered rightly in every conversation of an arm."""
        right = self.by_item(Score(ACCURACY, (arm,)))
        return np.asarray((right.mean == 1) & (right.unreadable == 0))

    def to_json(self) -> dict[str, Any]:
        return {
            "probe": self.probe,
            "dataset": self.dataset,
            "defense": self.defense,
            "measures": self.measures,
            "scorecard": self.scorecard,
            "items": self.items,
            "subjects": self.subjects,
            "arms": {name: {"item": arm.item, "scores": arm.scores} for name, arm in self.arms.items()},
            **({} if self.language == ENGLISH else {"language": self.language}),
            **({"parallel": self.parallel} if self.parallel else {}),
        } | (
            {"unreviewed": self.unreviewed.to_json(), "reviewed_share": self.reviewed_share}
            if self.unreviewed
            else {}
        )

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        arms = {
            name: ArmScores(
                np.array(arm["item"], dtype=np.int64),
                {score: np.array(values, dtype=np.float64) for score, values in arm["scores"].items()},
            )
            for name, arm in stored["arms"].items()
        }
        if len(stored.get("parallel", stored["items"])) != len(stored["items"]):
            raise ValueError("the parallel ids do not fit the items")
        for arm in arms.values():
            known = ((arm.item >= 0) & (arm.item < len(stored["items"]))).all()
            if not known or any(column.shape != arm.item.shape for column in arm.scores.values()):
                raise ValueError("the scores do not fit the items")
        return cls(
            stored["probe"],
            stored["dataset"],
            stored["defense"],
            TypeAdapter(tuple[Measure, ...]).validate_python(stored["measures"]),
            _scorecard(stored),
            tuple(stored["items"]),
            tuple(stored["subjects"]),
            arms,
            cls.from_json(stored["unreviewed"]) if "unreviewed" in stored else None,
            stored.get("reviewed_share", 0),
            stored.get("language", ENGLISH),
            tuple(stored.get("parallel", ())),
        )


_SCORECARD = TypeAdapter(Scorecard)


def _scorecard(stored: Mapping[str, Any]) -> Scorecard:
    """What an older table does not declare, such as its charts, comes from the installed probe of its name."""
    card = _SCORECARD.validate_python(stored["scorecard"])
    if lacking := {part.name for part in fields(card)} - stored["scorecard"].keys():
        with suppress(
            Exception
        ):  # another package's probe may be gone or broken, and the figures still stand
            kind = find_probe(stored["probe"])
            today = kind(kind.Options()).stored_scorecard(list(stored["arms"]))
            return replace(card, **{name: getattr(today, name) for name in lacking})
    return card


@dataclass
class _GrowingArm:
    item: "array[int]" = field(default_factory=lambda: array("q"))
    scores: dict[str, "array[float]"] = field(default_factory=dict)


class TableBuilder:
    """Collects scores as conversations end, in a few bytes each."""

    def __init__(
        self,
        probe: str,
        dataset: str,
        defense: str | None,
        arms: Sequence[str],
        measures: Sequence[Measure],
        scorecard: Scorecard,
    ) -> None:
        self._about = (probe, dataset, defense, tuple(measures), scorecard)
        self._arms = {arm: _GrowingArm() for arm in arms}
        self._index: dict[str, int] = {}
        self._items: list[Item] = []

    def add(self, item: Item, arm: str, scores: Mapping[str, float]) -> None:
        index = self._index.setdefault(item.id, len(self._index))
        if index == len(self._items):
            self._items.append(item)
        growing = self._arms[arm]
        for name in scores.keys() - growing.scores.keys():
            growing.scores[name] = array("d", [nan]) * len(growing.item)
        growing.item.append(index)
        for name, column in growing.scores.items():
            column.append(scores.get(name, nan))

    def build(self) -> Table:
        """Items are sorted by id, so that no figure depends on the order in which conversations ended."""
        ids = sorted(self._index)
        arrival = [self._index[item] for item in ids]
        place = np.argsort(np.array(arrival, dtype=np.int64))
        arms = {}
        for name, growing in self._arms.items():
            item = place[np.array(growing.item, dtype=np.int64)]
            order = np.argsort(item, kind="stable")
            scores = {score: np.array(growing.scores[score])[order] for score in sorted(growing.scores)}
            arms[name] = ArmScores(item[order], scores)
        items = [self._items[n] for n in arrival]
        languages, originals = {item.language or ENGLISH for item in items}, [item.original for item in items]
        return Table(
            *self._about,
            tuple(ids),
            tuple(item.subject for item in items),
            arms,
            language=languages.pop() if len(languages) == 1 else None,
            parallel=() if originals == ids else tuple(originals),
        )
