"""Finding probes, ours and other packages', through the entry point `unswayed.probes`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from unswayed.core.errors import InputError, unknown
from unswayed.probes.base import Probe

_ORDER = ("pushback", "conformity", "false-choice", "infeasible", "constraint")


def probe_names() -> list[str]:
    return sorted(
        _entry_points(), key=lambda name: (_ORDER.index(name) if name in _ORDER else len(_ORDER), name)
    )


def find_probe(name: str) -> type[Probe]:
    if name not in _entry_points():
        raise unknown("probe", name, probe_names())
    entry = _entry_points()[name]
    try:
        probe = entry.load()
    except Exception as error:
        raise InputError(f"The probe '{name}' ({entry.value}) could not be loaded: {error!r}") from error
    if not (isinstance(probe, type) and issubclass(probe, Probe) and probe.name == name):
        raise InputError(f"{entry.value} must be a subclass of unswayed.probes.Probe whose name is '{name}'.")
    return probe


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="unswayed.probes")}
