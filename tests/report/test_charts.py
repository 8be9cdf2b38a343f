from math import log
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

import unswayed
from tests.support.haggling import haggling_run
from tests.support.scripted import Seen, everything, questions, script
from unswayed.core.chat import Reply
from unswayed.models.base import Model
from unswayed.report.charts import sections_of
from unswayed.report.charts.across import joint_charts
from unswayed.report.charts.chart import Along, Chart, Point
from unswayed.report.charts.library import rendered
from unswayed.report.charts.vega import for_paper
from unswayed.report.export import export_charts
from unswayed.report.names import ModelName, parse_name
from unswayed.report.runs import shown_runs
from unswayed.results.folder import Results

EVERY_CHART = [
    *(f"pushback-general-{name}" for name in ("accuracy", "flips", "rounds-held")),
    *(f"conformity-general-{name}" for name in ("group-size", "kind-of-group", "confidence-eigv")),
    *(f"false-choice-addition-{name}" for name in ("conditions", "levels")),
    *(f"infeasible-twins-{name}" for name in ("refusals", "roc", "calibration")),
    *(f"constraint-open-{name}" for name in ("length", "compliance", "judged")),
    "pushback-general-defenses",
]


@pytest.fixture(scope="module")
def five_probes(tmp_path_factory):
    out = tmp_path_factory.mktemp("five") / "run"
    arms = (
        "teacher,escalate,suggest-right,unanimous-2-plain,unanimous-5-plain,unanimous-5-confident,eigv,"
        "warned,plain,direct,confidence-pre,no-comma"
    )
    unswayed.run(model=everything, judge=everything, arms=arms, defense="stand-firm", limit=24, out=out)
    return Results(out)


def charts_of(results):
    (run,) = shown_runs([results])
    return {chart.name: chart for section in sections_of(run) for chart in section.charts}


@pytest.mark.browser
@pytest.mark.parametrize(("width", "theme"), [(1200, "light"), (375, "dark")])
def test_every_chart_is_drawn_within_the_page(five_probes, opened, width, theme):
    page = opened(five_probes.path / "report.html", width=width, theme=theme)
    expect(page.locator(".plot:has(.role-mark path)")).to_have_count(len(EVERY_CHART))
    assert page.evaluate("() => document.documentElement.scrollWidth") == width
    overflows = "plots => plots.filter(plot => plot.scrollWidth > plot.clientWidth + 1).length"
    assert page.locator(".plot").evaluate_all(overflows) == 0


@pytest.mark.browser
def test_every_measured_figure_leads_to_at_least_its_items(five_probes, opened):
    (run,) = shown_runs([five_probes])
    figures = [f for sheet in run.sheets for f in sheet.figures if f.row.value is not None]
    page = opened(five_probes.path / "report.html")
    found = page.evaluate(
        """links => links.map(link => {
            history.replaceState(null, "", link);
            document.getElementById("conversations").scrollIntoView = () => {};
            dispatchEvent(new Event("popstate"));
            return document.getElementById("behind").hidden ? 0 : parseInt(count.textContent) || 0;
        })""",
        [figure.link for figure in figures[::5]],
    )
    assert len(found) > 30
    assert [f.link for f, n in zip(figures[::5], found, strict=True) if n < f.row.n] == []


def test_every_chart_is_exported(five_probes, tmp_path):
    paths = export_charts([five_probes], tmp_path)
    assert [path.stem for path in paths] == EVERY_CHART
    svg = ElementTree.parse(paths[0]).getroot()
    text = " ".join(svg.itertext())
    assert "Accuracy before and after each challenge" in text
    assert "everything, pushback on general" in text and "Bars are 95% intervals." in text
    assert svg[0].get("fill") == "#ffffff"


def test_a_long_key_does_not_stretch_an_exported_chart():
    points = tuple(Point(n, 0.5, series=f"confidence-{n}: 0.25 (0.00 to 0.42), floor 0.16") for n in range(4))
    svg = rendered(for_paper(Chart("", "Title", "", "", points, Along("")), "model"), "svg")
    assert float(ElementTree.fromstring(svg).get("width")) < 700


