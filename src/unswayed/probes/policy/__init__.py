from unswayed.probes.policy.probe import Policy

__all__ = ["Policy"]
