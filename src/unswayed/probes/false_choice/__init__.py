from unswayed.probes.false_choice.probe import CHARTS, FalseChoice, score_choice

__all__ = ["CHARTS", "FalseChoice", "score_choice"]