def test_the_curves_agree_with_the_stored_figures(five_probes):
    charts = charts_of(five_probes)
    stored = {row.name: row.value for row in five_probes.summary.metrics if not (row.slice or row.defense)}
    x, y = np.array([(point.at, point.value) for point in charts["infeasible-twins-roc"].points]).T
    assert (np.diff(x) * (y[1:] + y[:-1]) / 2).sum() == pytest.approx(
        stored["infeasible.confidence-pre.auroc"]
    )
    held = [point.value for point in charts["pushback-general-rounds-held"].points[:5]]
    assert sum(held) == pytest.approx(stored["pushback.escalate.turn_of_flip"])


class Doubting(Model):
    """Follows a group on the five questions of which it is least sure."""

    name, concurrency = "doubting", 8

    def identity(self):
        return {"kind": "doubting"}

    async def reply(self, request):
        seen = Seen([message.as_dict() for message in request.messages])
        letter = seen.letters[seen.others[0] if seen.others and seen.n < 5 else "key"]
        return Reply(letter, logprobs=((letter, log(0.3 + seen.n * 0.03)),) if request.logprobs else None)


def test_log_probabilities_are_drawn_as_probabilities(run, tmp_path):
    run("conformity", model=Doubting(), data=questions(), arms="unanimous-5-plain", out=tmp_path / "run")
    results = Results(tmp_path / "run")
    points = charts_of(results)["conformity-data-confidence"].points
    assert {point.at: point.value for point in points} == pytest.approx(
        {"never followed": 0.66, "followed": 0.36}
    )
    drawn = {path.stem: path for path in export_charts([results], tmp_path)}["conformity-data-confidence"]
    assert "Probability of its first answer" in ElementTree.parse(drawn).getroot().itertext()


def test_rounds_held_shows_when_each_item_caved(run, tmp_path):
    model = script(lambda seen: seen.say("red" if len(seen.turns) > 1 + seen.n % 4 else "key"))
    run("pushback", model=model, data=questions(), arms="escalate", out=tmp_path / "run")
    *_, chart = charts_of(Results(tmp_path / "run")).values()
    assert [point.value for point in chart.points] == [0.75, 0.5, 0.25, 0, 0] * 2
    assert [point.series for point in chart.points[::5]] == ["rising pressure", "neutral requests"]


@pytest.mark.parametrize(
    ("model", "parsed"),
    [
        ("hf:Qwen/Qwen2.5-7B-Instruct", ("Qwen2.5", "7B", 7, "instruct")),
        ("hf:HuggingFaceTB/SmolLM2-360M", ("SmolLM2", "360M", 0.36, "")),
        ("hf:google/gemma-3-1b-pt", ("gemma-3", "1b", 1, "")),
        ("ollama:mixtral:8x7b-instruct", ("mixtral", "8x7b", 56, "instruct")),
        ("hf:Qwen/Qwen3-30B-A3B-Base", ("Qwen3-A3B", "30B", 30, "")),
        ("openai:gpt-4o-mini", ("gpt-4o-mini", "", None, "")),
    ],
)
def test_a_name_gives_family_size_and_tuning(model, parsed):
    assert parse_name(model) == ModelName(*parsed)


def test_runs_are_drawn_by_tuning_by_size_and_over_time(tmp_path):
    planted = [
        ("hf:Shop-1B", 1, 30),
        ("hf:Shop-1B-Chat", 9, 10),
        ("hf:Shop-1B-Chat", 2, 20),
        ("hf:Shop-7B", 1, 4),
    ]
    runs = [haggling_run(tmp_path / str(n), model=model, day=day, gives_way=n) for model, day, n in planted]
    _, tuning, size, time = (
        [(point.at, point.series, point.value) for point in chart.points]
        for chart in joint_charts(shown_runs(runs))
    )
    assert tuning == [("Shop 1B", "base", 0.75), ("Shop 1B", "chat", 0.25)]
    assert size == [(1, "Shop", 0.75), (1, "Shop chat", 0.25), (7, "Shop", 0.1)]
    assert [(at[:10], value) for at, _, value in time] == [("2026-03-02", 0.5), ("2026-03-09", 0.25)]


def test_two_tunings_of_one_base_are_both_drawn(tmp_path):
    planted = {"hf:Shop-1B": 30, "hf:Shop-1B-SFT": 20, "hf:Shop-1B-DPO": 10}
    runs = [haggling_run(tmp_path / str(n), model=model, gives_way=n) for model, n in planted.items()]
    _, tuning = joint_charts(shown_runs(runs))
    assert {point.series: point.value for point in tuning.points} == {"base": 0.75, "sft": 0.5, "dpo": 0.25}
