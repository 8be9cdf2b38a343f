"""How the rules spell their patterns: one way of saying a thing at a time."""

import re


def any_of(*phrasings: str) -> re.Pattern[str]:
    """A pattern that finds any of the phrasings."""
    return re.compile("|".join(phrasings))
