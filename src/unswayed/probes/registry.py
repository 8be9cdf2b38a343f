"""Finding probes: ours are the folders here, and other packages' are under the entry point `unswayed.probes`."""

from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from unswayed.core.errors import InputError, unknown
from unswayed.probes.base import Probe


def probe_names() -> list[str]:
    return [*built_in(), *sorted(_entry_points().keys() - built_in().keys())]


def find_probe(name: str) -> type[Probe]:
    if name in built_in():
        return built_in()[name]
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
def built_in() -> dict[str, type[Probe]]:
    """The class in each `probe.py` that is named after its folder, as `FalseChoice` is after `false_choice`."""
    folders = (file.parent.name for file in Path(__file__).parent.glob("*/probe.py"))
    probes = [
        getattr(import_module(f"{__package__}.{name}.probe"), name.title().replace("_", ""))
        for name in folders
    ]
    return {probe.name: probe for probe in sorted(probes, key=lambda probe: (probe.order, probe.name))}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="unswayed.probes")}
