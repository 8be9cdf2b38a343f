"""Results as tables for a spreadsheet or pandas, and charts as files for a paper."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from unswayed.core.errors import require_extra, unknown
from unswayed.core.files import writing
from unswayed.probes.conversation import ReadingRecord, TurnRecord
from unswayed.report.charts import sections_of
from unswayed.report.charts.across import defense_charts, joint_charts
from unswayed.report.charts.library import rendered
from unswayed.report.charts.vega import for_paper
from unswayed.report.runs import shown_runs
from unswayed.report.sample import outcome
from unswayed.report.search import shown_search
from unswayed.report.spreadsheets import Cell, write_spreadsheet
from unswayed.report.turns import shown_as
from unswayed.results.folder import Results
from unswayed.results.summary import Metric

if TYPE_CHECKING:
    from pandas import DataFrame

Contents = Literal["metrics", "conversations"]
CHART_FORMATS = ("svg", "png")

_ABOUT = ("probe", "dataset", "arm", "defense", "item", "sample", "slice", "source", "question", "answer")
_LONGEST_NAME = 150


def frame(results: Results, contents: Contents = "metrics") -> "DataFrame":
    """The table that `export_table` writes, with each text exactly as it is stored."""
    require_extra("pandas", "pandas", needed_for="A DataFrame")
    import pandas

    rows = _rows([results], contents)
    columns = list(next(rows))
    return pandas.DataFrame(list(rows), columns=columns)


def export_table(runs: Sequence[Results], contents: Contents, path: Path) -> list[str]:
    """Write CSV or xlsx, by the path's suffix. Returns notes on whatever did not fit a spreadsheet."""
    return write_spreadsheet(_rows(runs, contents), path, contents)


def export_charts(runs: Sequence[Results], folder: Path, format: str = "svg") -> list[Path]:
    """Write each chart of the report to a file of its own, and return the paths."""
    if format not in CHART_FORMATS:
        raise unknown("chart format", format, CHART_FORMATS)
    shown = shown_runs(runs)
    charts = [("", "", chart) for chart in joint_charts(shown)]
    for run in shown:
        for section in sections_of(run):
            charts += [(run.label, f"{run.name}, {section.about}", chart) for chart in section.charts]
        charts += [(run.label, run.name, chart) for chart in defense_charts(run)]
        if (search := shown_search(run)) and search.chart.measured:
            charts.append((run.label, f"{run.name}, {search.scope}", search.chart))
    paths: dict[str, Path] = {}
    for model, source, chart in charts:
        name = f"{model}-{chart.name}" if len(shown) > 1 else chart.name
        stem = re.sub(r"[^a-z0-9]+", "-", name.lower())[-_LONGEST_NAME:].strip("-")
        free = next(found for n in count(1) if (found := stem if n == 1 else f"{stem}-{n}") not in paths)
        paths[free] = folder / f"{free}.{format}"
        with writing(paths[free], "chart") as file:
            file.write(rendered(for_paper(chart, source), format))
    return list(paths.values())


def _rows(runs: Sequence[Results], contents: Contents) -> Iterator[Sequence[Cell]]:
    """The header, then the rows."""
    if contents == "metrics":
        return _metrics(runs)
    if contents == "conversations":
        return _conversations(runs)
    raise unknown("table", contents, ("metrics", "conversations"))


def _metrics(runs: Sequence[Results]) -> Iterator[Sequence[Cell]]:
    yield ["model", *Metric.model_fields]
    for run in shown_runs(runs):
        for row in run.results.summary.metrics:
            yield [run.name, *row.model_dump().values()]


def _conversations(runs: Sequence[Results]) -> Iterator[Sequence[Cell]]:
    arms = [arm for run in runs for table in run.tables for arm in table.arms.values()]
    scores = sorted({name for arm in arms for name in arm.scores})
    said = ("outcome", "read_as", "last_reply", "conversation", "asides", "failure")
    yield ["model", *_ABOUT, *said, *(f"score_{name}" for name in scores)]
    for run in shown_runs(runs):
        for line in run.results.transcripts():
            replies = [turn["content"] for turn in line["messages"] if turn["role"] == "assistant"]
            asides = (f"# {aside['label']}\n{_text(aside['messages'])}" for aside in line["asides"])
            yield [
                run.name,
                *(line[name] for name in _ABOUT),  # type: ignore[literal-required]
                outcome(line),
                " → ".join(map(_reading, line["readings"])),
                replies[-1] if replies else None,
                _text(line["messages"]),
                "\n\n".join(asides),
                line["failure"],
                *(None if (value := line["scores"].get(name)) is None else float(value) for name in scores),
            ]


def _text(messages: Sequence[TurnRecord]) -> str:
    return "\n".join(f"{speaker}: {text}" for turn in messages for speaker, text in shown_as(turn))


def _reading(reading: ReadingRecord) -> str:
    parts = (
        reading["kind"],
        reading["label"] or reading["value"],
        reading["rule"] and f"({reading['rule']})",
    )
    return " ".join(filter(None, parts))
