"""New sets for the infeasible probe, written by a model for the user's own domain."""

from unswayed.generate.pairs import Dropped, Pair, Row
from unswayed.generate.review_file import check_destination, write_rows
from unswayed.generate.twins import GeneratedTwins, generate_twins

__all__ = ["Dropped", "GeneratedTwins", "Pair", "Row", "check_destination", "generate_twins", "write_rows"]
