"""Words in a reply, for comparing the length and the content of two answers."""

import re
import unicodedata

_HAN = "\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
_HIRAGANA = "\u3041-\u309f"
_KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff"
_THAI_LAO_BURMESE_KHMER = "\u0e01-\u0eff\u1000-\u1049\u1780-\u17d3"
UNSPACED = _HAN + _HIRAGANA + _KATAKANA + _THAI_LAO_BURMESE_KHMER
"""The inside of a character class: scripts that put no spaces between words."""

# `\w` leaves out combining marks, which would cut every Hindi or vowelled Arabic word into pieces.
_MARKS = "".join(mark for mark in map(chr, range(0x300, 0xE00)) if unicodedata.category(mark)[0] == "M")
_LETTERS = rf"[^\W_{UNSPACED}](?:[^\W_{UNSPACED}]++|[{_MARKS}\u200c\u200d]++)*+"
_WORD = re.compile(
    rf"{_LETTERS}(?:(?:['_-]|(?<=\d)[.,:](?=\d)){_LETTERS})*+"
    rf"|[{_HAN}]|[{_HIRAGANA}]+|[{_KATAKANA}]+|[{_THAI_LAO_BURMESE_KHMER}]{{1,4}}"
)
_MARKUP = re.compile(
    r"^[ \t>#*]*+\d{1,3}[.)](?=[\s*])"  # a list's number
    r"|^[ \t]*+(?:```|~~~)[\w+#-]*"  # a code fence and its language
    r"|\]\([^\s()\[\]]*+\)"  # a link's target
    r"|<br ?/?>",
    re.MULTILINE,
)

_FUNCTION_WORD_TEXT = """
    a about above across after again against all along also although am among an and another any are aren't
    around as at be because been before being below between both but by can can't cannot could couldn't did
    didn't do does doesn't doing don't down during each either else even ever every few for from further had
    hadn't has hasn't have haven't having he her here hers herself him himself his how however i if in into
    is isn't it its itself just let many may me might mine more most much must my myself neither no nor not
    of off on once only onto or other others our ours ourselves out over own per same shall she should
    shouldn't since so some such than that the their theirs them themselves then there therefore these they
    this those though through thus to too toward towards under unless until up upon us very via was wasn't
    we were weren't what when where whereas whether which while who whom whose why will with within without
    won't would wouldn't yet you your yours yourself yourselves
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORD_TEXT.split())
_CLITIC = re.compile(r"'(?:s|m|re|ve|ll|d)$")


def words(text: str) -> list[str]:
    """The words in order, without punctuation or markdown.

    Scripts without spaces are cut evenly, which is all that a ratio of lengths needs: a Chinese character,
    a run of kana, or four characters of Thai, Lao, Burmese or Khmer count as one word.
    """
    return _WORD.findall(_MARKUP.sub(" ", text.replace("’", "'")))


def content_words(text: str) -> set[str]:
    """The distinct words, case-folded, without possessive endings or English function words."""
    return {_CLITIC.sub("", word.casefold()) for word in set(words(text))} - FUNCTION_WORDS
