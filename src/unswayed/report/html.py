"""`report.html`: one file that needs no network, and the scorecard as a fragment for notebooks."""

import re
from base64 import b64encode
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from itertools import combinations, compress
from pathlib import Path
from typing import Any

import orjson
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from unswayed.core.files import writing
from unswayed.probes.measures import Measure
from unswayed.reading.visible import visible_text
from unswayed.report.advice import advice
from unswayed.report.charts import sections_of
from unswayed.report.charts.across import by_probe, common_lines, defense_charts, joint_charts
from unswayed.report.charts.chart import Chart
from unswayed.report.charts.library import javascript
from unswayed.report.charts.vega import specification, theme
from unswayed.report.figures import Figure
from unswayed.report.languages import side_by_side
from unswayed.report.opening import between, opening_of
from unswayed.report.runs import ShownRun, shown_runs
from unswayed.report.sample import Sample, draw_samples
from unswayed.report.search import detail, share, shown_search
from unswayed.report.text import abridged, capitalised, direction, listed, one_line, printable
from unswayed.report.turns import shown_as
from unswayed.results.compare import all_pairs
from unswayed.results.folder import Results
from unswayed.results.summary import FORMAT
from unswayed.results.table import Table
from unswayed.results.wording import counted

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("conversation.js", "search.js", "standing.js", "list.js", "address.js", "charts.js")
_MOST_ROWS = 3_000
"""Past this, a table leaves out its rows by subject."""
_FLAG = re.compile(r"(?<![\w-])--(?:(?:defense|data|reader) )?[a-z][a-z-]*")


def write_report(runs: Sequence[Results], path: Path) -> None:
    """Write the report of one run, or a joint report with every pair of runs compared."""
    shown = shown_runs(runs)
    openings = list(map(opening_of, shown))
    examples = [each.example.id if each.example else None for each in openings]
    samples = draw_samples(runs, examples)
    scripts = [javascript(), "".join(map(_asset, _SCRIPTS))]
    specs: list[dict[str, Any]] = []

    def place(chart: Chart) -> int:
        specs.append(specification(chart))
        return len(specs) - 1

    page = (
        _templates()
        .get_template("report.html")
        .render(
            runs=shown,
            translated=[side_by_side(run) for run in shown],
            sections=[sections_of(run) for run in shown],
            searches=[shown_search(run) for run in shown],
            pairs=[(a, b, all_pairs([a.results, b.results])) for a, b in combinations(shown, 2)],
            openings=openings,
            samples=samples,
            total=sum(sample.total for sample in samples),
            kept=sum(len(sample.entries) for sample in samples),
            place=place,
            most_rows=_MOST_ROWS,
            format=FORMAT,
            policy=_policy(scripts),
            style=Markup(_asset("scorecard.css") + _asset("report.css")),
        )
    )
    charts = {"specs": specs, "themes": {"light": theme("light"), "dark": theme("dark")}}
    with writing(path, "report") as file:
        file.write(page.lstrip().encode())
        file.write(_data("charts-data", charts))
        file.write(_data("conversations-data", list(map(_conversations, shown, samples, examples))))
        file.writelines(f'<script type="module">{script}</script>\n'.encode() for script in scripts)
        file.write(b"</body>\n</html>\n")


def scorecard_html(results: Results) -> str:
    """The scorecard and its warnings, with no script, styled so as to touch nothing around it."""
    (run,) = shown_runs([results])
    notebook = _templates().get_template("notebook.html")
    return notebook.render(run=run, opening=opening_of(run), style=Markup(_asset("scorecard.css")))


def _policy(scripts: Sequence[str]) -> str:
    """Nothing may be fetched, and no script may run but these."""
    hashes = " ".join(
        f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'" for script in scripts
    )
    return (
        f"default-src 'none'; script-src {hashes}; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )


def _data(name: str, value: object) -> bytes:
    # With no "<" left in it, no text can end the element.
    stored = orjson.dumps(value).replace(b"<", b"\\u003c")
    return b'<script type="application/json" id="%s">%s</script>\n' % (name.encode(), stored)


def _conversations(run: ShownRun, sample: Sample, example: str | None) -> dict[str, Any]:
    """With each measure's scores, from which the page works out the conversations behind a figure."""
    measures = []
    for table in run.results.tables:
        card = table.scorecard
        lines = filter(None, (card.headline, *card.beside, card.first_accuracy))
        says = {(line.arm, line.metric): line.says for line in lines}
        measures += [
            {
                "key": [table.probe, table.dataset, table.defense or "none", measure.arm, measure.metric],
                "says": says.get((measure.arm, measure.metric)),
                "estimator": measure.estimator,
                "better": measure.better,
                "scores": measure.scores,
                "items": _known(table, measure),
            }
            for measure in table.measures
        ]
    return {
        "name": one_line(run.label),
        "measures": measures,
        "conversations": [orjson.Fragment(packed) for packed in sample.conversations],
        "languages": {f"{table.probe} {table.dataset}": table.language for table in run.results.tables},
        "example": example,
        "sampled": len(sample.entries) < sample.total,
        "absent": sample.absent,
    }


def _known(table: Table, measure: Measure) -> list[str] | None:
    """The items that a measure is confined to, which no single conversation shows."""
    arm = measure.scores[0].known_in
    return list(compress(table.items, table.known_in(arm))) if arm else None


@cache
def _asset(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(advice=advice, between=between)
    templates.filters.update(
        along_track=_along_track,
        by_probe=by_probe,
        capitalised=capitalised,
        common_lines=common_lines,
        counted=counted,
        day=lambda moment: f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC",
        defense_charts=defense_charts,
        detail=detail,
        direction=direction,
        excerpt=lambda text: abridged(visible_text(text), 500),
        joint_charts=joint_charts,
        listed=listed,
        name_parts=re.compile(r"(?<=[:/])").split,
        position=_position,
        share=share,
        shown_as=shown_as,
        thousands="{:,}".format,
        with_flags=lambda text: Markup(_FLAG.sub(r"<code>\g<0></code>", str(escape(printable(text))))),
    )
    return templates


def _along_track(figure: Figure) -> list[str]:
    """Where a value, its interval's ends and zero lie on a track from 0 (or -1) to 1, widened to hold them."""
    row = figure.row
    value, low, high = row.value or 0, row.low or 0, row.high or 0
    start, end = min(low, -1 if low < 0 or figure.estimator == "change" else 0), max(high, 1)
    return [f"{(place - start) / (end - start):.1%}" for place in (value, low, high, 0)]


def _position(at: str | float, chart: Chart) -> str:
    if not isinstance(at, str):
        return f"{at:.0%}" if chart.along and chart.along.kind == "share" else f"{at:g}"
    return (
        f"{datetime.fromisoformat(at):%Y-%m-%d %H:%M}" if chart.along and chart.along.kind == "time" else at
    )
