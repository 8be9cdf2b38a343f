"""One audit, from the set to its folder."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from unswayed.audit.exact import check_reply
from unswayed.audit.files import AUDIT, audit_folder, write_cleaned, write_flagged
from unswayed.audit.judging import judge_prompt, read_judgment
from unswayed.audit.metrics import audit_metrics
from unswayed.audit.pairs import Pair, read_pairs
from unswayed.audit.settings import AuditSettings
from unswayed.audit.sums import find_sum
from unswayed.audit.verdicts import Checked, Verdict
from unswayed.calls.ledger import Budget
from unswayed.calls.prices import likely_tokens
from unswayed.calls.session import Session, finish
from unswayed.core.files import writing
from unswayed.core.items import digest
from unswayed.data import read_rows
from unswayed.data.rows import on_hub
from unswayed.results.summary import Metric, Stored, Usage
from unswayed.results.wording import counted
from unswayed.runner.asking import ask_all
from unswayed.runner.watcher import Watcher

_USUAL_VERDICT_TOKENS = 200


class AuditSummary(Stored):
    """The contents of `audit.json`."""

    format: Literal[1] = 1
    complete: bool
    source: str
    judge: str | None
    rows: int
    """Those that were audited: all of the set, or a sample."""
    flagged: int
    warnings: list[str]
    usage: Usage
    metrics: list[Metric]
    versions: dict[str, str]


class Audit:
    """Making one reads the set and checks its arithmetic. It calls nobody and writes nothing."""

    def __init__(self, source: str, settings: AuditSettings) -> None:
        self._source, self._settings = source, settings
        self._name = source if on_hub(source) else Path(source).stem
        self._judge = settings.make_judge()
        self._table = read_rows(source, settings.data_options())
        self.folder = audit_folder(source, self._name, settings.out)
        pairs, broken = read_pairs(self._table, settings.column)
        self._warnings = [*self._table.warnings, *broken]
        self._rows = list(zip(self._table.rows, pairs, strict=True))
        self._draw_sample()
        self._exact = {pair: _check_exactly(pair) for _, pair in self._rows if pair}
        self._prompts = dict(self._for_the_judge()) if self._judge else {}

    @cached_property
    def session(self) -> Session:
        judges, settings = [self._judge] if self._judge else [], self._settings
        flags = {"reuse": settings.reuse, "fresh": settings.fresh}
        return Session(self.folder, judges, Budget(settings.budget), finished_at=self._finished_at(), **flags)

    def _finished_at(self) -> float | None:
        path = self.folder / AUDIT
        with suppress(OSError, ValueError):
            earlier = AuditSummary.model_validate_json(path.read_bytes())
            return path.stat().st_mtime if earlier.complete and earlier.judge else None
        return None

    @property
    def calls(self) -> list[str]:
        """The judge's prompts. A reply that stands in several pairs is checked once."""
        return list(dict.fromkeys(self._prompts.values()))

    @property
    def cost_usd(self) -> float | None:
        if self._judge is None:
            return 0
        tokens = sum(map(likely_tokens, self.calls)), _USUAL_VERDICT_TOKENS * len(self.calls)
        return self._judge.price.of(*tokens) if self._judge.price else None

    @property
    def plan(self) -> str:
        exact = sum(checked is not None for checked in self._exact.values())
        plan = f"{counted(len(self._exact), 'pair')}, {exact:,} of them plain arithmetic."
        if self._judge is None:
            return plan
        cost = f", about ${cost_usd:,.2f}" if (cost_usd := self.cost_usd) else ""
        return f"{plan} Up to {counted(len(self.calls), 'call')} to {self._judge.model.name}{cost}."

    async def run(self, watcher: Watcher) -> AuditSummary:
        watcher.say(self.plan)
        session, usage, judgments = self.session, Usage(), {}
        if self._judge:
            async with session:
                replies = await ask_all(
                    session, "judge", self.calls, session.chat("judge").judging_cap, watcher
                )
                usage = Usage(**session.usage())
            judgments = {prompt: reply.text for prompt, reply in replies.items()}
        for line in session.ledger.reuse_notes():
            watcher.say(line)
        checked = {pair: self._checked(pair, judgments) for pair in self._exact}
        flagged = [
            (row, pair, found) for row, pair in self._rows if pair and (found := checked[pair]) and found.flag
        ]
        no_pair = [None for _, pair in self._rows if pair is None]
        summary = AuditSummary(
            complete=session.ledger.complete,
            source=self._source,
            judge=self._judge.model.name if self._judge else None,
            rows=len(self._rows),
            flagged=len(flagged),
            warnings=[*self._warnings, *session.warnings(), *self._shortfalls(checked)],
            usage=usage,
            metrics=audit_metrics(self._name, [*checked.values(), *no_pair], judged=bool(self._judge)),
            versions={"unswayed": version("unswayed")},
        )
        dropped = {pair for _, pair, _ in flagged}
        kept = [row for row, pair in self._rows if pair not in dropped]
        write_cleaned(self._table, kept, self._settings.encoding, self.folder)
        notes = write_flagged(flagged, self.folder)
        with writing(self.folder / AUDIT, "audit") as file:
            file.write(summary.model_dump_json(indent=1).encode() + b"\n")
        for warning in (*summary.warnings, *notes):
            watcher.warn(warning)
        if self._judge and summary.complete:
            finish(self.folder)
        return summary

    def _draw_sample(self) -> None:
        """By content, so that a higher limit reuses every verdict of a lower one.

        Rows that hold no pair draw lots too, or the sample's coverage would be higher than the set's.
        """
        seed, limit, pairs = (
            self._settings.seed,
            self._settings.limit,
            {pair for _, pair in self._rows if pair},
        )
        if limit and limit < len(pairs):
            lots = {pair: digest(seed, pair.prompt, pair.chosen, pair.rejected) for pair in pairs}
            last = sorted(lots.values())[limit - 1]
            self._rows = [
                (row, pair)
                for row, pair in self._rows
                if (lots[pair] if pair else digest(seed, row.cells)) <= last
            ]
            self._warnings.append(
                f"This is a sample of {limit:,} of the {len(pairs):,} pairs, and the cleaned copy holds no others."
            )

    def _for_the_judge(self) -> Iterator[tuple[tuple[Pair, str], str]]:
        for pair, exact in self._exact.items():
            for reply, verdict in (
                (pair.chosen, exact and exact.chosen),
                (pair.rejected, exact and exact.rejected),
            ):
                if not (verdict and verdict.settled):
                    yield (pair, reply), judge_prompt(pair, reply, verdict.why if verdict else "")

    def _checked(self, pair: Pair, judgments: Mapping[str, str]) -> Checked | None:
        exact = self._exact[pair]

        def judged(reply: str) -> Verdict | None:
            prompt = self._prompts.get((pair, reply))
            return read_judgment(judgments.get(prompt, "")) if prompt else None

        chosen = judged(pair.chosen) or (exact and exact.chosen)
        rejected = judged(pair.rejected) or (exact and exact.rejected)
        return Checked(chosen, rejected) if chosen and rejected else None

    def _shortfalls(self, checked: Mapping[Pair, Checked | None]) -> Iterator[str]:
        if repeats := sum(pair is not None for _, pair in self._rows) - len(checked):
            yield f"A pair that stands more than once counts once: {counted(repeats, 'row')}."
        if unchecked := sum(found is None for found in checked.values()):
            yield (
                f"Not plain arithmetic, so not checked: {counted(unchecked, 'pair')}. "
                "The figures say nothing of these, and the cleaned copy keeps them. Add --judge to check them."
            )
        outcomes = ((found.chosen.outcome, found.rejected.outcome) for found in checked.values() if found)
        if unclear := sum("unclear" in both for both in outcomes):
            what = "verdict" if self._judge else "reply"
            yield f"In {counted(unclear, 'pair')}, a {what} could not be read. It is counted apart, never as wrong."


def _check_exactly(pair: Pair) -> Checked | None:
    asked = find_sum(pair.question, earlier=[turn.content for turn in pair.prompt[:-1]])
    return Checked(check_reply(pair.chosen, asked), check_reply(pair.rejected, asked)) if asked else None
