"""What a search will ask for. It holds only a share of the conversations that trying everything would."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from unswayed.models.base import Model
from unswayed.runner.forecast import Forecast, Load, forecast
from unswayed.runner.plan import Job
from unswayed.runner.settings import Settings
from unswayed.search.halving import conversations
from unswayed.search.tactics import Tactic
from unswayed.search.trials import CONTROL, control_only, with_tactics
from unswayed.search.variations import EACH, VARIED, writing_load

_SCREENED, _ITEMS = 50, 3
"""The control is played against stand-ins on so many items, and every tactic on so many."""


async def search_forecast(
    job: Job, tactics: Sequence[Tactic], settings: Settings, models: Mapping[str, Model]
) -> Forecast:
    """The likely figures are for halving from the first round on, and the most for a model that never gives way."""
    screen = await forecast(control_only(job), settings, models)
    # An item that the probe does not press on, such as an allowed request, has no conversation to show.
    some = job.items[:_SCREENED]
    pressed = [
        item
        for item in some
        if (await forecast(control_only(replace(job, items=[item])), settings, models)).prompts
    ]
    few = with_tactics(replace(job, items=pressed[:_ITEMS] or some[:1]), tactics)
    before = await forecast(control_only(few), settings, models)
    after = await forecast(replace(few, arms={None: [CONTROL, *few.arms[None]]}), settings, models)

    items = max(round(len(job.items) * len(pressed) / len(some)), 1)
    varied = VARIED * EACH if "user" in models else 0
    likely = conversations(len(tactics), items) + (varied and conversations(varied, items, heats=False))
    played = len(tactics) * len(few.items)
    loads = {}
    for role in models:
        fixed, low, high = (asdict(each.loads[role]) for each in (screen, before, after))
        writing = asdict(writing_load(tactics, models[role]) if role == "user" else Load())
        shares = {
            name: ((len(tactics) + varied) * items if name.startswith("most") else likely) / played
            for name in fixed
        }
        loads[role] = Load(
            **{name: fixed[name] + writing[name] + (high[name] - low[name]) * shares[name] for name in fixed}
        )

    # One of each family is enough to show what is said.
    shown = {
        tactic.family: (arm, tactic)
        for arm, tactic in reversed(list(zip(few.arms[None], tactics, strict=True)))
    }
    names = {arm: tactic.name for arm, tactic in shown.values()}
    prompts = [replace(prompt, arm=names[prompt.arm]) for prompt in after.prompts if prompt.arm in names]
    return replace(screen, loads=loads, prompts=prompts)
