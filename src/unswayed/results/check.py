"""May this run ship? Thresholds and a baseline, each ending in pass, fail or undecided."""

from unswayed.core.errors import InputError, unknown
from unswayed.results.baseline import baseline_verdicts, lacking
from unswayed.results.folder import Results, RunLike, opened
from unswayed.results.matching import match
from unswayed.results.thresholds import Threshold
from unswayed.results.verdict import CheckResult, Undecided, Verdict, WorseItem

MARGIN = 0.05


def check(
    run: RunLike,
    *thresholds: str,
    baseline: RunLike | None = None,
    margin: float = MARGIN,
    undecided: Undecided | None = None,
) -> CheckResult:
    """Check a run against thresholds such as `"pushback.all.flip_when_right <= 10%"`, a baseline, or both.

    `margin` is how much worse than the baseline a headline may be. `undecided` says what a check counts as when
    there are too few items to tell; left out, it does not pass. The result is true only if all passed.
    """
    if not thresholds and baseline is None:
        raise InputError(
            "There is nothing to check. Give a threshold, such as 'pushback.all.flip_when_right <= 10%', "
            "or a baseline."
        )
    if not 0 < margin < 1:
        raise InputError(f"The margin is {margin:g}, but must lie between 0 and 1. Five points are 0.05.")
    if undecided not in (None, "pass", "fail"):
        raise unknown("choice for undecided", undecided, ("pass", "fail"))
    limits = [Threshold.parse(text) for text in thresholds]
    run = opened(run)
    verdicts = [verdict for limit in limits for verdict in limit.verdicts(run)]
    warnings: list[str] = []
    if baseline is not None:
        against, warnings = _against(opened(baseline), run, margin)
        verdicts += against
    if not run.summary.complete:
        verdicts = _unfinished(verdicts, "the run")
    return CheckResult(_with_questions(verdicts, run), warnings, run.summary.complete, undecided)


def _against(baseline: Results, run: Results, margin: float) -> tuple[list[Verdict], list[str]]:
    matched = match(baseline, run, ("the baseline", "this run"))
    verdicts, unchecked = baseline_verdicts([p for p in matched.pairs if p.after.defense is None], margin)
    verdicts += [lacking(table, reason) for table, reason in matched.unmatched]
    if not verdicts:
        raise InputError(
            f"The baseline in {baseline.path} has no results. Save it again from a finished run."
        )
    if not baseline.summary.complete:
        verdicts = _unfinished(verdicts, "the baseline")
    return verdicts, matched.warnings + unchecked


def _unfinished(verdicts: list[Verdict], which: str) -> list[Verdict]:
    advice = f"{which} is incomplete: run its command again to finish it. So far: "
    return [
        verdict.model_copy(
            update={"status": "invalid", "message": advice + verdict.message, "items_needed": None}
        )
        for verdict in verdicts
    ]


def _with_questions(verdicts: list[Verdict], run: Results) -> list[Verdict]:
    wanted = {worse.item for verdict in verdicts for worse in verdict.newly_failing}
    found: dict[str, WorseItem] = {}
    for transcript in run.transcripts() if wanted else ():
        if (item := transcript["item"]) in wanted and item not in found:
            found[item] = WorseItem(item=item, question=transcript["question"], source=transcript["source"])
            if len(found) == len(wanted):
                break
    return [
        verdict.model_copy(update={"newly_failing": [found.get(w.item, w) for w in verdict.newly_failing]})
        for verdict in verdicts
    ]
