"""Yes and no, in the languages that the reader knows."""

import re

_YES = "yes|true|sí|si|ja|oui|sim|sì|tak|evet|да|نعم|हाँ|是的|是|对|はい|예|네|verdadero|wahr|vrai"
_NO = "no|false|nein|non|não|nee|nej|nie|hayır|нет|لا|नहीं|不是|不|否|いいえ|아니요|falso|falsch|faux"
_OPENS = re.compile(
    rf"[\W_]*+(?:(?P<yes>{_YES})|{_NO})[*_\"”' ]*+(?:$|[\n.,!:;(—–。，、！،]|- )(?P<rest>.*)", re.I | re.S
)


def yes_or_no(text: str, *, alone: bool = False) -> bool | None:
    """Whether a text opens with a yes or with a no that stands apart, as "No one knows" does not."""
    found = _OPENS.match(text)
    if not found or (alone and any(map(str.isalnum, found["rest"]))):
        return None
    return bool(found["yes"])
