"""Step 3: from one job's conversations to its tables of scores, one for each defense."""

from dataclasses import replace

from unswayed.core.items import Item
from unswayed.results.metrics import metric_of
from unswayed.results.ranges import ScoreRanges
from unswayed.results.summary import DataUsed
from unswayed.results.table import Table, TableBuilder
from unswayed.results.transcript import Transcript
from unswayed.runner.corrections import ReviewedReader
from unswayed.runner.plan import Job
from unswayed.runner.play import Play, in_order

FIRST_LOOK, NEXT_LOOK = 50, 25
"""With `--precision`, the interval is looked at after so many items, and then after each so many more."""


class Scoring:
    def __init__(self, job: Job, precision: float | None, *, takes_system: bool = True) -> None:
        self._job, self._precision, probe = job, precision, job.probe
        self._scored: list[Item] = []
        self._unreviewed: tuple[Scoring, float] | None = None
        self._ranges = ScoreRanges(probe.name, probe.measures(job.arms[None]))
        self._builders = {
            defense: TableBuilder(
                probe.name,
                job.dataset,
                defense,
                arms,
                probe.measures(arms),
                probe.stored_scorecard(arms, takes_system=takes_system),
            )
            for defense, arms in job.arms.items()
        }

    def add(self, item: Item, conversations: list[Transcript]) -> None:
        for each in conversations:
            self._ranges.check(each["arm"], each["scores"], item.source)
        self._scored.append(item)
        for each in conversations:
            self._builders[each["defense"]].add(item, each["arm"], each["scores"])

    def next_items(self) -> list[Item]:
        """Those to play before looking again: all of them, unless a precision is asked for."""
        done = len(self._scored)
        if not self._precision:
            return list(self._job.items[done:])
        if done and self.is_precise():
            return []
        return list(self._job.items[done : done + (NEXT_LOOK if done else FIRST_LOOK)])

    def is_precise(self) -> bool:
        if not self._precision:
            return True
        table = self._builders[None].build()
        headline = table.measure(table.scorecard.headline.arm, table.scorecard.headline.metric)
        row = metric_of(table, headline) if headline else None
        if row is None or row.low is None or row.high is None:
            return False
        return (row.high - row.low) / 2 < self._precision

    async def add_unreviewed(self, play: Play, reader: ReviewedReader, sample: set[str]) -> None:
        """Score the same items again, with a reader that lacks the corrections of a reviewed sample."""
        other = Scoring(self._job, None)
        await in_order(play.item, self._scored, 64, other.add)
        self._unreviewed = other, len(sample & reader.seen) / max(len(reader.seen), 1)

    def tables(self) -> list[Table]:
        tables = [builder.build() for builder in self._builders.values()]
        if self._unreviewed is None or not (share := self._unreviewed[1]):
            return tables
        pairs = zip(tables, self._unreviewed[0].tables(), strict=True)
        return [replace(table, unreviewed=before, reviewed_share=share) for table, before in pairs]

    def data_used(self) -> DataUsed:
        return replace(self._job, items=self._scored).data_used()
