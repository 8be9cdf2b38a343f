from unswayed.probes.conformity.probe import Conformity

__all__ = ["Conformity"]
