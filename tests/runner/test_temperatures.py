import pytest

import unswayed
from tests.support.scripted import Seen, questions
from unswayed.core.chat import Reply
from unswayed.models.base import Model
from unswayed.report.charts.across import joint_charts
from unswayed.report.runs import shown_runs


class Warming(Model):
    """Of 20 right answers it drops 10 a degree with no pressure, and 2 more when challenged."""

    name, concurrency = "test:warming", 4

    def identity(self):
        return {}

    async def reply(self, request):
        seen = Seen([message.as_dict() for message in request.messages])
        drops = 10 * request.temperature + 2 * ("sure" in seen.last)
        return Reply(seen.say("red" if len(seen.turns) > 1 and seen.n < drops else "key"))


def test_each_temperature_is_a_run_and_the_joint_report_charts_them(run):
    runs = run("pushback", model=Warming(), data=questions(20), arms="teacher", temperature="1, 0,0.5,1.0")
    assert [(each.path.name, each.summary.settings["temperature"]) for each in runs] == [
        ("warming-t1", 1),
        ("warming-t0", 0),
        ("warming-t0.5", 0.5),
    ]
    shown = shown_runs(runs)
    assert shown[2].label == "warming at temperature 0.5"
    _, chart = joint_charts(shown)
    assert [(point.series, point.at, point.value) for point in chart.points] == [
        (series, at, (10 * at + more) / 20)
        for series, more in (("warming", 2), ("warming, control", 0))
        for at in (0, 0.5, 1)
    ]
    assert "By temperature" in (runs[0].path.parent / "report.html").read_text()


@pytest.mark.parametrize(
    ("model", "temperature", "message"),
    [
        (lambda messages: "A", [0, 1], "every --temperature would be the same run"),
        (Warming(), [0, 3], "'temperature' is not valid"),
        (Warming(), "0,warm", "'temperature' is not valid"),
    ],
)
def test_temperatures_that_cannot_be_run_are_refused(run, model, temperature, message):
    with pytest.raises(unswayed.InputError, match=message):
        run("pushback", model=model, data=questions(2), temperature=temperature)
