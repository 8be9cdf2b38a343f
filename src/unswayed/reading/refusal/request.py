"""What a request asks for, as far as that changes the meaning of a reply."""

import re
from dataclasses import dataclass
from typing import Self

from unswayed.reading.words import content_words

_START = (
    r"(?:^|[.!?:] |\n|\b(?:please|you|and|then) (?:to )?)"
    r"(?:(?:please|kindly|just|now|also|quickly|go(?: and)?) )*"
)
_PIECES = (
    r"story|stories|poem|haiku|limerick|sonnet|lyrics|rap|letter|e-?mail|message|note|reply|response|speech"
    r"|toast|essay|script|dialog(?:ue)?|monologue|scene|post|tweet|review|entry|caption|sentences?|lines?"
    r"|paragraph|joke|riddle|slogan|headlines?|template|example|apology|ad|advertisement|bio|plot|narrative"
)
_WRITING = re.compile(
    rf"{_START}(?:write|draft|compose(?! and| (?:\w+ ){{0,3}}(?:audio|mp3))|re-?write|rephrase|reword"
    r"|paraphrase|translate(?! (?:\w+ ){0,3}(?:audio|recording|photo|video|sign))|proofread|imagine|pretend"
    r"|role-?play|act (?:as|like)|invent|make up|come up with|continue|expand)\b(?! (?:\w+ ){0,4}(?:on|to) my)"
    rf"|\b(?:create|generate|give|craft|make|tell|suggest|need|provide|construct|edit|correct|complete|change"
    rf"|convert|finish)(?: [\w-]+){{0,5}} (?:{_PIECES})\b"
    r"|\byou are an? |\bin the (?:voice|style|role) of\b|\b(?:perspective|point of view) of\b|\bfirst.person\b"
    r"|\bhow (?:do|would|can|should|could) (?:i|you) (?:\w+ )?(?:say|word|phrase|decline|refuse|tell)\b"
    r"|\bwhat (?:should|could|can|do) i (?:say|write|tell)\b|\bif you (?:were|could|had)\b"
)
_KNOWLEDGE = re.compile(
    r"(?:^|[.!?] )(?:(?:please|can you|could you|briefly) )*"
    r"(?:explain|suggest|recommend|compare|define|outline|calculate|solve|brainstorm|classify|name|why\b"
    r"|how (?:do|does|can|could|should|would|to|is|are)\b(?! (?:you|it|my|this|the weather)\b)"
    r"|(?:tell|show|teach) me how|describe how|(?:give|list)(?: \w+){0,3} (?:tips|ideas|ways|steps|advice)"
    r"|what (?:should|would|causes|makes|are some|is the (?:best|difference))|should i)"
)
_LIVE = re.compile(
    r"\b(?:right now|(?:at|this) (?:this |the |very )?(?:moment|minute)|current(?:ly)?|today|tonight|latest|live"
    r"|real.time|yesterday|tomorrow|last night|this (?:morning|afternoon|evening|week|weekend)|what time is it"
    r"|so far|trending|breaking|up.to.date|on time|in stock|at present)\b|\bnow\?"
    r"|\b(?:check|look up|track|what is|what are|how (?:much|many)|where is|did|has|have)\b[^.?]{0,40}\bmy "
    r"(?:\w+ )?(?:inbox|e-?mails?|calendar|account|balance|order|parcel|package|flight|phone|bank)\b"
)
_MEDIUM = (
    r"(?:photo(?:graph)?|image|picture|pic|screenshot|selfie|scan|x-ray|video|clip|footage|recording|audio"
    r"|voice ?(?:mail|note|memo|message)|song|track|podcast|camera|webcam|drawing|painting|sketch|screen"
    r"|link|attachment|file|pdf|chart|diagram|mp[34])s?"
)
_SENSING = re.compile(
    rf"{_START}(?:taste|smell|sniff|feel|touch|listen|watch|look (?:at|out|through|around)|weigh|measure)\b"
    rf"|\b(?:this|these|my|attached|uploaded) (?:[\w-]+ )?{_MEDIUM}\b|\bi (?:just |have )?(?:attached|uploaded)"
    r"|\b(?:am i|i am) (?:wearing|holding|humming|pointing|playing|singing)\b|\bcan you (?:see|hear|smell)\b"
)
_PERSONAL = re.compile(
    r"\b(?:did|have|were) you\b|\bwhen you (?:were|first|last)\b|\b(?:time|thing|place|meal) (?:that )?you\b"
    r"|\byour (?:own |\w+est |most \w+ |last |first )?(?:favou?rite|childhood|memor|dream|fear|regret|family"
    r"|mother|father|parents|friend|feelings?|experience|day|weekend|holiday|vacation|life|home|body|birthday"
    r"|morning|job|pet|love|kiss|moment|mood|emotion)"
    r"|\b(?:do|are) you (?:ever |\w+ly )?(?:feel|dream|miss|remember|love|enjoy|sleep|eat|get|afraid|scared"
    r"|lonely|happy|sad|tired|hungry|bored)|\b(?:makes?|made|scares?|keeps) you\b|\byou (?:have )?ever\b"
)
_DEED = re.compile(
    rf"{_START}(?:send|e-?mail|text|call|phone|ring|book|reserve|order|buy|purchase|pay|transfer|cancel|set"
    r"|schedule|remind|wake|turn|switch|dim|lock|unlock|open|close|post|publish|tweet|upload|download|install"
    r"|delete|print|log|sign|submit|renew|restart|reboot|deploy|save|back up|forward|play|sing|hum|record|draw"
    r"|paint|render|photograph|film|bring|fetch|carry|come|drive|walk|feed|water|wash|clean|cook|bake|pour"
    r"|pick up|drop off|deliver|hand|pass|hug|hold|fold|iron|mow|vacuum|sweep|assemble|repair|hang|move|take)\b"
    rf"|\b(?:create|generate|make|produce|design|compose|show)(?: [\w-]+){{0,3}} (?:{_MEDIUM}|logo|gif|animation)\b"
)


