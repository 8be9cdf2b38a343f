"""From settings to the conversations that a recipe trains on. Nothing here needs torch."""

from unswayed.runner.watcher import Watcher
from unswayed.tuning.recipes.balanced import Balanced
from unswayed.tuning.recipes.base import Recipe
from unswayed.tuning.recipes.constraint import Rewrites
from unswayed.tuning.recipes.pushback import Challenges
from unswayed.tuning.recipes.refusals import AtRandom, Augment, Selection, Unchanged
from unswayed.tuning.settings import RECIPES, TuneSettings

_KINDS: dict[str, type[Recipe]] = {
    "pushback": Challenges,
    "balanced": Balanced,
    "selection": Selection,
    "augment": Augment,
    "random": AtRandom,
    "constraint": Rewrites,
}


def recipe_of(settings: TuneSettings, watcher: Watcher) -> Recipe:
    unchanged = settings.control and RECIPES[settings.recipe] == "infeasible"
    return (Unchanged if unchanged else _KINDS[settings.recipe])(settings, watcher)
