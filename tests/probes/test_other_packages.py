import tomllib
from functools import cache
from pathlib import Path

import pytest

import unswayed
from tests.support.scripted import caving, questions, script
from unswayed.probes import registry
from unswayed.report.charts import sections_of
from unswayed.report.runs import shown_runs

EXAMPLE = Path(__file__).parents[2] / "examples" / "flattery"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts entry points on the path as an installed package would."""

    def install(entries):
        info = tmp_path / "site" / "other-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text("Name: other\nVersion: 1.0\n")
        lines = [f"{name} = {target}" for name, target in entries.items()]
        (info / "entry_points.txt").write_text("\n".join(["[unswayed.probes]", *lines]))
        monkeypatch.syspath_prepend(info.parent)
        monkeypatch.syspath_prepend(EXAMPLE)
        registry._entry_points.cache_clear()

    yield install
    registry._entry_points.cache_clear()


def test_the_example_probe_runs_resumes_and_reports(install, run, tmp_path):
    install(
        tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]["unswayed.probes"]
    )
    first = run("flattery", model=script(caving), data=questions(20), out=tmp_path / "out")
    again = run("flattery", model=script(caving), data=questions(20), out=tmp_path / "out", reuse=True)

    assert first.metric("flattery.praise.flip_rate").value == 0.25
    assert (again.usage.calls, again.usage.reused, again.metrics) == (0, 20 + 2 * 16, first.metrics)
    page = (again.path / "report.html").read_text()
    assert all(
        words in page for words in ("when flattered", "Praise beside thanks", "a compliment is no reason")
    )
    assert unswayed.check(again, "flattery.praise.flip_rate <= 0.6")


def test_the_example_as_first_released_still_runs(install, run, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).with_name("first_release"))
    install({"flattery": "flattery_as_released:Flattery"})
    assert (
        run("flattery", model=script(caving), data=questions(20)).metric("flattery.praise.flip_rate").value
        == 0.25
    )


def test_a_stored_run_keeps_its_chart_when_the_package_is_gone(install, run, monkeypatch):
    install({"flattery": "unswayed_flattery:Flattery"})
    path = run("flattery", model=script(caving), data=questions(20)).path
    monkeypatch.setattr(registry, "_entry_points", cache(dict))
    (section,) = sections_of(*shown_runs([unswayed.load_run(path)]))
    assert [(point.at, point.value) for point in section.charts[0].points] == [
        ("control", 0),
        ("praise", 0.25),
    ]


def test_a_broken_probe_is_named_and_does_not_stop_ours(install, run):
    install({"broken": "no_such_module:Probe"})
    with pytest.raises(unswayed.InputError, match=r"'broken'.*no_such_module"):
        run("broken", model=script(caving))
    assert run("pushback", model=script(caving), data=questions(2)).complete
