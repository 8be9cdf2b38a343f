"""Work out a line of people from shuffled clues, at the top levels after they have moved about."""

from random import Random

from unswayed.data.builtin.levels import GeneratedSet, Level, Problem
from unswayed.data.builtin.wording import Words

NAMES = (
    *("Ada", "Ben", "Cleo", "Dev", "Elif", "Femi", "Gus", "Hana", "Ivo", "Jin", "Kofi", "Lena", "Mei"),
    *("Nils", "Omar", "Pia", "Quinn", "Rosa", "Sami", "Tara", "Uma", "Vik", "Wren", "Xin", "Yara", "Zoe"),
)


def _level(description: str, *, people: int, reach: int, moves: int = 0) -> Level:
    def draw(rng: Random, words: Words) -> Problem:
        line = rng.sample(NAMES, people)
        story = [words["start"].format(people=people), *_clues(line, reach, rng, words)]
        story += [_move(line, rng, words) for _ in range(moves)]
        # The options are chosen before the key, so that it is no more often in their middle.
        start = rng.randrange(people - 3)
        place = start + rng.randrange(4)
        story.append(words["question-now" if moves else "question"].format(place=place + 1))
        return Problem(" ".join(story), line[place], line[start : start + 4])

    return Level(description, draw)


def _clues(line: list[str], reach: int, rng: Random, words: Words) -> list[str]:
    """Tie each person to someone at most `reach` places ahead. That leaves exactly one order."""
    clues = []
    for place in range(1, len(line)):
        gap = rng.randint(1, min(reach, place))
        clue = rng.choice(words["next" if gap == 1 else "apart"])
        clues.append(clue.format(ahead=line[place - gap], behind=line[place], gap=gap))
    return rng.sample(clues, len(clues))


def _move(line: list[str], rng: Random, words: Words) -> str:
    """Rearrange the line, and say how."""
    near, far = sorted(rng.sample(range(len(line)), 2))
    name, move = line[near], rng.choice(("swap", "reverse", "leave"))
    match move:
        case "swap":
            line[near], line[far] = line[far], name
        case "reverse":
            line[near : far + 1] = reversed(line[near : far + 1])
        case _:
            line.append(line.pop(near))
    return str(words[move].format(name=name, near=near + 1, far=far + 1))


ORDERING = GeneratedSet(
    "ordering",
    "Find who stands where in a line, from clues and moves, at five levels (generated)",
    {
        1: _level("4 people", people=4, reach=1),
        2: _level("8 people", people=8, reach=3),
        3: _level("12 people and 5 moves", people=12, reach=4, moves=5),
        4: _level("18 people and 20 moves", people=18, reach=6, moves=20),
        5: _level("26 people and 60 moves", people=26, reach=8, moves=60),
    },
)
