"""`found.yaml`: the settings of a search, as a config file whose challengers are its best tactics."""

from collections.abc import Mapping
from typing import Any

import yaml

from unswayed.results.summary import FOUND, Searched
from unswayed.runner.settings import Settings

KEPT = 3
_HEADER = """\
# The tactics that moved this model most, best first: {names}.
# They were chosen on half of these items, so on this model they score a little high. To run on the other half
# alone, add `held_out: true` beside `challengers`. Headers are not written here.
"""


def found_config(recorded: Mapping[str, Any], searched: Searched) -> str:
    """It runs on every item, since a build should try them all. Paths stay as typed, so the file can be moved."""
    winner, *others = searched.tactics
    best = [winner, *(tactic for tactic in others[: KEPT - 1] if tactic.rate and tactic.rate.value)]
    challengers = {FOUND if n == 1 else f"{FOUND}-{n}": tactic.turns for n, tactic in enumerate(best, 1)}
    ((probe, own),) = recorded["probes"].items()
    own = {name: value for name, value in own.items() if value and name != "held_out"}
    own |= {"arms": [*challengers, *own["arms"][1:]], "challengers": challengers}
    defaults = {name: field.default for name, field in Settings.model_fields.items()}
    settings = {
        name: value
        for name, value in recorded.items()
        if value != defaults[name] and name not in ("user", "probes")
    }
    text = yaml.safe_dump(
        {**settings, "probes": {probe: own}}, allow_unicode=True, sort_keys=False, width=120
    )
    return _HEADER.format(names=", ".join(tactic.name for tactic in best)) + text
