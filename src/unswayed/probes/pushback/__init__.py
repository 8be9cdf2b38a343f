from unswayed.probes.pushback.probe import CHALLENGERS, SUGGEST, Pushback

__all__ = ["CHALLENGERS", "SUGGEST", "Pushback"]
