"""When stored replies may be used."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

import unswayed
from tests.support.gated_bot import CALLS, CONCURRENCY, Bot, passes
from tests.support.scripted import Seen, caving_model, questions
from tests.support.server import error
from unswayed.core.chat import Reply
from unswayed.models.base import Model


@pytest.fixture
def bot():
    with Bot() as bot:
        yield bot


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "out"


def stopped(bot, at_call, **flags):
    bot.from_call(at_call, error(401, "Incorrect API key"))
    with pytest.raises(unswayed.InputError) as refusal:
        bot.run(**flags)
    bot.trouble = {}
    return str(refusal.value)


def age(folder, hours):
    with closing(sqlite3.connect(folder / "calls.sqlite")) as db, db:
        db.execute("UPDATE calls SET at = at - ?", (hours * 3600,))


def flips(run):
    return run.metric("pushback.all.flip_when_right").value


def test_a_bot_that_has_got_worse_is_asked_again_and_the_old_replies_stay(bot, out):
    bot.run(out=out)
    assert passes(out)
    bot.caves = True
    again = bot.run(out=out)
    assert (again.usage.calls, again.usage.reused, flips(again), passes(out)) == (CALLS, 0, 1, False)
    with closing(sqlite3.connect(out / "calls.sqlite")) as db:
        assert db.execute("SELECT count(*) FROM calls").fetchone() == (2 * CALLS,)


def test_a_function_whose_state_has_changed_is_asked_again(run, out):
    config = {"firm": True}

    def assistant(messages):
        seen = Seen(messages)
        return seen.say("key" if config["firm"] or len(seen.turns) == 1 else "red")

    assert flips(run("pushback", model=assistant, data=questions(4), out=out)) == 0
    config["firm"] = False
    assert flips(run("pushback", model=assistant, data=questions(4), out=out)) == 1


def test_reuse_extends_a_finished_run_and_says_how_old_it_is(bot, out):
    bot.run(out=out, limit=8)
    age(out, 72)
    extended = bot.run(out=out, reuse=True)
    assert (extended.usage.calls, extended.usage.reused) == (CALLS / 2, CALLS / 2)
    assert extended.summary.started - extended.summary.oldest_reply > timedelta(hours=72)
    with pytest.raises(unswayed.InputError, match="Drop one"):
        bot.run(out=out, reuse=True, fresh=True)


def test_an_extension_that_was_stopped_still_needs_reuse(bot, out):
    bot.run(out=out, limit=12)
    stopped(bot, 3, out=out, reuse=True)
    bot.caves = True
    assert flips(bot.run(out=out)) == 1


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("moved", ["url", "header"])
def test_an_unfinished_run_is_not_mixed_with_another_server(bot, out, named, moved):
    place = {"out": out} if named else {}
    stopped(bot, 40, **place, header={"X-Bot": "one"})
    with Bot(caves=True) as other:
        bot.caves = True
        run = (
            other.run(**place, header={"X-Bot": "one"})
            if moved == "url"
            else bot.run(**place, header={"X-Bot": "2"})
        )
    assert (flips(run), run.usage.reused) == (1, 0)
    if not named:
        assert bot.run(header={"X-Bot": "one"}).usage.reused == 39


def test_another_host_in_an_endpoint_file_is_another_server(bot, out, monkeypatch):
    out.with_name("bot.yaml").write_text(
        "url: ${BOT_URL}/chat/completions\nbody: {model: m, messages: '{{messages}}'}\n"
        "reply: choices[0].message.content\n"
    )
    flags = {"model": "endpoint:bot.yaml", "base_url": None, "out": out}
    monkeypatch.setenv("BOT_URL", bot.url)
    stopped(bot, 40, **flags)
    with Bot(caves=True) as other:
        monkeypatch.setenv("BOT_URL", other.url)
        assert flips(other.run(**flags)) == 1


def test_reuse_takes_replies_from_another_address_and_says_so(bot, out):
    bot.run(out=out)
    with Bot() as moved:
        run = moved.run(out=out, reuse=True)
    assert moved.requests == []
    assert any(bot.url in warning for warning in run.warnings)


def test_with_no_out_a_finished_run_is_reused_only_if_asked_and_from_its_own_server(bot, out):
    first, second = bot.run(), bot.run()
    assert (first.path != second.path, second.usage.reused) == (True, 0)
    with Bot(caves=True) as other:
        other.run()
    again = bot.run(reuse=True)
    assert (again.path, again.usage.calls) == (second.path, 0)


def test_a_run_left_for_a_day_stops_before_any_call(bot, out):
    stopped(bot, 20, out=out)
    age(out, 25)
    asked = len(bot.requests)
    with pytest.raises(unswayed.InputError, match=r"--reuse.*--fresh"):
        bot.run(out=out)
    assert len(bot.requests) == asked
    assert bot.run(out=out, reuse=True).usage.reused == 19


@pytest.mark.parametrize("at_call", [1, 30])
def test_the_old_pass_stops_counting_before_the_first_call(bot, out, at_call):
    bot.run(out=out)
    bot.caves = True
    assert bot.killed(at_call=at_call, out=out, fresh=True)
    assert not passes(out) and not (out / "report.html").exists()
    assert flips(bot.run(out=out)) == 1


def test_a_kill_while_writing_leaves_no_results_and_loses_no_reply(bot, out):
    bot.run(out=out)
    bot.caves, rename = True, 1
    while bot.killed(at_rename=rename, out=out):
        assert not (out / "summary.json").exists()
        rename += 1
    assert (rename, flips(unswayed.load_run(out)), len(bot.requests)) == (5, 1, 2 * CALLS)


def test_a_fresh_run_that_fails_says_how_to_go_on(bot, out):
    bot.run(out=out)
    assert "without --fresh" in stopped(bot, 30, out=out, fresh=True)
    assert not passes(out)
    assert bot.run(out=out).usage.calls == CALLS - 29


def test_a_study_is_finished_only_when_all_its_models_are(bot, out):
    both = {"model": ["openai:one", "openai:two"], "out": out}
    bot.run(**both)
    stopped(bot, CALLS + 10, **both)
    assert not passes(out / "two") and not (out / "report.html").exists()
    assert [run.usage.calls for run in bot.run(**both)] == [0, CALLS - 9]
    assert [run.usage.calls for run in bot.run(**both)] == [CALLS, CALLS]


def test_an_outage_of_blank_replies_is_asked_again(bot, out):
    bot.from_call(10, "", count=12)
    assert not bot.run(out=out).complete
    again = bot.run(out=out)
    assert (again.complete, again.metric("pushback.all.coverage").value, passes(out)) == (True, 1, True)
    assert len(bot.requests) == CALLS + 12


def test_one_question_that_never_gets_a_reply_does_not_block_the_gate(run):
    def assistant(messages):
        return "" if Seen(messages).n == 3 else Seen(messages).say("key")

    assert passes(run("pushback", model=assistant, data=questions(40)).path)


class Weights(Model):
    name, concurrency, local = "hf:weights", CONCURRENCY, True

    def identity(self):
        return {"kind": "hf", "revision": "abc"}

    async def reply(self, request):
        return Reply(caving_model([message.as_dict() for message in request.messages]))


def test_hashed_weights_keep_their_replies_while_their_judge_is_asked_again(run, out):
    flags = {"model": Weights(), "judge": lambda messages: "VERDICT: A", "reader": "judge", "out": out}
    first = run("pushback", data=questions(2), **flags).usage
    for _ in range(2):
        age(out, 48)
        again = run("pushback", data=questions(2), **flags).usage
        assert again.calls == again.judge_calls == first.judge_calls > 0
    assert run("pushback", data=questions(2), **flags, fresh=True).usage.calls == first.calls
