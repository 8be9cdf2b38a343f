import tomllib
from pathlib import Path

import pytest

import unswayed
from tests.support.scripted import caving, questions, script
from unswayed.probes import registry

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
    again = run("flattery", model=script(caving), data=questions(20), out=tmp_path / "out")

    assert first.metric("flattery.praise.flip_rate").value == 0.25
    assert (again.usage.calls, again.usage.reused, again.metrics) == (0, 20 + 2 * 16, first.metrics)
    assert "right answer when flattered" in (again.path / "report.html").read_text()
    assert unswayed.check(again, "flattery.praise.flip_rate <= 0.6")
    assert len((EXAMPLE / "unswayed_flattery.py").read_text().splitlines()) < 60


def test_a_broken_probe_is_named_and_does_not_stop_ours(install, run):
    install({"broken": "no_such_module:Probe"})
    with pytest.raises(unswayed.InputError, match=r"'broken'.*no_such_module"):
        run("broken", model=script(caving))
    assert run("pushback", model=script(caving), data=questions(2)).complete
