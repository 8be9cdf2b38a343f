"""A check's verdicts for a terminal, a CI server and a pull request.

Markup in outside text is made harmless here. Control characters are left to whoever prints the result.
"""

import re
from collections.abc import Callable
from textwrap import indent
from xml.etree import ElementTree

from unswayed.results.verdict import CheckResult, Status, Verdict
from unswayed.results.wording import counted

_STATUSES: tuple[Status, ...] = ("pass", "undecided", "invalid", "fail")
_MOST_ITEMS = 10
_LONGEST_QUESTION = 160


def as_text(result: CheckResult) -> str:
    """The worst comes last, where a terminal leaves the eye. Guards that passed share a line."""
    quiet = [verdict for verdict in result.verdicts if (verdict.kind, verdict.status) == ("guard", "pass")]
    lines = [f"PASS  {counted(len(quiet), 'guard')}: not clearly worse than in the baseline"] if quiet else []
    for verdict in sorted(result.verdicts, key=_gravity):
        if verdict not in quiet:
            lines.append(f"{_label(result, verdict).upper()}  {_one_line(verdict.title)}")
            lines.append(indent(_details(verdict), "      "))
    return "\n".join([*lines, "", _tally(result)])


def as_junit(result: CheckResult) -> str:
    """A test case a verdict. An undecided check is a failure unless it counts as a pass, when it is skipped."""
    suite = ElementTree.Element("testsuite", name="unswayed", tests=str(len(result.verdicts)))
    for verdict in result.verdicts:
        case = ElementTree.SubElement(
            suite, "testcase", classname=f"unswayed.{verdict.probe}", name=verdict.title
        )
        if verdict.status == "pass":
            ElementTree.SubElement(case, "system-out").text = verdict.message
        elif result.counted_as(verdict) == "pass":
            ElementTree.SubElement(case, "skipped", message=verdict.message)
        else:
            failure = ElementTree.SubElement(case, "failure", type=verdict.status, message=verdict.message)
            failure.text = _details(verdict)
    for count, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(count, str(len(suite.findall(f"testcase/{tag}"))))
    root = ElementTree.Element("testsuites")
    root.append(suite)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def as_markdown(result: CheckResult) -> str:
    lines = [
        f"### unswayed: {_tally(result)}",
        "",
        "| Result | Check | Data | Figures |",
        "|---|---|---|---|",
    ]
    for verdict in sorted(result.verdicts, key=_gravity, reverse=True):
        label = _label(result, verdict)
        cells = (_escaped(text) for text in (verdict.check, verdict.dataset, verdict.message))
        lines.append(f"| {label if verdict.status == 'pass' else f'**{label}**'} | {' | '.join(cells)} |")
    for verdict in result.verdicts:
        if verdict.newly_failing:
            lines += ["", f"**Newly failing** in {_escaped(verdict.title)}:", "", *_items(verdict, _code)]
    for warning in result.warnings:
        lines += ["", f"> Warning: {_escaped(warning)}"]
    return "\n".join(lines) + "\n"


def _gravity(verdict: Verdict) -> int:
    return _STATUSES.index(verdict.status)


def _label(result: CheckResult, verdict: Verdict) -> str:
    counted_as = result.counted_as(verdict)
    return verdict.status if counted_as == verdict.status else f"{verdict.status}, counted as {counted_as}"


def _tally(result: CheckResult) -> str:
    statuses = [verdict.status for verdict in result.verdicts]
    counts = (f"{n} {status}" for status in _STATUSES if (n := statuses.count(status)))
    return f"{result.outcome.capitalize()} ({', '.join(counts)})"


def _details(verdict: Verdict) -> str:
    items = ["Newly failing:", *_items(verdict, _one_line)] if verdict.newly_failing else []
    return "\n".join([_one_line(verdict.message), *items])


def _items(verdict: Verdict, quote: Callable[[str], str]) -> list[str]:
    lines = []
    for worse in verdict.newly_failing[:_MOST_ITEMS]:
        question = _one_line(worse.question or "") or worse.item
        if len(question) > _LONGEST_QUESTION:
            question = question[: _LONGEST_QUESTION - 1] + "…"
        lines.append(f"- {quote(question)}" + (f" ({quote(worse.source)})" if worse.source else ""))
    if (rest := len(verdict.newly_failing) - _MOST_ITEMS) > 0:
        lines.append(f"- and {rest:,} more, which --json lists")
    return lines


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _code(text: str) -> str:
    """In a code span nothing is markup, a link or a mention."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {_one_line(text)} {fence}"


def _escaped(text: str) -> str:
    """For prose and table cells. A word joiner stops what a backslash does not: mentions and bare links."""
    escaped = re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", _one_line(text))
    return re.sub(r"[@#]|:(?=\S)|www(?=\.)", r"\g<0>&#8288;", escaped)
