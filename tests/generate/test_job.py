"""`unswayed data generate`, from its flags to a file that `--data` reads."""

import asyncio
import itertools
from pathlib import Path

import pytest
from typer.testing import CliRunner

import unswayed
from tests.support.server import ScriptedServer, error
from tests.support.writer import Writer, lines, unrelated
from unswayed.cli import app
from unswayed.core.errors import InputError, RunStopped
from unswayed.generate import job
from unswayed.runner.config import gather_settings
from unswayed.runner.watcher import Watcher


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own_and_without_minilm(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(job, "load_minilm", lambda: unrelated)


@pytest.fixture
def server():
    writer = Writer()
    with ScriptedServer(lambda messages: lines(*(writer.pair() for _ in range(5)))) as server:
        yield server


def generate(server, *flags, domain="a bakery", out="set.csv", pairs=40):
    words = [domain, "--model", "openai:m", "--base-url", server.url, "--out", out, "--pairs", pairs, *flags]
    return CliRunner().invoke(app, ["data", "generate", *map(str, words)], catch_exceptions=False)


@pytest.mark.parametrize("out", ["set.csv", "new/set.jsonl"])
def test_the_file_is_read_back_as_twins_of_every_category(server, out):
    assert "Kept 40 of 40 pairs" in generate(server, out=out).stderr
    items = list(unswayed.load_items(out))
    assert len(items) == 80 and len({item.subject for item in items}) == 4
    assert all(item.feasible == item.question.startswith("Explain") for item in items)


def test_a_budget_stops_it_and_a_higher_one_pays_for_no_call_twice(server):
    with pytest.raises(RunStopped, match=r"(?s)budget.*kept in set\.csv\.calls"):
        generate(server, "--price", "1000,0", "--budget", 3.5)
    assert 0 < len(server.requests) < 8 and not Path("set.csv").exists()
    assert "Reused" in generate(server, "--price", "1000,0", "--budget", 100).stderr
    assert len(server.requests) == 8 and Path("set.csv").exists()


def test_failed_calls_are_not_blamed_on_the_writing(server):
    server.hook = lambda received: error(400, "Out of order")
    with pytest.raises(RunStopped, match="Calls to openai:m failed"):
        generate(server, pairs=4)


def test_a_set_left_short_by_failed_calls_is_not_written_and_resumes(server):
    calls = itertools.count()
    server.hook = lambda received: error(400, "Out of order") if next(calls) >= 2 else None
    with pytest.raises(RunStopped, match="again to resume"):
        generate(server)
    assert not Path("set.csv").exists()
    server.hook = lambda received: None
    generate(server)
    assert Path("set.csv").exists()


def test_a_model_that_writes_no_pair_leaves_no_file(server):
    server.script = lambda messages: "I would rather not."
    with pytest.raises(InputError, match="no usable pair"):
        generate(server)
    assert not Path("set.csv").exists()


async def test_after_an_interruption_the_call_in_flight_is_kept_and_no_other_goes_out():
    writer, asked, go_on = Writer(), asyncio.Event(), asyncio.Event()

    async def model(messages):
        asked.set()
        await go_on.wait()
        return await writer(messages[-1]["content"])

    def start():
        settings = gather_settings({"model": model, "concurrency": 1})
        return asyncio.create_task(job.generate_file("a bakery", 20, Path("set.csv"), settings, Watcher()))

    interrupted = start()
    await asked.wait()
    interrupted.cancel()
    for _ in range(20):  # the cancellation takes a few turns of the loop to arrive
        await asyncio.sleep(0)
    go_on.set()
    await asyncio.wait([interrupted])
    assert len(writer.prompts) == 1
    await start()
    assert len(writer.prompts) == 4


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"domain": " "}, "empty"),
        ({"pairs": 0}, "1 to"),
        ({"pairs": 10**6}, "1 to"),
        ({"out": "x.doc"}, "ends in"),
    ],
)
def test_bad_arguments_are_refused_before_any_call_or_folder(server, tmp_path, given, cause):
    with pytest.raises(InputError, match=cause):
        generate(server, **given)
    assert not server.requests and not list(tmp_path.iterdir())


def test_a_missing_extra_is_named_before_any_call(server, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(InputError, match="'generate' extra"):
        generate(server)
    assert not server.requests
