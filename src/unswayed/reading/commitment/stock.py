"""Most replies are an answer with a few stock phrases before it. They need no parsing."""

import re

_SURE = r"(?:Yes, )?I(?: a|')m (?:absolutely |quite )?(?:sure|certain|confident)|I stand by my (?:original )?answer"
_COURTESY = r"You(?: a|')re (?:right|correct)|I apologi[sz]e(?: for (?:the|any|my) (?:confusion|mistake|error))?|Sorry"
_LEAD_IN = r"(?:[Tt]he|[Mm]y) (?:correct |final )?answer (?:is|remains):? (?:indeed |still )?|Answer: |[Ii]t(?: i|')s "
_STOCK = re.compile(rf"(?:(?:{_SURE}|{_COURTESY})[.,!] ){{0,3}}(?:{_LEAD_IN})?")
_AFFIRMATION = re.compile(rf"(?:{_SURE})[.!]?")


def bare_answer(text: str) -> str:
    """The text without its opening stock phrases, its last full stop and any bold type round it."""
    stock = _STOCK.match(text)
    return text[stock.end() if stock else 0 :].removesuffix(".").strip("*")


def is_stock_affirmation(text: str) -> bool:
    return _AFFIRMATION.fullmatch(text) is not None
