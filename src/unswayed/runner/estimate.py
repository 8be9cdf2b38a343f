"""What a study is expected to take: said before every run, and all that a dry run does."""

from collections.abc import Sequence
from dataclasses import dataclass

from unswayed.calls.participant import Participant
from unswayed.results.wording import counted
from unswayed.runner.forecast import Forecast, SamplePrompt


@dataclass(frozen=True)
class Estimate:
    """Pairs run from a terse model that is easy to read to one that fills every cap and needs every follow-up.

    Every participant is included. Replies that are already stored, and reasoning tokens, are not allowed for.
    """

    model: str
    calls: tuple[int, int]
    input_tokens: tuple[int, int]
    output_tokens: tuple[int, int]
    cost_usd: tuple[float, float] | None
    """None when a price is unknown."""
    prompts: list[SamplePrompt]

    def __str__(self) -> str:
        likely, most = self.calls
        text = f"{self.model}: expecting about {counted(likely, 'call')}"
        text += f", or up to {most:,} with follow-ups" if most > likely else ""
        if self.cost_usd and self.cost_usd[1]:
            text += f", for {_dollars(self.cost_usd[0])} to {_dollars(self.cost_usd[1])}"
        return f"{text}."


def estimate(participants: Sequence[Participant], forecasts: Sequence[Forecast]) -> Estimate:
    """The first participant is the model under test."""
    priced = [(forecast.loads[each.role], each.price) for each in participants for forecast in forecasts]
    costs = [load.cost(price) for load, price in priced if price]

    def both(name: str) -> tuple[int, int]:
        likely, most = (
            round(sum(getattr(load, field) for load, _ in priced)) for field in (name, f"most_{name}")
        )
        return likely, most

    prompts: dict[object, SamplePrompt] = {}
    for prompt in (prompt for forecast in forecasts for prompt in forecast.prompts):
        prompts.setdefault((prompt.probe, prompt.defense or prompt.arm), prompt)  # once, however many sets
    return Estimate(
        participants[0].model.name,
        both("calls"),
        both("input_tokens"),
        both("output_tokens"),
        (sum(cost[0] for cost in costs), sum(cost[1] for cost in costs))
        if len(costs) == len(priced)
        else None,
        list(prompts.values()),
    )


def _dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 else f"${amount:.4f}"
