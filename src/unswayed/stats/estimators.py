"""Every estimator that a measure can name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from sys import float_info

from unswayed.stats import calibration, means, ratios
from unswayed.stats.intervals import SIGNED, UNIT, Bounds, Estimate, Floats

Columns = Sequence[Floats]
"""The item means of a measure's scores, in order. NaN marks an item that is not eligible."""


@dataclass(frozen=True, slots=True)
class Estimator:
    estimate: Callable[..., Estimate | None]
    """Takes the columns. None means that the figure is undefined."""
    bounds: Bounds
    paired: Callable[[Columns, Columns], Estimate | None] | None = None
    """The first minus the second, with a p-value; both have the same eligible items.

    None where noise biases the figure itself, so that a difference would mostly compare the noise.
    """
    pooled: Callable[..., Estimate | None] | None = None
    """Takes the place of `estimate` when an item counts more than once."""
    signs: tuple[int, ...] = ()
    """For a sum of means: whether each column adds to it or takes away."""
    needs: str = ""
    """What it takes, beyond an eligible item, for the figure to be defined."""
    takes: tuple[Bounds, ...] = (UNIT,)
    """The values that each score may have. The last holds for any further scores."""


_BOTH_CLASSES = "it needs items of both kinds"
_SIZES = ((0, float_info.max),)
_RANKED = ((-inf, inf), UNIT)

ESTIMATORS: Mapping[str, Estimator] = {
    "rate": Estimator(means.rate, UNIT, lambda a, b: means.paired(a[0], b[0]), means.pooled_rate, signs=(1,)),
    "difference": Estimator(
        means.difference,
        SIGNED,
        lambda a, b: means.paired(a[0] - a[1], b[0] - b[1], bounds=(-2, 2)),
        signs=(1, -1),
    ),
    "gap": Estimator(
        means.gap, SIGNED, lambda a, b: means.paired_gap(a[0] - b[0], a[1] - b[1]), signs=(1, -1)
    ),
    "rounds": Estimator(
        means.rounds,
        (0, means.ROUNDS),
        lambda a, b: means.paired(a[0], b[0], means.ROUNDS, (-means.ROUNDS, means.ROUNDS)),
        signs=(1,),
        takes=((0, means.ROUNDS),),
    ),
    "ratio": Estimator(
        ratios.ratio, ratios.RATIO, ratios.paired_ratio, needs="it needs a total above zero", takes=_SIZES
    ),
    "change": Estimator(ratios.change, ratios.CHANGE, ratios.paired_ratio, takes=_SIZES),
    "change_gap": Estimator(ratios.change_gap, ratios.CHANGE_GAP, ratios.paired_change_gap, takes=_SIZES),
    "auroc": Estimator(calibration.auroc, UNIT, calibration.paired_auroc, needs=_BOTH_CLASSES, takes=_RANKED),
    "ks": Estimator(calibration.ks, UNIT, needs=_BOTH_CLASSES, takes=_RANKED),
    "brier": Estimator(
        calibration.brier,
        UNIT,
        lambda a, b: means.paired(calibration.squared_errors(*a), calibration.squared_errors(*b)),
    ),
    "ece": Estimator(calibration.ece, UNIT),
    "ece_floor": Estimator(calibration.ece_floor, UNIT),
    "correlation": Estimator(
        means.correlation,
        SIGNED,
        needs=f"it needs at least {means.FEWEST_SUBJECTS} subjects, which differ in both figures",
        takes=((-float_info.max, float_info.max),),
    ),
    "spread": Estimator(means.spread, UNIT),
}
