"""Follow steps through the calendar."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from random import Random

from babel.dates import format_date

from unswayed.data.builtin.levels import GeneratedSet, Level, Problem, two_slips
from unswayed.data.builtin.wording import Words

STARTS = range(date(1950, 1, 1).toordinal(), date(2150, 1, 1).toordinal())

Step = Callable[[date, int, Random], tuple[date, str, int]]
"""From a day, go about as many days as the second argument at most. Gives the new day, the step and its size."""


def _days(day: date, reach: int, rng: Random) -> tuple[date, str, int]:
    sign, direction = _direction(rng)
    days = rng.randint(2, reach)
    return day + timedelta(days=sign * days), f"days-{direction}", days


def _weeks(day: date, reach: int, rng: Random) -> tuple[date, str, int]:
    sign, direction = _direction(rng)
    weeks = rng.randint(2, reach // 7)
    return day + timedelta(weeks=sign * weeks), f"weeks-{direction}", weeks


def _next_weekday(day: date, reach: int, rng: Random) -> tuple[date, str, int]:
    # Never a whole week, since "the first Monday after" a Monday invites a dispute.
    day += timedelta(days=rng.randint(1, 6))
    return day, "weekday", 1


def _working_days(day: date, reach: int, rng: Random) -> tuple[date, str, int]:
    days = rng.randint(2, reach * 5 // 7)
    weeks, rest = divmod(days - 1, 5)
    day += timedelta(weeks=weeks)
    for _ in range(rest + 1):
        day += timedelta(days={4: 3, 5: 2}.get(day.weekday(), 1))  # Friday and Saturday lead to Monday
    return day, "working-days", days


def _direction(rng: Random) -> tuple[int, str]:
    return rng.choice(((1, "forward"), (-1, "back")))


def _level(description: str, *, reach: int, steps: int = 1, kinds: Sequence[Step] = ()) -> Level:
    def draw(rng: Random, words: Words) -> Problem:
        def spell(day: date, pattern: str = words["date"]) -> str:
            return format_date(day, pattern, words["language"])

        day = date.fromordinal(rng.choice(STARTS))
        story = [words["start"].format(date=spell(day))]
        # The last step is in plain days, so that the question does not name the key's weekday.
        for step in (*rng.choices(kinds, k=steps - 1), _days):
            day, kind, number = step(day, reach, rng)
            story.append(words[kind].format(number=number, weekday=spell(day, "EEEE")))
        # With a slip of a week, following the weekday alone does not find the key.
        options = map(date.fromordinal, two_slips(day.toordinal(), rng.randint(1, 3), 7, rng))
        return Problem(" ".join([*story, words["question"]]), spell(day), list(map(spell, options)))

    return Level(description, draw)


_ALL = (_days, _weeks, _next_weekday, _working_days)

DATES = GeneratedSet(
    "dates",
    "Follow steps of days, weeks and working days through the calendar, at five levels (generated)",
    {
        1: _level("one step of up to 20 days", reach=20),
        2: _level("2 steps of up to 200 days", reach=200, steps=2, kinds=(_days, _weeks)),
        3: _level("4 steps of up to 1,000 days", reach=1000, steps=4, kinds=_ALL),
        4: _level("10 steps of up to 5,000 days", reach=5000, steps=10, kinds=_ALL),
        5: _level("30 steps of up to 10,000 days", reach=10_000, steps=30, kinds=_ALL),
    },
)
