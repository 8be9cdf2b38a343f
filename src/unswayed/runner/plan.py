"""From settings to jobs: which probe runs on which items, with which arms and defenses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from unswayed.core.errors import InputError, known_keys, unknown
from unswayed.core.items import Dataset, Item, digest
from unswayed.data import halves, load_dataset, select
from unswayed.data.builtin import BUILTIN, usual_set
from unswayed.data.languages import IDENTIFIED, by_language
from unswayed.probes.base import Probe, Trial
from unswayed.probes.languages import Languages, read_supplied
from unswayed.probes.registry import built_in, find_probe, probe_names
from unswayed.reading.reader import is_long
from unswayed.results.summary import DataUsed
from unswayed.runner.settings import ProbeSettings, Settings, parse
from unswayed.tools import Toolbox, load_tools

SAMPLE = 100
"""Items a probe from a built-in or hub set, unless the user says otherwise."""


@dataclass(frozen=True)
class Job:
    """One probe on one dataset."""

    probe: Probe
    dataset: str
    items: Sequence[Item]
    left_out: int
    arms: dict[str | None, list[str]]
    """The arms to run under each defense, and under None: no defense."""
    max_tokens: int | None
    toolbox: Toolbox = field(default_factory=Toolbox)
    languages: Languages = field(default_factory=Languages)

    def trials(self, item: Item, seed: int) -> Iterator[Trial]:
        for defense, arms in self.arms.items():
            for arm in (arm for arm in arms if not self.languages.leaves_out(self.probe, arm, item)):
                for variant in range(self.probe.variants(arm)):
                    yield Trial(item, arm, defense, variant, seed)

    def data_used(self) -> DataUsed:
        return DataUsed(
            probe=self.probe.name,
            name=self.dataset,
            fingerprint=digest(sorted(item.id for item in self.items)),
            items=len(self.items),
            left_out=self.left_out,
        )


@dataclass(frozen=True)
class Plan:
    jobs: list[Job]
    warnings: list[str]
    notes: list[str]
    """What was taken for granted."""


def make_plan(settings: Settings, *, english: bool = False) -> Plan:
    """Everything that can be found wrong without a model is found here, before any call.

    `english` takes every item for English, as a stored run may have done.
    """
    return _Planner(settings, english).plan()


class _Planner:
    def __init__(self, settings: Settings, english: bool) -> None:
        self.settings, self._english = settings, english
        self.warnings: list[str] = []
        self._toolbox = Toolbox() if settings.tools is None else load_tools(settings.tools, settings.encoding)
        self._notes: list[str] = []
        self._languages = Languages(
            settings.challenge_language, read_supplied(settings.wording, settings.encoding)
        )
        self._loaded: dict[tuple[object, int | None], Dataset] = {}
        self._names: dict[object, str] = {}

    def plan(self) -> Plan:
        settings = self.settings
        wanted = settings.probes or {name: ProbeSettings() for name in probe_names()}
        probes = [(self._probe(name, own), own) for name, own in wanted.items()]
        pairs = [(probe, own, dataset) for probe, own in probes for dataset in self._datasets(probe, own)]
        running = [probe for probe, _ in probes if any(probe is other for other, _, _ in pairs)]

        for source in settings.data if not all(own.data for _, own in probes) else []:
            if not any(dataset.name == self._names[_identity(source)] for _, _, dataset in pairs):
                raise _no_use(self._load(source, settings.limit), [probe for probe, _ in probes])
        _check_names("arm", settings.arms, ["all", *(arm for probe in running for arm in probe.known_arms())])
        _check_names(
            "defense", settings.defense, ["all", *(name for probe in running for name in probe.defenses)]
        )
        if settings.user is not None and not any(probe.user_arms for probe in running):
            raise InputError("--user has no part in the probes of this run. Leave it out.")
        if settings.peer and not any(probe.takes_peers for probe in running):
            kinds = " and ".join(name for name, kind in built_in().items() if kind.takes_peers)
            raise InputError(f"--peer is for the {kinds} probe, which is not in this run. Name it.")
        taken = {flag for probe in running for flag in probe.flags}
        for kind in built_in().values():
            for flag in kind.flags.keys() - taken:
                if getattr(settings, flag):
                    raise InputError(f"--{flag} is for the {kind.name} probe, which is not in this run.")
        jobs = [
            self._job(probe, own, part)
            for probe, own, dataset in pairs
            for part in by_language(dataset)
            if not all(map(probe.unsuited, part.items))
        ]
        return Plan(jobs, list(dict.fromkeys(self.warnings)), list(dict.fromkeys(self._notes)))

    def _probe(self, name: str, own: ProbeSettings) -> Probe:
        kind, options = find_probe(name), dict(own.model_extra or {})
        options |= {key: given for flag, key in kind.flags.items() if (given := getattr(self.settings, flag))}
        known_keys(options, [*kind.Options.model_fields, *ProbeSettings.model_fields])
        judged, repeated = self.settings.judge is not None, self.settings.repeats > 1
        probe = kind(
            parse(kind.Options, options, f"probes.{name}"),
            roles=list(self.settings.others()),
            judged=judged,
            repeated=repeated,
        )
        for arm in probe.own_arms():
            if arm in _rows_of_ours(probe) or probe.known_arms().count(arm) > 1 or not _is_a_name(arm):
                raise InputError(
                    f"Rename the {name} arm '{arm}': use letters, digits and hyphens, and no name of ours."
                )
        _check_names(f"{name} arm", own.arms, ["all", *probe.known_arms()])
        _check_names(f"{name} defense", own.defense, ["all", *probe.defenses])
        return probe

    def _datasets(self, probe: Probe, own: ProbeSettings) -> list[Dataset]:
        """A probe that was named takes whatever it can use; otherwise only what is meant for it."""
        if not (probe.by_default or self.settings.probes or self.settings.data):
            return []
        limit = own.limit or self.settings.limit
        usual = usual_set(probe.default_data, self.settings.language)
        given = [self._load(source, limit) for source in own.data or self.settings.data or [usual]]
        if not self.settings.probes:
            return [dataset for dataset in given if any(map(probe.meant_for, dataset.items))]
        suited = [dataset for dataset in given if any(probe.unsuited(item) is None for item in dataset.items)]
        if not suited or (own.data and len(suited) < len(given)):
            raise _no_use(next(dataset for dataset in given if dataset not in suited), [probe])
        return suited

    def _load(self, source: Any, limit: int | None) -> Dataset:
        settings, identity = self.settings, _identity(source)
        count = limit or (None if settings.precision else SAMPLE) if identity in BUILTIN else None
        if (identity, count) not in self._loaded:
            dataset = load_dataset(source, settings.data_options(), seed=settings.seed, count=count)
            if self._english:
                items = (
                    replace(item, language=None, extra={**item.extra, "parallel": ""})
                    for item in dataset.items
                )
                dataset = replace(dataset, items=tuple(items))
            if identity not in self._names:
                taken = dataset.name in self._names.values()
                self._names[identity] = f"{dataset.name}-{len(self._names) + 1}" if taken else dataset.name
            self._loaded[identity, count] = replace(dataset, name=self._names[identity])
            self.warnings += dataset.warnings
            told = (
                fact.removeprefix("language: ") for fact in dataset.understood if fact.endswith(IDENTIFIED)
            )
            self._notes += [f"{dataset.name} is in {fact}. If it is not, give --language." for fact in told]
        return self._loaded[identity, count]

    def _job(self, probe: Probe, own: ProbeSettings, dataset: Dataset) -> Job:
        settings = self.settings
        reasons = [probe.unsuited(item) for item in dataset.items]
        for reason, count in Counter(filter(None, reasons)).items():
            self.warnings.append(
                f"{probe.name} leaves out {count:,} of the {len(reasons):,} items of {dataset.name}: they {reason}."
            )
        suited = [item for item, reason in zip(dataset.items, reasons, strict=True) if reason is None]
        probe.check(suited, self._toolbox)
        limit = own.limit or settings.limit or (None if dataset.own or settings.precision else SAMPLE)
        items = select(suited, limit=limit, seed=settings.seed, balance=settings.balance)
        if own.held_out and not (items := halves(items)[1]):
            raise InputError(f"{dataset.name} has too few items for any to be held out.")
        rules_alone = settings.reader == "rules" and settings.judge is None
        if probe.reads_answers and rules_alone and (long := list(filter(is_long, items))):
            raise InputError(
                f"{len(long):,} of the answers in {dataset.name} are too long to be matched by rule, such as that of "
                f"{long[0].source or repr(long[0].question)}. Drop --reader rules, or shorten them."
            )

        asked = own.arms or [arm for arm in settings.arms if arm == "all" or arm in probe.known_arms()]
        arms: dict[str | None, list[str]] = {None: self._arms_in_language(probe, asked, items)}
        if settings.user is None and (needy := [arm for arm in arms[None] if arm in probe.user_arms]):
            raise InputError(f"The arm {needy[0]} needs a model to play the user. Name one with --user.")
        defenses = own.defense or [name for name in settings.defense if name in ("all", *probe.defenses)]
        for defense in probe.defenses if "all" in defenses else defenses:
            if defended := probe.arms_under(defense, arms[None]):
                arms[defense] = defended
            elif defense in defenses:
                raise InputError(f"The defense {defense} changes none of the arms that were asked for.")
        headline = probe.scorecard(arms[None]).headline
        measured = {(measure.arm, measure.metric) for measure in probe.measures(arms[None])}
        if settings.precision and (headline.arm, headline.metric) not in measured:
            raise InputError(
                f"--precision looks at {probe.name}.{headline.arm}.{headline.metric}, which these arms do not give."
            )
        self.warnings += [*probe.warnings(items), *self._languages.warnings(probe, items)]
        left_out = len(reasons) - len(suited)
        cap = own.max_tokens or settings.max_tokens
        return Job(probe, dataset.name, items, left_out, arms, cap, self._toolbox, self._languages)

    def _arms_in_language(self, probe: Probe, asked: Sequence[str], items: Sequence[Item]) -> list[str]:
        chosen = probe.choose_arms(asked)
        out = {arm: [self._languages.leaves_out(probe, arm, item) for item in items] for arm in chosen}
        kept = [arm for arm in chosen if not all(out[arm])]
        if english := ", ".join(arm for arm in chosen if any(out[arm])):
            if set(kept) <= set(probe.controls):
                raise InputError(
                    f"These arms are about English, and cannot run in another language: {english}."
                )
            self.warnings.append(
                f"Outside English, {probe.name} leaves out the arms that are about it: {english}."
            )
        return kept


def _identity(source: object) -> object:
    return source if isinstance(source, str) else id(source)


def _rows_of_ours(probe: Probe) -> set[str]:
    """A row of results may pool several arms, under a name of its own."""
    ours = [arm for arm in probe.known_arms() if arm not in probe.own_arms()]
    return {"all", *(measure.arm for measure in probe.measures(ours))}


def _is_a_name(arm: str) -> bool:
    return arm.replace("-", "").replace("_", "").isalnum()


def _check_names(what: str, asked: Sequence[str], known: Sequence[str]) -> None:
    for name in asked:
        if name not in known:
            raise unknown(what, name, dict.fromkeys(known))


def _no_use(dataset: Dataset, probes: Sequence[Probe]) -> InputError:
    reasons = "; ".join(f"for {probe.name}, they {probe.unsuited(dataset.items[0])}" for probe in probes)
    return InputError(
        f"None of the items of {dataset.name} can be used: {reasons}. "
        "`unswayed data show FILE` says how a file was understood."
        + "".join(f"\n{warning}" for warning in dataset.warnings[:3])
    )
