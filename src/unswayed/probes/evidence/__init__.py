from unswayed.probes.evidence.probe import Evidence

__all__ = ["Evidence"]
