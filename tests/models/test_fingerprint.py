import functools
import runpy

import pytest

from unswayed.models.fingerprint import fingerprint

SOURCE = """
PROMPT = "Be brief."
UNUSED = 1
SHOTS = ["one"]
SETTINGS = {"shots": SHOTS}
calls = 0

def work(text):
    return text.upper() + str(SETTINGS)

def chat(messages):
    global calls
    calls += 1
    return work(PROMPT)
"""


@pytest.fixture
def load(tmp_path):
    def load(source):
        path = tmp_path / f"bot{len(list(tmp_path.iterdir()))}.py"
        path.write_text(source)
        return runpy.run_path(str(path))["chat"]

    return load


@pytest.mark.parametrize(
    "edit",
    [("work(PROMPT)", "work(PROMPT * 2)"), ("Be brief", "Be long"), ("upper", "lower"), ("one", "two")],
)
def test_a_change_to_the_function_its_prompt_or_what_it_calls_is_a_new_model(load, edit):
    assert fingerprint(load(SOURCE)) != fingerprint(load(SOURCE.replace(*edit)))


def test_unrelated_edits_and_its_own_counters_are_not(load):
    used = load(SOURCE.replace("UNUSED = 1", "UNUSED = 2  # a note"))
    used([])
    assert fingerprint(used) == fingerprint(load(SOURCE))


def test_closures_partials_objects_and_lambdas_are_told_apart_by_their_values():
    def closure(reply):
        return lambda messages: reply

    def takes(messages, reply):
        return reply

    class Bot:
        def __init__(self, reply):
            self.reply, self.calls = reply, 0

        def __call__(self, messages):
            self.calls += 1
            return self.reply

    for make in (
        closure,
        lambda reply: functools.partial(takes, reply=reply),
        Bot,
        lambda reply: Bot(reply).__call__,
    ):
        used = make("A")
        used([])
        assert fingerprint(used) == fingerprint(make("A")) != fingerprint(make("B"))
    assert fingerprint(lambda messages: "A") != fingerprint(lambda messages: "B")


BOT = """
import functools

def signed(name):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*arguments):
            return function(*arguments) + name
        return wrapper
    return decorate

class Bot:
    PROMPT = "Be brief."

    def _work(self):
        return self.PROMPT.upper()

    @signed("Sam")
    def reply(self, messages):
        return self._work()

chat = Bot().reply
"""


@pytest.mark.parametrize(
    "edit", [("Be brief", "Be long"), ("upper", "lower"), ("Sam", "Kim"), ("+ name", "* 2")]
)
def test_a_method_counts_with_its_class_and_decorators(load, edit):
    assert (
        fingerprint(load(BOT))
        == fingerprint(load(BOT + "LIMIT = 3"))
        != fingerprint(load(BOT.replace(*edit)))
    )


def test_settings_bound_in_a_partial_count_and_odd_values_do_no_harm():
    def chat(messages, settings):
        return ""

    bound = [functools.partial(chat, settings=value) for value in ({"say": "A"}, {"say": "B"}, str.strip)]
    assert len(set(map(fingerprint, bound))) == 3
