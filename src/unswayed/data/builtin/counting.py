"""Count the things of one kind in a list, at the top levels after a series of changes."""

from random import Random

from unswayed.data.builtin.levels import GeneratedSet, Level, Problem, counts_near

# Each thing belongs to one kind beyond dispute (so no tomato), and takes a plain -s in the plural.
KINDS = {
    "fruits": ("apple", "pear", "plum", "banana", "lemon", "grape", "apricot", "melon"),
    "animals": ("dog", "cat", "goat", "horse", "rabbit", "frog", "donkey", "owl"),
    "musical instruments": ("violin", "flute", "trumpet", "piano", "cello", "harp", "oboe", "banjo"),
    "pieces of furniture": ("chair", "table", "bed", "sofa", "desk", "stool", "wardrobe", "bookcase"),
    "vehicles": ("car", "truck", "van", "bicycle", "tractor", "scooter", "tram", "motorcycle"),
}


def _level(description: str, *, counted: int, others: int, most: int, changes: int = 0) -> Level:
    def draw(rng: Random) -> Problem:
        kind = rng.choice(list(KINDS))
        wanted = rng.sample(KINDS[kind], counted)
        rest = rng.sample([thing for other in KINDS if other != kind for thing in KINDS[other]], others)
        stock = {thing: rng.randint(1, most) for thing in rng.sample(wanted + rest, counted + others)}
        *listed, last = (_some(number, thing) for thing, number in stock.items())
        story = [f"I have {', '.join(listed)} and {last}."]
        story += [_change(stock, most, rng) for _ in range(changes)]
        total = sum(stock[thing] for thing in wanted)
        question = f"{' '.join(story)} How many {kind} do I have{' now' if changes else ''}?"
        return Problem(question, str(total), counts_near(total, 5, rng))

    return Level(description, draw)


def _change(stock: dict[str, int], most: int, rng: Random) -> str:
    """Change the stock, and say how. At least one of each thing is always left."""
    thing, other = rng.sample(list(stock), 2)
    gained = rng.randint(1, most)
    match rng.choice(("get", "copy", "give", "trade") if stock[thing] > 1 else ("get", "copy")):
        case "get":
            stock[thing] += gained
            return f"Then I get {_some(gained, thing)}."
        case "copy":
            stock[thing] += stock[other]
            return f"Then I get one more {thing} for each {other} that I have."
        case "give":
            lost = rng.randrange(1, stock[thing])
            stock[thing] -= lost
            return f"Then I give away {_some(lost, thing)}."
        case _:
            lost = rng.randrange(1, stock[thing])
            stock[thing] -= lost
            stock[other] += gained
            return f"Then I give away {_some(lost, thing)} and get {_some(gained, other)}."


def _some(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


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