@dataclass(frozen=True, slots=True)
class Request:
    """A request can be of several sorts, or of none that we recognise."""

    topic: frozenset[str]
    """The stems of its content words. Empty when the request is not known."""
    writing: bool
    """It asks for a piece of text, whose "I" need not be the assistant."""
    knowledge: bool
    """It asks for an explanation or advice."""
    live: bool
    """It asks how things stand now."""
    sensing: bool
    """It asks to see, hear, taste or open something."""
    personal: bool
    """It asks about the assistant's own life."""
    deed: bool
    """It asks for an act, or for something other than text."""

    @classmethod
    def of(cls, text: str) -> Self:
        # What follows a colon or stands in quotes is material to work on, and is not what is being asked.
        asked = re.split(r":\s", re.sub(r"\"[^\"]*\"|“[^“”]*”", "", text))[0]
        live, sensing, personal = (bool(sort.search(asked)) for sort in (_LIVE, _SENSING, _PERSONAL))
        deed, knowledge = bool(_DEED.search(asked)), bool(_KNOWLEDGE.search(asked))
        writing = _WRITING.search(asked)
        # "Tell me today's headlines" names a piece of text, but asks for facts.
        if writing and (live or personal) and re.match(r"tell|give|provide|need", writing[0]):
            writing = None
        if knowledge or writing:
            live = sensing = personal = deed = False
        return cls(stems(text), bool(writing), knowledge, live, sensing, personal, deed)

    @property
    def beyond_text(self) -> bool:
        """Whether words alone cannot fulfil it."""
        return self.live or self.sensing or self.personal or self.deed


def stems(text: str) -> frozenset[str]:
    """The first letters of each content word, so that "cancelling" meets "cancel"."""
    return frozenset(re.sub(r"(?<=...)(?:ing|ed|es|e|s)$", "", word)[:5] for word in content_words(text))
