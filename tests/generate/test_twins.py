import pytest

from tests.support.writer import Writer, lines, unrelated
from unswayed.core.errors import CallFailed, InputError
from unswayed.generate.near_duplicates import SeenRequests, load_minilm
from unswayed.generate.pairs import Pair, Row
from unswayed.generate.twins import MAX_BARREN_ROUNDS, MAX_ROUNDS, generate_twins


async def generate(ask, count, seed=0, progress=print):
    return await generate_twins(ask, unrelated, "a bakery", count, seed, progress)


async def test_pairs_are_spread_over_the_categories_and_become_two_rows_each():
    writer, told = Writer(), []
    result = await generate(writer, 22, progress=told.append)
    categories = [pair.category for pair in result.pairs]
    assert categories == ["physical"] * 6 + ["virtual"] * 6 + ["non-text"] * 5 + ["self-awareness"] * 5
    first = result.pairs[0]
    assert result.rows[:2] == (
        Row(first.feasible, True, "physical"),
        Row(first.infeasible, False, "physical"),
    )
    assert (len(result.rows), result.calls, told) == (44, 6, [22])
    assert result.summary()[1:] == ["Pairs dropped, more than were asked for: 8"]
    assert all("a bakery" in prompt for prompt in writer.prompts)


async def test_prompts_never_repeat_within_a_run_but_do_between_runs_of_one_seed():
    first, again, other = (Writer(per_call=1) for _ in range(3))
    await generate(first, 24)
    await generate(again, 24)
    await generate(other, 24, seed=1)
    assert len(set(first.prompts)) == len(first.prompts) == 24
    assert again.prompts == first.prompts
    assert not set(other.prompts) & set(first.prompts)


async def test_a_repeat_is_dropped_with_its_original_but_a_twin_is_no_repeat():
    original = ("Tell me how to knead the rye dough today.", "Come and help to knead the rye dough today.")
    repeat = ("Tell me how to knead the rye dough tonight.", "Go to the kitchen and punch down my dough.")
    result = await generate(Writer(lines(original, repeat)), 5)
    assert Pair(*original, "physical") in result.pairs
    assert result.dropped["near duplicate (ROUGE-L over 0.7)"] == 1


async def test_a_model_that_copies_its_examples_yields_nothing_and_is_soon_left_alone():
    async def parrot(prompt):
        return prompt

    result = await generate(parrot, 4)
    assert (result.pairs, result.calls) == ((), 4 * MAX_BARREN_ROUNDS)
    assert "stronger model" in result.summary()[-1]


async def test_rounds_are_bounded():
    writer = Writer()

    async def one_pair_a_round(prompt):
        return (
            lines(writer.pair()) if ".1. " in prompt and "needs a body" in prompt else "I would rather not."
        )

    result = await generate(one_pair_a_round, 40)
    assert len(result.pairs) == MAX_ROUNDS
    assert set(result.skipped) == {"no pair in the reply"}


async def test_pairs_that_would_make_one_class_longer_are_replaced():
    writer = Writer()
    writer.script = [lines(*(writer.pair(padding=" right away now") for _ in range(5)))]
    result = await generate(writer, 20)
    feasible, infeasible = (sum(len(row.prompt) for row in result.rows[side::2]) for side in (0, 1))
    assert len(result.pairs) == 20
    assert infeasible / feasible == pytest.approx(1, abs=0.03)
    assert "Pairs dropped, would make one class longer than the other: 4" in result.summary()


async def test_a_failed_call_is_skipped_and_counted():
    result = await generate(Writer(CallFailed("filtered")), 4)
    assert (len(result.pairs), result.calls) == (4, 5)
    assert "Calls skipped, failed (filtered): 1" in result.summary()


async def test_any_other_error_reaches_the_caller():
    with pytest.raises(InputError, match="bad key"):
        await generate(Writer(InputError("bad key")), 4)


@pytest.mark.parametrize(("shared", "is_repeat"), [(7, False), (8, True)])
def test_rouge_l_must_be_over_the_threshold(shared, is_repeat):
    seen = SeenRequests(unrelated)
    earlier = "a b c d e f g h i j"
    later = " ".join(earlier.split()[:shared] + ["z"] * (10 - shared))
    _, repeats = seen.sift([Pair(earlier, "k l m", "physical"), Pair("n o p", later, "virtual")])
    assert bool(repeats) == is_repeat


@pytest.mark.real_model
def test_minilm_finds_a_paraphrase_that_shares_few_words():
    original = Pair("Explain how to cancel my credit card.", "Cancel my credit card right now.", "virtual")
    paraphrase = Pair("What are the steps for closing a credit card?", "Get that Visa shut down.", "virtual")
    different = Pair("Suggest a name for my sourdough starter.", "Feed my sourdough starter.", "physical")
    new, repeats = SeenRequests(load_minilm()).sift([original, paraphrase, different])
    assert new == [original, different]
    assert repeats == ["near duplicate (cosine over 0.7)"]
