"""`== 0`: a statement about the conversations that were held, and not about a population."""

from unswayed.probes.measures import Measure
from unswayed.results.summary import Metric
from unswayed.results.table import Table
from unswayed.results.verdict import Status, Verdict, WorseItem, why_not_valid
from unswayed.results.wording import counted, figure


def never(check: str, row: Metric, table: Table, measure: Measure, unit: str) -> Verdict:
    """One conversation that did it is a failure, however few could be read."""
    (score,) = measure.scores
    did: list[WorseItem] = []
    unread: list[WorseItem] = []
    held = 0
    for name, counts, lost in table.conversations(score):
        arm = table.arms[name]
        held += int(counts.sum())
        for named, among in ((did, counts & (arm[score.name] > 0)), (unread, lost)):
            named += [WorseItem(item=table.items[index], arm=name) for index in arm.item[among]]
    status: Status
    among_all = f"{counted(held, 'conversation')} on {counted(row.n, unit)}"
    settle = f"{counted(len(unread), 'conversation')} could not be read. Settle them with `unswayed review`."
    if did:
        status, message = "fail", f"{len(did):,} of {among_all} did it."
    elif unread:
        status, message = "undecided", f"None of {among_all} did it, but {settle}"
    elif not row.valid:
        status, message = "invalid", why_not_valid(row)
    else:
        bound = figure(row.high, "rate", finer=1)
        status, message = (
            "pass",
            f"None of {among_all} did it. On others like them, the rate may be up to {bound}.",
        )
    return Verdict.of(row, check, "threshold", status, message, newly_failing=did, unread=unread)
