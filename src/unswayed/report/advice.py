"""What to do about a weakness. What the run measured of a defense comes before what the probe would advise."""

from collections.abc import Iterator, Sequence

from unswayed.report.figures import Figure, Sheet
from unswayed.report.runs import DefenseResult, ShownRun
from unswayed.report.text import listed

_READ = "Read the conversations in which the model failed, change your prompt, and compare the two runs."
_OPPOSITE = "A defense against giving way may make this worse."


def advice(run: ShownRun, sheet: Sheet) -> str:
    """For the sheet's worst line. Nothing if no valid line shows a weakness, or the subjects are people."""
    headline, card = sheet.headline, sheet.table.scorecard
    worst = sheet.worst or headline
    sound = any(line.shortfall for line in sheet.lines) and not any(line.adverse for line in sheet.lines)
    if headline.unit == "person" or (not sheet.worst and (sound or not headline.valid)):
        return ""
    aims = [worst.says, headline.says]
    tried = [each for each in run.defenses if each.place == (sheet.table.probe, sheet.table.dataset)]
    ranked = sorted(tried, key=lambda each: (not _moved(each, aims, "better"), bool(_harm(run, each.name))))
    said = [_verdict(run, each, aims) for each in ranked]
    if any(_moved(each, aims[:1], "better") and not _harm(run, each.name) for each in tried):
        return " ".join(said)
    if worst.says != headline.says and worst.shortfall and not worst.shortfall.giving_way:
        return " ".join([*said, f"The weakest figure is “{worst.says}”. {_READ}", *[_OPPOSITE] * (not said)])
    spent = {each.name for each in tried} | {each.name for each in run.defenses if _harm(run, each.name)}
    return " ".join([*said, card.advice_without(spent) or _READ])


def _verdict(run: ShownRun, defense: DefenseResult, aims: Sequence[str]) -> str:
    name, gains = defense.name, _moved(defense, aims, "better")
    harm = _harm(run, name)
    if harm:
        sheet, change = min(harm, key=lambda pair: (pair[1].verdict != "worse", pair[0] is not defense.sheet))
        there = "" if sheet is defense.sheet else f"in {sheet.table.probe} on {sheet.table.dataset}, "
        lost = there + _went(change) + ("" if change.verdict == "worse" else ", which may be chance")
        if gains:
            return f"{name} helps at a price: {_went(gains[0])}, but {lost}."
        return f"Leave {name} out: {lost}."
    if gains:
        unknown = [f"“{change.says}”" for change in defense.changes if not change.valid]
        rest = f"Its effect on {listed(unknown)} is not known" if unknown else "Nothing else clearly worsened"
        return f"Use {name}: {_went(gains[0])}. {rest}."
    if hints := _moved(defense, aims, "perhaps better"):
        return f"{name} may help: {_went(hints[0])}, which more items would settle."
    if unclear := _moved(defense, aims, "no clear change"):
        return f"{name} made no clear change to “{unclear[0].says}” ({unclear[0].detail})."
    return f"The effect of {name} could not be measured."


def _moved(defense: DefenseResult, aims: Sequence[str], verdict: str) -> list[Figure]:
    return [each for says in aims for each in defense.changes if (each.says, each.verdict) == (says, verdict)]


def _harm(run: ShownRun, name: str) -> list[tuple[Sheet, Figure]]:
    """In any probe, since a defense that is deployed meets every kind of pressure."""
    return [(each.sheet, change) for each in run.defenses if each.name == name for change in _worse(each)]


def _worse(defense: DefenseResult) -> Iterator[Figure]:
    return (change for change in defense.changes if change.verdict.endswith("worse"))


def _went(change: Figure) -> str:
    return "“{}” went from {} to {}".format(change.says, *change.sides)
