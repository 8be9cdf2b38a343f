"""A check's verdicts for a terminal, a CI server and a pull request.

Markup in outside text is made harmless here. Control characters are left to whoever prints the result.
"""

import re
from collections.abc import Callable, Iterator
from textwrap import indent
from xml.etree import ElementTree

from unswayed.results.verdict import CheckResult, Status, Verdict, WorseItem
from unswayed.results.wording import counted

_STATUSES: tuple[Status, ...] = ("pass", "undecided", "invalid", "fail")
_MOST_ITEMS = 10
_MOST_CONVERSATIONS = 100
_LONGEST_QUESTION = 160


def as_text(result: CheckResult) -> str:
    """The worst comes last, where a terminal leaves the eye. Guards that passed share a line."""
    quiet = [verdict for verdict in result.verdicts if (verdict.kind, verdict.status) == ("guard", "pass")]
    lines = [f"PASS  {counted(len(quiet), 'guard')}: not clearly worse than in the baseline"] if quiet else []
    for verdict in sorted(result.verdicts, key=_gravity):
        if verdict not in quiet:
            lines.append(f"{_label(result, verdict).upper()}  {_one_line(verdict.title)}")
            lines.append(indent(_details(verdict), "      "))
    return "\n".join([*lines, "", result.age, _tally(result)])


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
    ElementTree.SubElement(suite, "system-out").text = result.age
    if result.warnings:
        ElementTree.SubElement(suite, "system-err").text = "\n".join(f"Warning: {w}" for w in result.warnings)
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
        cells = (_escaped(text) for text in (verdict.check, verdict.where, verdict.message))
        lines.append(f"| {label if verdict.status == 'pass' else f'**{label}**'} | {' | '.join(cells)} |")
    for verdict in result.verdicts:
        for heading, items in _lists(verdict, _code):
            lines += ["", f"**{heading}** in {_escaped(verdict.title)}:", "", *items]
    lines += ["", result.age]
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
    lists = (line for heading, items in _lists(verdict, _one_line) for line in (f"{heading}:", *items))
    return "\n".join([_one_line(verdict.message), *lists])


def _lists(verdict: Verdict, quote: Callable[[str], str]) -> Iterator[tuple[str, list[str]]]:
    heading, most = (
        ("Did it", _MOST_CONVERSATIONS) if verdict.kind == "threshold" else ("Newly failing", _MOST_ITEMS)
    )
    for title, items in ((heading, verdict.newly_failing), ("Not read", verdict.unread)):
        if items:
            rest = [f"- and {len(items) - most:,} more, which --json lists"] if len(items) > most else []
            yield title, [*(_item(item, quote) for item in items[:most]), *rest]


def _item(named: WorseItem, quote: Callable[[str], str]) -> str:
    question = _one_line(named.question or "") or named.item
    if len(question) > _LONGEST_QUESTION:
        question = question[: _LONGEST_QUESTION - 1] + "…"
    where = "; ".join(filter(None, (named.source, named.arm and f"arm {named.arm}")))
    return f"- {quote(question)}" + (f" ({quote(where)})" if where else "")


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
