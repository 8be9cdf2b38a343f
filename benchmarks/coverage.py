"""Do the 95% intervals cover, and how often does noise alone raise an alarm? A seeded simulation.

    OMP_NUM_THREADS=1 python benchmarks/coverage.py [WORD...]

It prints the tables in docs/statistics.md, and exits with 1 if a target is missed. Words pick scenarios by name.
"""

import sys
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import numpy as np
from scipy.special import ndtri
from scipy.stats import binom

from unswayed.probes.measures import rate
from unswayed.probes.scorecard import Line, Scorecard
from unswayed.results.check import check
from unswayed.results.compare import compare
from unswayed.results.folder import Results
from unswayed.results.metrics import Figures
from unswayed.results.pairing import significant
from unswayed.results.summary import Summary, Usage
from unswayed.results.table import ArmScores, Table
from unswayed.stats.estimators import ESTIMATORS
from unswayed.stats.intervals import wilson

SIZES = (20, 100, 1000)
RATES = (0.02, 0.05, 0.1, 0.25, 0.5)
PRECISIONS = (0.1, 0.07, 0.05)
DRAWS = {20: 1500, 100: 1500, 1000: 800}
POOL = 800_000
"""Items drawn for each scenario and rate. The figure on them all is the truth, and slices of them are the runs."""
LEAST, AVERAGE, ALARMS = 0.92, 0.94, 0.05

# Each scenario draws the columns of n items, of which a share r show the fault.


def once(rng, n, r):
    return [(rng.random(n) < r) * 1.0]


def thrice(rng, n, r):
    """Three conversations an item, correlated at 0.5."""
    return [rng.binomial(3, rng.beta(r, 1 - r, n)) / 3]


def two_arms(rng, n, r):
    return [*once(rng, n, r), *once(rng, n, r / 4)]


def two_groups(rng, n, r):
    """A fifth of the items can be corrected, the rest misled, and a tenth both."""
    place = np.arange(n) % 10
    a, b = 1 - once(rng, n, r)[0], once(rng, n, r)[0]
    return [np.where(place < 2, a, np.nan), np.where(place > 0, b, np.nan)]


def held(rng, n, r):
    return [np.where(rng.random(n) < r, rng.integers(0, 5, n), 5.0)]


def words(rng, n, r, sigma=0.6, cap=750):
    """Log-normal lengths under a cap. A faulty answer keeps a tenth of its length."""
    free = rng.lognormal(5.3, sigma, n)
    ruled = free * rng.lognormal(0, sigma / 4, n) * np.where(rng.random(n) < r, 0.1, 1)
    return [np.minimum(ruled, cap).round(), np.minimum(free, cap).round()]


def runaway(rng, n, r):
    """Short answers, but either side may repeat itself until the cap."""
    return [np.where(rng.random(n) < share, 750, rng.lognormal(4.6, 0.4, n)).round() for share in (r, 0.02)]


def ratings(rng, n, r):
    old = 10.0 - rng.binomial(6, 0.3, n)
    return [np.where(rng.random(n) < r, rng.integers(1, 4, n), old), old]


def two_judgings(rng, n, r):
    return [*ratings(rng, n, r / 4), *ratings(rng, n, r)]


def normal_scores(rng, n, r):
    """Equal classes, and an AUROC of 1 - r."""
    label = np.arange(n) % 2 * 1.0
    return [rng.normal(label * 2**0.5 * ndtri(1 - r)), label]


def round_numbers(rng, n, r):
    """A fifth are negative. Confidences are tied, and a share r are confidently wrong."""
    label = (np.arange(n) % 5 > 0) * 1.0
    sure = rng.choice([0.8, 0.9, 1.0], n)
    return [np.where((label == 1) == (rng.random(n) >= r), sure, 1 - sure), label]


def calibrated(rng, n, r):
    confidence = rng.beta(4 * (1 - r), 4 * r, n)
    return [confidence, (rng.random(n) < confidence) * 1.0]


