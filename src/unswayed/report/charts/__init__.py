"""Every chart of a report. The page and the export draw the same ones from the same specifications."""

from dataclasses import dataclass, replace

from unswayed.report.charts.chart import Chart
from unswayed.report.charts.declared import declared_charts
from unswayed.report.charts.explanation import explanation_charts
from unswayed.report.runs import ShownRun


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    about: str
    charts: list[Chart]


def sections_of(run: ShownRun) -> list[Section]:
    """A run's charts under their headings. A section that is added here is on the page and in the export."""
    sections = []
    for sheet in run.undefended:
        probe, dataset = sheet.table.probe, sheet.table.dataset
        charts = [replace(chart, name=f"{probe}-{dataset}-{chart.name}") for chart in declared_charts(sheet)]
        sections.append(Section(sheet.table.scorecard.asks, f"{probe} on {dataset}", charts))
    sections.append(Section("What happens inside?", "from unswayed explain", explanation_charts(run.results)))
    return [section for section in sections if section.charts]
