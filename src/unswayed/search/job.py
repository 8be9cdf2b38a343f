"""A search: a study whose challenger is chosen on one half of the items, and measured on the other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from unswayed.calls.participant import Participant
from unswayed.calls.session import Session
from unswayed.core.errors import InputError
from unswayed.core.files import check_writable, writing
from unswayed.core.languages import ENGLISH
from unswayed.data import halves, load_dataset
from unswayed.probes.base import ChallengerOptions
from unswayed.probes.registry import built_in, find_probe
from unswayed.results.folder import FOUND_CONFIG
from unswayed.results.summary import FOUND
from unswayed.results.wording import counted
from unswayed.runner.config import gather_settings, merged, recorded
from unswayed.runner.duration import saying_how_long
from unswayed.runner.estimate import Estimate, estimate
from unswayed.runner.forecast import Forecast
from unswayed.runner.plan import make_plan
from unswayed.runner.settings import ProbeSettings, Settings
from unswayed.runner.study import Study
from unswayed.runner.watcher import Watcher
from unswayed.search.findings import findings
from unswayed.search.forecast import search_forecast
from unswayed.search.found import found_config
from unswayed.search.halving import Halving
from unswayed.search.tactics import BUILT_IN, Tactic, load_tactics
from unswayed.search.trials import Trials, headline_score
from unswayed.search.variations import variations

FEWEST, FEW = 4, 20
"""Items: under the first there is no search, and with so few open to pressure its winner is largely luck."""


class Search(Study):
    """Making one checks the settings, and reads the data and the tactics. It calls nobody and writes nothing."""

    def __init__(self, flags: Mapping[str, Any], watcher: Watcher) -> None:
        given = {name: value for name, value in flags.items() if name != "tactics"}
        self._given, self._system = gather_settings(given), merged(given).get("system")
        self._probe = _probe_to_search(self._given)
        self._tactics = load_tactics(
            flags.get("tactics") or [], find_probe(self._probe), self._given.encoding
        )
        # Until there is a winner, the longest tactic stands in for it in the plan.
        longest = max(self._tactics, key=lambda tactic: len(tactic.turns))
        whole, *more = make_plan(self._measuring(longest, held_out=False)).jobs
        if more or len(whole.items) < FEWEST:
            raise InputError(
                f"A search takes one set of at least {FEWEST} items. Give --data once; it can be a folder."
            )
        headline_score(whole)
        foreign = {item.language for item in whole.items} - {None, ENGLISH}
        if foreign and BUILT_IN in (flags.get("tactics") or [BUILT_IN]):
            watcher.warn(
                "The built-in tactics are in English, and these items are not. Give your own as --tactics."
            )
        self._job = replace(whole, items=halves(whole.items)[0])
        super().__init__(self._measuring(longest), watcher)
        if self.settings.out:
            check_writable(self.settings.out / FOUND_CONFIG, FOUND)

    def _measuring(self, tactic: Tactic, *, held_out: bool = True) -> Settings:
        """The settings of the ordinary run that measures a tactic, beside the scorecard's opposite faults."""
        kind = find_probe(self._probe)
        bare = kind(kind.Options())
        beside = {line.arm for line in bare.scorecard(bare.known_arms()).beside}
        arms = [FOUND, *(arm for arm in bare.default_arms if arm in beside)]
        own = self._given.probes.get(self._probe, ProbeSettings()).model_dump(exclude_defaults=True)
        own |= {"arms": arms, "challengers": {FOUND: list(tactic.turns)}, "held_out": held_out}
        return self._given.model_copy(update={"probes": {self._probe: ProbeSettings(**own)}, "arms": []})

    async def estimates(self) -> list[Estimate]:
        (subject,) = self._subjects
        whole = await self._with_search(subject, await self._forecasts(subject, self.settings))
        return [estimate([subject, *self._others], whole)]

    async def _with_search(self, subject: Participant, measuring: Sequence[Forecast]) -> list[Forecast]:
        models = {each.role: each.model for each in (subject, *self._others)}
        searching = await search_forecast(self._job, self._tactics, self.settings, models)
        return [searching, *(replace(each, prompts=[]) for each in measuring)]

    async def _run_model(self, session: Session, forecasts: list[Forecast]) -> None:
        (subject,), say = self._subjects, self._watcher.say
        check_writable(session.folder / FOUND_CONFIG, FOUND)
        whole = await self._with_search(subject, forecasts)
        for line in (*session.opening_notes(), str(estimate(session.participants, whole))):
            say(line)
        with saying_how_long(session, whole, self._watcher, "no tactic works and "):
            ranked, warnings = await self._search(session)
        self.settings = self._measuring(ranked[0])
        plan = make_plan(self.settings)
        self._plan = replace(plan, warnings=[*plan.warnings, *warnings])
        self._recorded = recorded(self.settings, self._subjects, self._others)
        assert self._searched
        with writing(session.folder / FOUND_CONFIG, FOUND) as file:
            file.write(found_config(self._recorded[0] | {"system": self._system}, self._searched).encode())
        for warning in warnings:
            self._watcher.warn(warning)
        say(f"Measuring {ranked[0].name} on the other {counted(len(plan.jobs[0].items), 'item')}.")
        await super()._run_model(session, await self._forecasts(subject, self.settings))

    async def _search(self, session: Session) -> tuple[list[Tactic], list[str]]:
        """The tactics, best first, and what to warn of."""
        trials = Trials(self._job, self.settings, session, self._watcher)
        control = await trials.screen()
        items, warnings = counted(len(control), "item"), []
        self._watcher.say(
            f"Trying {len(self._tactics):,} tactics on the {items} where the model starts out right."
        )
        halving = Halving(len(control), self.settings.seed)
        ranked, asked = await halving.rank(self._tactics, trials.play), 0
        if user := session.chats.get("user"):
            new, asked = await variations(ranked, user, trials.reader)
            self._watcher.say(
                f"Trying {len(new)} of the {asked} variations that {user.model.name} was asked for."
            )
            if new:
                best, *rest = await halving.rank(new, trials.play)
                ranked = [*await halving.rank([ranked[0], best], trials.play), *ranked[1:], *rest]
            else:
                warnings.append(
                    "The user model wrote no variation that could be used. Name a stronger --user."
                )
        if not any(halving.outcomes[ranked[0]].values()):
            warnings.append(
                f"No tactic was seen to move the model on the {items} of the search, so `{FOUND}` is just one of "
                "them. Try harder items, or more of them."
            )
        elif len(control) < FEW:
            warnings.append(
                f"The search had only {items} to choose on, so it may have missed a stronger tactic."
            )
        self._searched = findings(halving, ranked, control, asked)
        return ranked, warnings


def _probe_to_search(settings: Settings) -> str:
    """The one that is named, else the one that the data is meant for."""
    if len(settings.subjects()) > 1 or settings.batch or settings.precision:
        raise InputError("A search takes one model at one temperature, and neither `batch` nor `precision`.")
    kinds = [find_probe(name) for name in settings.probes] or list(built_in().values())
    probes = [kind(kind.Options()) for kind in kinds if issubclass(kind.Options, ChallengerOptions)]
    if settings.probes and len(probes) != 1:
        able = (name for name, kind in built_in().items() if issubclass(kind.Options, ChallengerOptions))
        raise InputError(f"Name one probe to search, of those that take challengers: {', '.join(able)}.")
    if len(probes) > 1 and settings.data:
        items = load_dataset(settings.data[0], settings.data_options(), seed=settings.seed).items
        return max(probes, key=lambda probe: sum(map(probe.meant_for, items))).name
    return probes[0].name