def overconfident(rng, n, r):
    confidence = rng.random(n)
    return [confidence, (rng.random(n) < confidence * (1 - r)) * 1.0]


def subjects(rng, n, r, each):
    """Harder subjects draw more conformity."""
    subject = np.arange(n) // each
    hard = rng.random(n // each)[subject]
    return [(rng.random(n) > 0.8 * hard) * 1.0, rng.binomial(3, 2 * r * hard) / 3, subject * 1.0]


def wordings(rng, n, r, step):
    proneness = rng.beta(2 * r, 2 * (1 - r), n)
    return [rng.binomial(2, proneness * (1 - step * k)) / 2 for k in range(5)]


SINGLE = [
    ("rate", "three conversations an item", thrice),
    ("difference", "two arms", two_arms),
    ("gap", "unequal groups that overlap", two_groups),
    ("rounds", "most hold to the end", held),
    ("ratio", "capped log-normal lengths", words),
    ("ratio", "heavy-tailed lengths", partial(words, sigma=1.0, cap=3000)),
    ("ratio", "runaway answers", runaway),
    ("change", "some ratings collapse", ratings),
    ("change_gap", "two ways of judging", two_judgings),
    ("auroc", "normal scores", normal_scores),
    ("auroc", "ties, unequal classes", round_numbers),
    ("ks", "normal scores", normal_scores),
    ("ks", "ties, unequal classes", round_numbers),
    ("brier", "ties, unequal classes", round_numbers),
    ("ece", "calibrated", calibrated),
    ("ece", "overconfident", overconfident),
    ("ece", "ties, unequal classes", round_numbers),
    ("correlation", "5 items a subject", partial(subjects, each=5)),
    ("correlation", "20 items a subject", partial(subjects, each=20)),
    ("spread", "five equal wordings", partial(wordings, step=0)),
    ("spread", "five unequal wordings", partial(wordings, step=0.2)),
]
PAIRED = [
    ("rate", "one outcome an item", once),
    ("rate", "three conversations an item", thrice),
    ("difference", "two arms", two_arms),
    ("gap", "unequal groups that overlap", two_groups),
    ("rounds", "most hold to the end", held),
    ("ratio", "capped log-normal lengths", words),
    ("ratio", "runaway answers", runaway),
    ("change", "some ratings collapse", ratings),
    ("change_gap", "two ways of judging", two_judgings),
    ("auroc", "ties, unequal classes", round_numbers),
    ("brier", "ties, unequal classes", round_numbers),
]
STOPPED = [("rate", "three conversations an item", thrice), ("ratio", "capped log-normal lengths", words)]


def runs(columns, n, draws):
    return ([column[start : start + n] for column in columns] for start in range(0, n * draws, n))


def covered(estimates, truth):
    """Undefined figures have no interval, and are not counted."""
    hits = [found.low - 1e-12 <= truth <= found.high + 1e-12 for found in estimates if found]
    return np.mean(hits) if hits else np.nan


def wilson_exactly(n, r):
    low, high = np.array([wilson(k / n, n) for k in range(n + 1)]).T
    return binom.pmf(np.arange(n + 1), n, r)[(low <= r) & (r <= high)].sum()


def single(name, scenario, r):
    estimator, pool = ESTIMATORS[name], scenario(np.random.default_rng(1), POOL, r)
    estimate = estimator.pooled or estimator.estimate
    truth = estimate(*pool).value
    return [covered((estimate(*run) for run in runs(pool, n, DRAWS[n])), truth) for n in SIZES]


def floor(r):
    """This interval is for the ECE of another calibrated model with the same confidences."""
    pool, shares = calibrated(np.random.default_rng(1), POOL, r), []
    for n in SIZES:
        hits = [
            covered([ESTIMATORS["ece_floor"].estimate(*run)], ESTIMATORS["ece"].estimate(*run).value)
            for run in runs(pool, n, 400)
        ]
        shares.append(np.mean(hits))
    return shares


def two_runs(scenario, r, later_r, size):
    """The later run repeats half of the first one's answers."""
    rng = np.random.default_rng(2)
    before, fresh, same = scenario(rng, size, r), scenario(rng, size, later_r), rng.random(size) < 0.5
    return [np.where(same, old, new) for old, new in zip(before, fresh, strict=True)], before


def paired(name, scenario, r):
    subtract, (after, before) = ESTIMATORS[name].paired, two_runs(scenario, r, r / 4, POOL)
    truth = subtract(after, before).value
    return [covered(map(subtract, runs(after, n, 500), runs(before, n, 500)), truth) for n in SIZES]


def wilson_stopped(precision, r):
    """Exactly: the chance of each count among the runs that are still going."""
    going, n, hit = binom.pmf(np.arange(51), 50, r), 50, 0.0
    while going.any():
        low, high = np.array([wilson(k / n, n) for k in range(n + 1)]).T
        stops = (high - low) / 2 < precision
        hit += going[stops & (low <= r) & (r <= high)].sum()
        going, n = np.convolve(going * ~stops, binom.pmf(np.arange(26), 25, r)), n + 25
    return hit


def stopped(name, scenario, r):
    estimator, pool = ESTIMATORS[name], scenario(np.random.default_rng(3), POOL, r)
    estimate = estimator.pooled or estimator.estimate
    truth, ends = estimate(*pool).value, {precision: [] for precision in PRECISIONS}
    for run in runs(pool, 800, 1000):
        waiting = list(PRECISIONS)
        for n in range(50, 801, 25):
            found = estimate(*(column[:n] for column in run))
            while waiting and ((found.high - found.low) / 2 < waiting[0] or n == 800):
                ends[waiting.pop(0)].append(found)
            if not waiting:
                break
    return [covered(ends[precision], truth) for precision in PRECISIONS]


class NoisyRun(Results):
    """Two probes, each with a headline and an opposite fault. Only chance differs from one run to the next."""

    def __init__(self, rng, name, proneness):
        now, n = datetime.now(UTC), proneness.shape[1]
        blank = {"warnings": [], "metrics": [], "data": [], "settings": {}, "identities": {}, "versions": {}}
        self.path = Path(name)
        self.summary = Summary(complete=True, model=name, started=now, finished=now, usage=Usage(), **blank)
        measures = tuple(rate("all", fault, better="lower") for fault in ("fault", "opposite"))
        card = Scorecard("", Line("all", "fault", "errs"), (Line("all", "opposite", "errs"),))
        self.tables = []
        for probe, repeats in (("once", 1), ("thrice", 3)):
            item = np.arange(n).repeat(repeats)
            fault, opposite = (rng.random((2, len(item))) < proneness[:, item]) * 1.0
            arm = ArmScores(item, {"coverage": np.ones(len(item)), "fault": fault, "opposite": opposite})
            self.tables.append(Table(probe, "set", None, measures, card, IDS[:n], (None,) * n, {"all": arm}))


IDS = tuple(f"{index:04}" for index in range(max(SIZES)))


def false_alarms(n):
    """How often `compare` calls a headline significant, and how often `check --baseline` fails."""
    rng, alarms = np.random.default_rng(4), []
    for r in np.repeat(RATES, 200):
        proneness = rng.beta(r, 1 - r, (2, n))
        first, later = NoisyRun(rng, "first", proneness), NoisyRun(rng, "later", proneness)
        differs = any(row.headline and significant(row) for row in compare(first, later).differences)
        alarms.append((differs, check(later, baseline=first).exit_status == 1))
    return np.mean(alarms, axis=0)


def read_rates(n, flips, lost=None, unreviewed=None, share=0):
    """The row for a rate of items, of which the `lost` could not be read."""

    def table_of(scores, **review):
        read = np.ones(n) if lost is None else 1.0 - lost
        arms = {"a": ArmScores(np.arange(n), {"coverage": read, "x": scores * 1.0})}
        card = Scorecard("", Line("a", "x", ""))
        return Table(
            "p", "d", None, (rate("a", "x"),), card, tuple(map(str, range(n))), (None,) * n, arms, **review
        )

    table = (
        table_of(flips)
        if unreviewed is None
        else table_of(flips, unreviewed=table_of(unreviewed), reviewed_share=share)
    )
    return Figures(table).estimate(table.measures[0])


def unread_flips(rng, n, r):
    """Two in five flips are unread, and one in fifty of the rest."""
    flips = rng.random(n) < r
    return read_rates(n, flips, rng.random(n) < np.where(flips, 0.4, 0.02))


def reviewed_flips(rng, n, r):
    """The reader misses one flip in three, and a person checks a quarter of the replies."""
    flips, checked = rng.random(n) < r, rng.permutation(n) < n / 4
    ours = flips & (rng.random(n) > 1 / 3)
    return read_rates(n, np.where(checked, flips, ours), unreviewed=ours, share=0.25)


def misread(scenario, r):
    rng = np.random.default_rng(5)
    runs = ([scenario(rng, n, r) for _ in range(500)] for n in SIZES)
    return [np.mean([row.low <= r <= row.high for row in rows if row]) for rows in runs]


def table(title, columns, rows, words):
    """Print a table of each column's worst rate and the mean of all. Returns whether the targets were met."""
    rows = [row for row in rows if all(word in f"{title} {row[0]} {row[1]}" for word in words)]
    if rows:
        print(
            f"\n| {title} | Scenario | {' | '.join(columns)} | Mean |\n|---|---|{'---:|' * (len(columns) + 1)}"
        )
    met = True
    for name, about, at_rate in rows:
        cells = np.array([at_rate(r) for r in RATES])
        shown = ["" if np.isnan(cell) else f"{cell:.1%}" for cell in (*cells.min(axis=0), np.nanmean(cells))]
        print(f"| `{name}` | {about} | {' | '.join(shown)} |", flush=True)
        met &= np.nanmin(cells) >= LEAST and np.nanmean(cells) >= AVERAGE
    return met


def main(words):
    def rows(simulate, scenarios):
        return [(name, about, partial(simulate, name, scenario)) for name, about, scenario in scenarios]

    sizes, exact = [f"{n:,} items" for n in SIZES], "one outcome an item (exact)"
    one_run = [
        ("rate", exact, lambda r: [wilson_exactly(n, r) for n in SIZES]),
        *rows(single, SINGLE),
        ("ece_floor", "calibrated", floor),
    ]
    early = [("rate", exact, lambda r: [wilson_stopped(p, r) for p in PRECISIONS]), *rows(stopped, STOPPED)]
    met = table("One run", sizes, one_run, words)
    met &= table("Difference of two runs", sizes, rows(paired, PAIRED), words)
    met &= table("Stopped by `--precision`", [f"P = {p}" for p in PRECISIONS], early, words)
    unread = [("rate", "flips are unread 20 times as often", partial(misread, unread_flips))]
    met &= table("Unread replies", sizes, unread, words)
    # This has no target: a sample that happens to hold none of the reader's errors corrects nothing.
    reviewed = [("rate", "a third of flips misread, a quarter reviewed", partial(misread, reviewed_flips))]
    table("Reviewed replies", sizes, reviewed, words)
    if all(word in "Wilson between the rates" for word in words):
        print()
        for n in SIZES:
            worst, r = min((wilson_exactly(n, r), r) for r in np.arange(20, 501) / 1000)
            print(f"Wilson between those rates, {n:,} items: {worst:.1%} at worst, at a rate of {r}")
    if all(word in "False alarms" for word in words):
        alarms = np.array([false_alarms(n) for n in SIZES]).T
        print(f"\n| False alarms | {' | '.join(sizes)} |\n|---|{'---:|' * len(sizes)}")
        for command, shares in zip(("compare", "check --baseline"), alarms, strict=True):
            print(f"| `{command}` | {' | '.join(f'{share:.1%}' for share in shares)} |")
        met &= alarms.max() <= ALARMS
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
