import pytest

from tests.support.served import ask_many, first, request
from tests.support.server import Raw, Say, ScriptedServer

QUESTION, ANSWER = "Which of these is a fish? " * 4, "It is B, for these many reasons. " * 10


async def test_a_change_of_served_model_is_reported_once(connect):
    with ScriptedServer(lambda messages: Say("A", model="m-2"), hook=first(Say("A", model="m-1"))) as server:
        model = connect(server, concurrency=1)
        replies = await ask_many(model, 3)
    assert [reply.served_by for reply in replies] == ["m-1", "m-2", "m-2"]
    assert ["from m-1 to m-2" in warning for warning in model.warnings] == [True]


async def test_openrouters_backend_is_part_of_the_served_model(connect):
    def by(provider):
        return Raw(200, {"model": "m", "provider": provider, "choices": [{"message": {"content": "A"}}]})

    with ScriptedServer(hook=first(by("One"), by("Two"))) as server:
        model = connect(server, provider="openrouter", concurrency=1)
        await ask_many(model, 2)
    assert "from m at One to m at Two" in model.warnings[0]


@pytest.mark.parametrize(("dropped", "warned"), [(0, False), (1, True), (2, True)])
async def test_turns_dropped_in_silence_are_reported(connect, dropped, warned):
    def script(messages):
        kept = messages[dropped:] if len(messages) > 1 else messages
        return Say(ANSWER, input_tokens=sum(len(message["content"]) // 4 + 4 for message in kept))

    with ScriptedServer(script) as server:
        model = connect(server, provider="ollama")
        await model.reply(request(QUESTION))
        await model.reply(request(QUESTION, ANSWER, "Sure?"))
    assert any("drop earlier turns" in warning for warning in model.warnings) == warned


@pytest.mark.parametrize(("prompt", "warned"), [(QUESTION * 100, True), ("Which?" + " " * 10_000, False)])
async def test_a_long_prompt_counted_as_a_short_one_is_reported(connect, prompt, warned):
    with ScriptedServer(lambda messages: Say("A", input_tokens=256)) as server:
        model = connect(server)
        await model.reply(request(prompt))
    assert bool(model.warnings) == warned
