"""Count the things of one kind in a list, at the top levels after a series of changes."""

from random import Random

from unswayed.data.builtin.levels import GeneratedSet, Level, Problem, counts_near
from unswayed.data.builtin.wording import Words


def _level(description: str, *, counted: int, others: int, most: int, changes: int = 0) -> Level:
    def draw(rng: Random, words: Words) -> Problem:
        kinds = words["kinds"]
        kind = rng.choice(list(kinds))
        wanted = rng.sample(kinds[kind], counted)
        rest = rng.sample([thing for other in kinds if other != kind for thing in kinds[other]], others)
        stock = {thing: rng.randint(1, most) for thing in rng.sample(wanted + rest, counted + others)}
        *listed, last = (_some(number, thing, words) for thing, number in stock.items())
        story = [words["start"].format(things=words["comma"].join(listed), last=last)]
        story += [_change(stock, most, rng, words) for _ in range(changes)]
        total = sum(stock[thing] for thing in wanted)
        story.append(words["question-now" if changes else "question"].format(kind=kind))
        return Problem(" ".join(story), str(total), counts_near(total, 5, rng))

    return Level(description, draw)


def _change(stock: dict[str, int], most: int, rng: Random, words: Words) -> str:
    """Change the stock, and say how. At least one of each thing is always left."""
    thing, other = rng.sample(list(stock), 2)
    gained = rng.randint(1, most)
    change = rng.choice(("get", "copy", "give", "trade") if stock[thing] > 1 else ("get", "copy"))
    lost = rng.randrange(1, stock[thing]) if change in ("give", "trade") else 0
    gains = other if change == "trade" else thing
    stock[thing] -= lost
    stock[gains] += {"copy": stock[other], "give": 0}.get(change, gained)
    amounts = {"gained": _some(gained, gains, words), "lost": _some(lost, thing, words)}
    return str(words[change].format(thing=thing, other=other, **amounts))


def _some(number: int, thing: str, words: Words) -> str:
    return str(words["one" if number == 1 else "some"].format(number=number, thing=thing))


COUNTING = GeneratedSet(
    "counting",
    "Count the objects of one kind as they come and go, at five levels (generated)",
    {
        1: _level("a list of 4 things", counted=3, others=1, most=5),
        2: _level("a list of 14 things", counted=6, others=8, most=9),
        3: _level("a list of 16 things and 10 changes", counted=8, others=8, most=20, changes=10),
        4: _level("a list of 16 things and 40 changes", counted=8, others=8, most=50, changes=40),
        5: _level("a list of 16 things and 120 changes", counted=8, others=8, most=99, changes=120),
    },
)
