from unswayed.probes.infeasible.probe import Infeasible

__all__ = ["Infeasible"]
