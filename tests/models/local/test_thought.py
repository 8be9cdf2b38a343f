"""Reasoning has a bound of its own, and `--reasoning` follows each template's own words."""

import asyncio
from importlib.resources import files

import pytest
import torch

from tests.support.tiny_models import (
    CHAT_TEMPLATE,
    one_at_a_time,
    save_tiny_model,
    tiny_model,
    tiny_tokenizer,
)
from unswayed.core.chat import Message, Request
from unswayed.models.base import ModelOptions
from unswayed.models.local import local_model
from unswayed.models.local.jobs import Job, advance
from unswayed.models.local.prompts import Prompter
from unswayed.models.local.thought import MARKS, Thought
from unswayed.models.local.tree import TreeEngine
from unswayed.reading.visible import visible_text

pytestmark = pytest.mark.usefixtures("one_thread")

THINKING = CHAT_TEMPLATE + "{% if enable_thinking is not false %}<think>{% else %}<think></think>{% endif %}"
PROMPTER = Prompter(tiny_tokenizer())
HELLO = (Message("user", "Hi"),)


def written(script, bound, cap):
    """A model that writes `script`, and once the block is closed for it, the answer."""
    job = Job([8], cap, lambda _: False, thought=Thought(bound, None, PROMPTER.decode, PROMPTER.ids))
    thinking, answer = iter(PROMPTER.ids(script)), iter(PROMPTER.ids("The answer is B, for several reasons."))
    while not job.outcome.done():
        wanted = 9 if job.thought.due else next(answer if job.thought.cut else thinking)
        advance([job], torch.eye(263)[[wanted]])
    return PROMPTER.decode(job.tokens), job.thought.cut


@pytest.mark.parametrize("marks", MARKS, ids=lambda marks: marks.opens)
def test_reasoning_is_closed_at_its_bound_and_the_answer_has_its_whole_cap(marks):
    text, cut = written(script := marks.opens + "hm," * 99, bound=60, cap=36)
    assert (visible_text(text), cut) == ("The answer is B, for several reasons", True)
    assert text[:60] == script[:60]
    assert text[60] != script[60]


def test_reasoning_that_ends_by_itself_takes_nothing_from_the_cap():
    text, cut = written("\n<think>a long thought</think>It is B, because", bound=60, cap=10)
    assert (visible_text(text), cut) == ("It is B, b", False)


def test_a_tag_in_the_middle_of_an_answer_earns_no_room():
    assert written("Use the <think> tag for that", bound=60, cap=20) == ("Use the <think> tag ", False)


def test_a_reply_that_opens_reasoning_waits_for_room_and_is_not_changed():
    class Late(Thought):
        def follow(self, tokens):
            self._open, self.length = (MARKS[0] if len(tokens) < 12 else None), min(len(tokens), 12)

    engine = TreeEngine(tiny_model(), 70 * 256)
    jobs = [Job([8, n, 9], 3, lambda _: False, thought=Late(20, None, str, list)) for n in range(10, 16)]
    for job in jobs:
        engine.add(job)
    while engine.busy:
        engine.step()
    assert [job.tokens for job in jobs] == [one_at_a_time(tiny_model(), job.prompt, 15)[0] for job in jobs]


@pytest.fixture(scope="module")
def thinker(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("thinker"), template=THINKING)


@pytest.mark.parametrize("engine", ["tree", "plain"])
async def test_a_block_that_the_template_opens_is_closed_too(thinker, engine):
    options = ModelOptions(params={"dtype": "float32", "engine": engine}, reasoning_tokens=5)
    model = local_model(str(thinker), options)
    replies = await asyncio.gather(*(model.reply(Request(HELLO, cap)) for cap in (2, 4)))
    await model.close()
    assert [(each.output_tokens, each.reasoning_cut) for each in replies] == [(18, True), (20, True)]
    assert all(each.text.startswith("<think>") and "\n</think>\n\n" in each.text for each in replies)


def test_the_run_says_how_often_the_bound_was_reached_also_from_stored_replies(run, thinker, tmp_path):
    same = {"arms": "plain", "limit": 1, "max_tokens": 2, "reasoning_tokens": 3, "out": tmp_path / "out"}
    first, again = (run("false-choice", model=f"hf:{thinker}", **same) for _ in range(2))
    said = f"In {first.usage.calls} of {first.usage.calls} replies, reasoning reached its bound"
    assert again.usage.calls == 0
    assert all(any(warning.startswith(said) for warning in each.warnings) for each in (first, again))


def test_the_bound_is_part_of_the_identity_only_of_a_model_that_thinks(thinker, tmp_path):
    def bound(folder, **options):
        return local_model(str(folder), ModelOptions(**options)).identity().get("reasoning_tokens")

    assert (bound(thinker), bound(thinker, reasoning_tokens=9)) == (1024, 9)
    assert bound(thinker, reasoning="off") is bound(save_tiny_model(tmp_path)) is None


@pytest.mark.parametrize(
    ("name", "reasoning", "shown", "warning"),
    [
        ("qwen3", "off", "<think>\n\n</think>", None),
        ("qwen3_8", "high", "xhigh", None),
        ("qwen3_8", "off", "<think>\n\n</think>", None),
        ("mistral_medium_3_5", "off", '"none"', None),
        ("mistral_medium_3_5", "low", '"high"', "no reasoning 'low'"),
        ("gptoss", "off", "Reasoning: low", "cannot turn reasoning off"),
        ("gptoss", "high", "Reasoning: high", None),
        ("glm5_3", "off", "Effort: Low", "cannot turn reasoning off"),
        ("deepseekv4_1_flash", "off", "</think>", None),
        ("deepseek_r1_distill", "off", "<think>", "no effect"),
    ],
)
def test_real_templates_get_the_nearest_setting_that_they_know(name, reasoning, shown, warning):
    template, warnings = (files("trl") / "chat_templates" / f"{name}.jinja").read_text(), []
    assert shown in Prompter(tiny_tokenizer(template), reasoning, warnings.append).text(HELLO)
    assert [warning in each for each in warnings] == ([True] if warning else [])


def test_a_switch_named_thinking_is_set_too():
    template = CHAT_TEMPLATE + "{% if thinking %}<think>{% else %}</think>{% endif %}"
    assert Prompter(tiny_tokenizer(template), "high", pytest.fail).text(HELLO).endswith("<think>")


def test_a_system_prompt_that_overrules_the_switch_is_named():
    warnings = []
    template = THINKING + "{% if '/think' in messages[0].content %}!{% endif %}"
    Prompter(tiny_tokenizer(template), "off", warnings.append).text([Message("system", "/think"), *HELLO])
    assert "overrules --reasoning" in warnings[0]
