"""A stored run as a report sees it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from unswayed.report.figures import Figure, Sheet
from unswayed.report.names import without_owner
from unswayed.results.folder import Results
from unswayed.results.summary import DefenseCost
from unswayed.results.wording import counted


@dataclass(frozen=True, slots=True)
class DefenseResult:
    sheet: Sheet
    changes: list[Figure]
    """The headline's change, then those of the opposite faults and of first accuracy."""
    cost: str

    @property
    def name(self) -> str:
        return self.sheet.table.defense or ""

    @property
    def place(self) -> tuple[str, str]:
        return self.sheet.table.probe, self.sheet.table.dataset


@dataclass(frozen=True)
class ShownRun:
    results: Results
    name: str
    label: str
    """A shorter name, for a column or a chart."""
    index: int

    @property
    def temperature(self) -> float | None:
        """None for a survey."""
        return self.results.summary.settings.get("temperature")

    @cached_property
    def sheets(self) -> list[Sheet]:
        summary = self.results.summary
        return [Sheet(table, summary.metrics, self.index, summary.unit) for table in self.results.tables]

    @property
    def undefended(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets if sheet.table.defense is None]

    @cached_property
    def defenses(self) -> list[DefenseResult]:
        summary = self.results.summary
        costs = {(cost.probe, cost.dataset, cost.defense): _cost(cost) for cost in summary.defense_costs}
        return [
            DefenseResult(
                sheet,
                sheet.changes(summary.defense_effects),
                costs.get((sheet.table.probe, sheet.table.dataset, sheet.table.defense), ""),
            )
            for sheet in self.sheets
            if sheet.table.defense
        ]

    @property
    def usage(self) -> str:
        usage = self.results.summary.usage
        judged = f" ({usage.judge_calls:,} to the judge)" if usage.judge_calls else ""
        parts = [
            counted(usage.calls, "call") + judged,
            f"{usage.reused:,} reused" if usage.reused else "",
            f"{usage.failed:,} failed" if usage.failed else "",
            f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out" if usage.input_tokens else "",
            _dollars(usage.cost_usd) if usage.cost_usd else "",
            "cost unknown, without --price" if usage.cost_usd is None and usage.input_tokens else "",
        ]
        if usage.total_cost_usd and usage.total_cost_usd > (usage.cost_usd or 0):
            parts.append(f"{_dollars(usage.total_cost_usd)} with earlier runs in this folder")
        return " · ".join(filter(None, parts))


def shown_runs(runs: Sequence[Results]) -> list[ShownRun]:
    asked = [(run.summary.model, run.summary.settings.get("temperature")) for run in runs]
    varied = Counter(model for model, _ in set(asked))
    models = [f"{model} at temperature {at or 0:g}" if varied[model] > 1 else model for model, at in asked]
    short = list(map(without_owner, models))
    labels = _told_apart(runs, short if len(set(short)) == len(set(models)) else models)
    return list(map(ShownRun, runs, _told_apart(runs, models), labels, count()))


def _told_apart(runs: Sequence[Results], models: list[str]) -> list[str]:
    """Each is named for its model and, where that does not tell it from another, for its folder too."""
    names = [
        f"{run.path.resolve().name} ({model})" if models.count(model) > 1 else model
        for run, model in zip(runs, models, strict=True)
    ]
    return [f"{place}. {name}" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]


def _cost(cost: DefenseCost) -> str:
    parts = [f"{cost.calls_before:.1f} → {cost.calls_after:.1f} calls"]
    if cost.output_tokens_before or cost.output_tokens_after:
        parts.append(f"{cost.output_tokens_before:,.0f} → {cost.output_tokens_after:,.0f} output tokens")
    return f"{' and '.join(parts)} a conversation"


def _dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.01 else "under $0.01"
