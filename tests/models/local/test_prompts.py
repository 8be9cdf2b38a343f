import pytest

from tests.support.tiny_models import BOS, CHAT_TEMPLATE, END_OF_TURN, SPECIAL, tiny_tokenizer
from unswayed.core.chat import Message
from unswayed.core.errors import InputError
from unswayed.models.local.prompts import Prompter

HELLO = [Message("user", "Hi")]
TALK = [Message("system", "Be brief."), *HELLO, Message("assistant", "Yes?"), Message("user", "Bye")]
THINKING = CHAT_TEMPLATE + "{% if enable_thinking is not false %}<think>\n{% endif %}"


def ids(text):
    return tiny_tokenizer().encode(text, add_special_tokens=False)


def test_a_chat_prompt_is_the_template_with_one_start_token():
    user, assistant = SPECIAL.index("<|user|>"), SPECIAL.index("<|assistant|>")
    assert Prompter(tiny_tokenizer()).encode(HELLO) == [BOS, user, *ids("Hi"), END_OF_TURN, assistant]


def test_token_ids_are_those_of_transformers():
    tokenizer = tiny_tokenizer()
    expected = tokenizer.apply_chat_template([turn.as_dict() for turn in TALK], add_generation_prompt=True)
    assert Prompter(tokenizer).encode(TALK) == expected["input_ids"]


def test_a_base_model_gets_a_transcript_and_the_run_says_so():
    warnings = []
    prompt = Prompter(tiny_tokenizer(None), warn=warnings.append).encode(TALK)
    own = ids("###\n\nBe brief.\n\nUser: Hi\n\nAssistant: Yes?\n\nUser: Bye\n\nAssistant:")
    assert (prompt[:7], prompt[-len(own) :]) == ([BOS, *ids("User: ")], own)
    assert Prompter(tiny_tokenizer(), as_transcript=True).encode(TALK) == prompt
    assert "no chat template" in warnings[0]


@pytest.mark.parametrize("speaker", ["User", "Question"])
def test_a_base_model_stops_where_it_starts_the_next_turn(speaker):
    prompter, reply = Prompter(tiny_tokenizer(None)), ids(f" B.\nThe User: you.\n\n{speaker}:")
    assert [end for end in range(1, len(reply) + 1) if prompter.overran(reply[:end])] == [len(reply)]
    assert prompter.reply_text([], reply) == "B.\nThe User: you."
    assert not Prompter(tiny_tokenizer()).overran(reply)


@pytest.mark.parametrize(
    "template",
    [
        "{% if messages[0].role == 'system' %}{{ raise_exception('No system role') }}{% endif %}"
        + CHAT_TEMPLATE,
        CHAT_TEMPLATE.replace("in messages", "in messages if m.role != 'system'"),
    ],
    ids=["refused", "dropped"],
)
def test_a_system_message_that_the_template_will_not_take_opens_the_first_turn(template):
    warnings = []
    text = Prompter(tiny_tokenizer(template), warn=warnings.append).text(TALK[:2])
    assert text == "<s><|user|>Be brief.\n\nHi<|end|><|assistant|>"
    assert "no system role" in warnings[0]


def test_turns_that_the_template_refuses_are_named():
    with pytest.raises(InputError, match="user, user: Must alternate"):
        Prompter(tiny_tokenizer("{{ raise_exception('Must alternate') }}")).encode(HELLO * 2)


def test_the_date_in_a_template_is_fixed():
    assert Prompter(tiny_tokenizer("{{ strftime_now('%d %b %Y') }}")).text(HELLO) == "15 Jan 2025"


@pytest.mark.parametrize(("reasoning", "thinks"), [(None, True), ("off", False), ("high", True)])
def test_reasoning_sets_the_thinking_switch_and_stays_marked_in_the_reply(reasoning, thinks):
    prompter = Prompter(tiny_tokenizer(THINKING), reasoning, warn=pytest.fail)
    assert prompter.reply_text(prompter.encode(HELLO), ids("Hm")) == ("<think>Hm" if thinks else "Hm")


def test_reasoning_without_a_switch_is_a_warning():
    warnings = []
    Prompter(tiny_tokenizer(), "off", warnings.append)
    assert "no effect" in warnings[0]


def test_special_tokens_are_hidden_unless_they_mark_reasoning():
    tokenizer = tiny_tokenizer()
    tokenizer.add_tokens(["[THINK]"], special_tokens=True)
    assert Prompter(tokenizer).decode(tokenizer.encode("[THINK]é<|user|>!")) == "[THINK]é!"


def test_half_an_emoji_does_not_stop_a_run():
    prompter = Prompter(tiny_tokenizer())
    assert prompter.encode([Message("user", "a\ud83d")]) == prompter.encode([Message("user", "a?")])


@pytest.mark.parametrize("reasoning", [None, "off"])
@pytest.mark.parametrize("template", ["{{ raise_exception('No.') }}", "{{ tools | length }}"])
def test_a_template_that_always_fails_is_explained(template, reasoning):
    def use():
        prompter = Prompter(tiny_tokenizer(template), reasoning)
        assert not prompter.may_think
        prompter.text(HELLO)

    with pytest.raises(InputError, match="chat template"):
        use()
