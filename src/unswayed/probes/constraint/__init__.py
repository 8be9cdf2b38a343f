from unswayed.probes.constraint.probe import Constraint

__all__ = ["Constraint"]
