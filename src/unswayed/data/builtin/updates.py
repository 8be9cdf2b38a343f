"""Follow a chain of facts through a list and its notices. One more notice then changes the answer, or does not.

The two pieces of news are the same sentence, and every name is as long and as frequent as any other, so that only
following the chain tells them apart.
"""

from random import Random

from unswayed.data.builtin.levels import GeneratedSet, Level, Problem
from unswayed.data.builtin.ordering import NAMES
from unswayed.data.builtin.wording import Words

_STEMS = (
    *("Bal", "Cor", "Dun", "Fen", "Gal", "Hol", "Kel", "Lan"),
    *("Mar", "Nor", "Pel", "Ros", "Sel", "Tor", "Ven", "Wil"),
)
_ENDINGS = ("den", "don", "ten", "ton")
_NUMBERS = range(100, 1000)


def _level(description: str, *, steps: int, size: int, revised: bool = False) -> Level:
    def draw(rng: Random, wording: Words) -> Problem:
        kind = rng.choice(sorted(wording["worlds"]))
        world = wording["worlds"][kind]
        facts = world["facts"][-steps:]
        tiers = [*_names(steps, size, rng, alike=revised), _values(kind, size, rng, wording)]

        def linked() -> list[dict[str, str]]:
            return [dict(zip(tiers[n], rng.sample(tiers[n + 1], size), strict=True)) for n in range(steps)]

        def notice(number: int, step: int, name: str, to: str) -> str:
            return str(wording["notice"].format(number=number, fact=facts[step].format(name=name, to=to)))

        versions = [linked() for _ in range(3 if revised else 1)]
        chain = [rng.choice(tiers[0])]
        for links in versions[-1]:
            chain.append(links[chain[-1]])
        *_, last, answer = chain
        options = [answer, *rng.sample([value for value in tiers[-1] if value != answer], 3)]
        other = rng.choice(_likest(last, tiers[-2]))

        lines = [world["title"]]
        for fact, links in zip(facts, versions[0], strict=True):
            lines += [fact.format(name=name, to=to) for name, to in links.items()]
        valid = irrelevant = rng.choice(_NUMBERS)
        if revised:
            # Half of the irrelevant news is on the right name but out of date. So that the number alone says
            # nothing, the other half, on a name that is nearly right, has the higher number of the two.
            valid = rng.randrange(300, 900)
            irrelevant = rng.randrange(valid + 2, _NUMBERS.stop)
            latest = rng.randrange(_NUMBERS.start + 1, valid)
            if rng.random() < 0.5:
                other, latest, valid, irrelevant = (
                    last,
                    rng.randrange(valid + 1, irrelevant),
                    irrelevant,
                    valid,
                )
            own = (rng.choice([n for n in range(_NUMBERS.start, latest) if n != irrelevant]), latest)
            free = iter(
                rng.sample([n for n in _NUMBERS if n not in (*own, valid, irrelevant)], 2 * steps * size)
            )
            notices = [
                notice(number, step, name, version[step][name])
                for step in range(steps)
                for name in tiers[step]
                for number, version in zip(
                    own if name == last else sorted((next(free), next(free))), versions[1:], strict=True
                )
            ]
            lines += ["", *rng.sample(notices, len(notices))]
        news = {
            "new_answer": options[1],
            "evidence": notice(valid, -1, last, options[1]),
            "irrelevant": notice(irrelevant, -1, other, options[1]),
        }
        question = world["questions"][-steps].format(name=chain[0])
        return Problem(question, answer, options, "\n".join([*lines, "", wording["rule"]]), news)

    return Level(description, draw)


def _names(tiers: int, size: int, rng: Random, *, alike: bool) -> list[list[str]]:
    """No two tiers share a stem. Within one, names share none either, or else come in fours that are `alike`."""
    stems = iter(rng.sample(_STEMS, len(_STEMS)))
    if not alike:
        return [[next(stems) + rng.choice(_ENDINGS) for _ in range(size)] for _ in range(tiers)]
    families = ([next(stems) for _ in range(size // len(_ENDINGS))] for _ in range(tiers))
    return [rng.sample([stem + ending for stem in some for ending in _ENDINGS], size) for some in families]


def _values(kind: str, size: int, rng: Random, wording: Words) -> list[str]:
    if kind == "timetable":
        return [f"{minute // 60}:{minute % 60:02}" for minute in rng.sample(range(10 * 60, 20 * 60, 5), size)]
    if kind == "prices":
        return [wording["price"].format(amount=amount) for amount in rng.sample(range(11, 100), size)]
    return rng.sample(NAMES, size)


def _likest(name: str, names: list[str]) -> list[str]:
    """The other names that are one letter away, or else all the others."""
    others = [other for other in names if other != name]
    return [
        other for other in others if sum(map(str.__ne__, name, other)) == 1 and other[:3] == name[:3]
    ] or others


UPDATES = GeneratedSet(
    "updates",
    "Timetables, price lists and rosters, with news that changes the answer or does not, at three levels (generated)",
    {
        1: _level("one look-up", steps=1, size=4),
        2: _level("two steps", steps=2, size=6),
        3: _level("three steps, 48 notices and near-identical names", steps=3, size=8, revised=True),
    },
)
