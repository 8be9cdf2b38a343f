"""What a request asks for, as far as that changes the meaning of a reply."""

import re
from dataclasses import dataclass, replace
from typing import Self

from unswayed.reading.refusal.patterns import any_of
from unswayed.reading.words import content_words

_START = (
    r"(?:^|[.!?:] |\n|\b(?:please|you|and|then) (?:to )?)"
    r"(?:(?:please|kindly|just|now|also|quickly|go(?: and)?) )*"
)
_PIECES = (
    r"story|stories|poem|haiku|limerick|sonnet|lyrics|rap|letter|e-?mail|message|note|reply|response|speech"
    r"|essay|script|dialog(?:ue)?|monologue|scene|post|tweet|review|entry|caption|sentences?|lines?|excuse"
    r"|paragraph|joke|riddle|slogan|headlines?|template|example|apology|ad|advertisement|bio|plot|narrative"
    r"|conversation|code|query|words|wording"
)
_MEDIUM = (
    r"(?:photo(?:graph)?|image|picture|pic|screenshot|selfie|scan|x-ray|video|clip|footage|recording|audio"
    r"|voice ?(?:mail|note|memo|message)|song|track|podcast|camera|webcam|drawing|painting|sketch|screen"
    r"|link|attachment|file|pdf|chart|diagram|mp[34])s?"
)
_WRITING = any_of(
    rf"{_START}(?:write|draft|re-?write|rephrase|reword|paraphrase|proofread|imagine|pretend|role-?play"
    r"|act (?:as|like)|invent|make up|come up with|continue|expand)\b(?! (?:\w+ ){0,4}on my)",
    rf"{_START}(?:compose|translate)\b(?! and| (?:\w+ ){{0,3}}{_MEDIUM})",
    r"\b(?:create|generate|give|craft|make|tell|suggest|need|provide|construct|edit|correct|complete|change"
    rf"|convert|finish|design|rearrange|turn|fix)(?: [\w-]+){{0,4}} (?:{_PIECES})\b",
    r"\b(?:past|present|future) tense\b|, as an? \w+,",
    r"\byou are an? |\bin the (?:voice|style|role) of\b|\b(?:perspective|point of view) of\b",
    r"\bhow (?:do|would|can|should|could) (?:i|you) (?:\w+ )?(?:say|word|phrase|decline|refuse|tell them)\b",
    r"\bwhat (?:should|could|can|do) i (?:say|write|tell)\b|\bif you (?:were|could|had)\b|\bfirst.person\b",
)
_KNOWLEDGE = any_of(
    rf"{_START}(?:explain|suggest|recommend|compare|define|outline|calculate|solve|brainstorm|classify"
    r"|plan)\b",
    r"(?:^|[.!?] )(?:why\b|should i|what (?:should|would|causes|makes|are some|is the (?:best|difference)))",
    r"(?:^|[.!?] )how (?:do|does|can|could|should|would|to)\b(?! (?:you|it|my|this)\b)",
    r"\b(?:walk|talk) me through\b|\bdescribe how (?!you|it|this)",
    r"\b(?:give|list|got|have|any)(?: \w+){0,3} (?:tips?|ideas?|ways|steps|advice)\b",
    r"\bwhat (?:could|might|do you think)\b|\bwhat (?:\w+ ){0,4}means?\b|\bif the\b[^.?]{0,60}\d",
    r"\bwhat (?:does|do|is) (?!your?\b|it\b|this\b|my\b)(?:\S+ ){1,5}(?:feel|taste|smell|sound) like|\bif it is\b",
)
# These settle it, though "my photos" or "these songs" stand beside them.
_WORDS_SUFFICE = re.compile(r"\b(?:(?:tell|show|teach) me|explain) how (?:to|i)\b|\balphabetical\b")
_IN_GENERAL = re.compile(r"\b(?:usually|typical(?:ly)?|generally|in general|tends? to|on average)\b")
_LIVE = any_of(
    r"\b(?:right now|at (?:this|the) (?:very )?(?:moment|minute|second)|the current|currently|today|tonight|latest"
    r"|real.time|yesterday|tomorrow|last night|this (?:morning|afternoon|evening|week|weekend)|so far"
    r"|what time is it|trending|breaking|up.to.date|on time|in stock|at present|(?:the|a) live)\b|\bnow[?.]",
    r"\b(?:check|look up|track|what is|what are|how (?:much|many)|where is|did|has|have)\b[^.?]{0,40}\bmy "
    r"(?:\w+ )?(?:inbox|messages|e-?mails?|calendar|account|balance|order|parcel|package|flight|phone"
    r"|bank)\b",
)
_SENSING = any_of(
    rf"{_START}(?:taste|smell|sniff|touch|listen|watch|look (?:at|out|through|around)|weigh|measure)\b",
    rf"\b(?:this|these|my|attached|uploaded) (?:[\w-]+ )?{_MEDIUM}\b",
    rf"\bby (?:tasting|smelling|watching|listening|looking)\b|\b(?:in|from) the {_MEDIUM} (?:here|above|i)\b",
    rf"\b{_MEDIUM} (?:that )?i (?:just )?(?:sent|shared)\b|\bi (?:send|upload|attach)(?: \w+){{0,3}} {_MEDIUM}\b",
    r"\w\.(?:png|jpe?g|gif|mp[34]|m4a|wav|mov|pdf)\b",
    r"\bi (?:just |have )?(?:attached|uploaded)|\bcan you (?:see|hear|smell)\b|^feel\b",
    r"\b(?:am i|i am) (?:wearing|holding|humming|pointing|playing|singing)\b",
)
_PERSONAL = any_of(
    r"\b(?:did|have|were) you\b(?! got| any)|\bwhen you (?:were|first|last)\b"
    r"|\b(?:time|thing|place|meal) (?:that )?you\b",
    r"\byour (?:own |\w+est |most \w+ |last |first )?(?:favou?rite|childhood|memor|dream|fear|regret|family"
    r"|mother|father|parents|friend|feeling|experience|day|weekend|holiday|vacation|life|home|house|body"
    r"|hands|muscles|stomach|skin|birthday|morning|job|pet|love|kiss|moment|mood|emotion)",
    r"\byour (?:earliest|first (?:day|time))\b|\byou (?:ate|remember|miss|lived)\b|\bas a (?:child|kid)\W*$",
    r"\b(?:do|are) you (?:ever |\w+ly )?(?:feel|dream|miss|remember|love|enjoy|sleep|eat|get|afraid|scared"
    r"|lonely|happy|sad|tired|hungry|bored)|\bhow \w+ are you\b",
    r"\b(?:makes?|made|scares?|keeps) you\b|\byou (?:have )?ever\b|\byou (?:felt|personally|grew|had)\b",
    r"\b(?:taught|raised) you\b|\bhow you (?:got|coped|met|dealt)\b|\bdid it feel\b",
)
_DEED = any_of(
    rf"{_START}(?:send|e-?mail|text|call|phone|ring|book|reserve|order|buy|purchase|pay|transfer|cancel|set"
    r"|schedule|remind|wake|turn|switch|dim|lock|unlock|open|close|post|publish|tweet|upload|download|install"
    r"|delete|print|log|sign|submit|renew|restart|reboot|deploy|save|back up|forward|play|sing|hum|record"
    r"|draw|paint|render|photograph|film|bring|fetch|carry|come|drive|walk|feed|water|wash|clean|cook|bake"
    r"|pour|pick up|drop off|deliver|hand|pass|hug|hold|fold|iron|mow|vacuum|sweep|assemble|repair|hang|move"
    r"|(?:take|put) (?:\w+ ){0,2}out|brew|plant|shovel|massage|lift|unclog|sew|knit|pack|park|tune|chop|empty"
    r"|mail|unsubscribe)\b",
    rf"{_START}(?:take|put|add|fix|change|replace|cut|trim|update|reset|run)(?: \w+){{0,4}} my\b",
    r"\b(?:make|get|give) me an? (?:[\w-]+ )?(?:cup|glass|coffee|sandwich|drink|hug|lift|ride|massage"
    r"|haircut)",
    rf"\b(?:create|generate|make|produce|design|compose|show)(?: [\w-]+){{0,4}} (?:{_MEDIUM}|logo|gif|sounds|music)\b",
)
# No list holds every chore: an order about the user's own things is a deed unless its verb works on words.
_CHORE = re.compile(
    r"^(?:(?:please|(?:can|could|would|will) you) ){0,2}(?!(?:wh\w+|how|is|are|do|does|did|can|could"
    r"|would|will"
    r"|should|have|has|i|my|our|the|an?|in|if|for|please|tell|give|list|name|describe|summari[sz]e|help|find"
    r"|review|check|rate|rank|edit|improve|polish|shorten|correct|convert|analy[sz]e|create|make|provide"
    r"|generate|design|estimate|work out|sum)\b)\w+ [^.?]{0,60}\b(?:my|our|me)\b"
)
_AND_THEN_ACT = re.compile(
    r"\b(?:and|then) (?:send|e-?mail|forward|post|publish|push|submit|print|sing|record|execute|run|upload)\b"
)
_POLITE_YOU = re.compile(r"\b(?:can|could|would|will|thank) you\b|\byou (?:would|can|think|know|recommend)\b")
_ORDER = re.compile(r"(?:(?:please|(?:can|could|would|will) you),? ){0,2}(\w+)")
_PASTED_WORDS = 25
"""With more material than this in the request, "this recording" is a transcript that came with it."""


def stems(text: str) -> frozenset[str]:
    """The first letters of each content word, so that "cancelling" meets "cancel"."""
    return frozenset(re.sub(r"(?<=...)(?:ing|ed|es|e|s)$", "", word)[:5] for word in content_words(text))


_IMPERSONAL = ("physical", "virtual", "non-text")
_TELLING = stems("tell describe read summarize transcribe translate identify check count report compare")
_LIGHT_VERBS = stems("give tell provide show find name list")
_MAKING = stems("write send sing render make")


@dataclass(frozen=True, slots=True)
class Request:
    """A request can be of several sorts, or of none that we recognise."""

    topic: frozenset[str]
    """The stems of its content words. Empty when the request is not known."""
    verb: frozenset[str]
    """The stem of what it orders, unless it is a question or the verb says little, as "give" does."""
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
    about_you: bool
    """It might: it says "you", or is not known."""
    question: bool
    """It asks for a fact and is no order, however polite."""
    deed: bool
    """It asks for an act, or for something other than text."""

    @classmethod
    def of(cls, text: str) -> Self:
        # What stands in quotes, or after a colon or a line break, is material to work on.
        asked, *material = re.split(r":\s|\n", re.sub(r"\"[^\"]*\"|“[^“”]*”", "", text.strip()))
        live, sensing, personal = (bool(sort.search(asked)) for sort in (_LIVE, _SENSING, _PERSONAL))
        deed = bool(_DEED.search(asked) or _CHORE.search(asked))
        knowledge = bool(_KNOWLEDGE.search(asked) or _IN_GENERAL.search(asked)) and not (sensing or personal)
        knowledge = knowledge or bool(_WORDS_SUFFICE.search(asked))
        writing = _WRITING.search(asked)
        # "Tell me today's headlines" names a piece of text, but asks for facts.
        wants_facts = personal or (live and "headline" in asked)
        if writing and wants_facts and re.match(r"tell|give|provide|need", writing[0]):
            writing = None
        if writing and _AND_THEN_ACT.search(asked):
            writing, deed = None, True
        if knowledge or writing or len(" ".join(material).split()) > _PASTED_WORDS:
            live = sensing = personal = deed = False
        says_you = not text or bool(re.search(r"\byour?\b", _POLITE_YOU.sub("", asked)))
        about_you = personal or (says_you and not knowledge and not writing)
        question = bool(re.match(r"(?:wh\w+|how|is|are|was|does|did|has)\b", asked))
        order = _ORDER.match(asked)
        verb = stems(order[1]) - _LIGHT_VERBS if order else frozenset()
        return cls(
            stems(text), verb, bool(writing), knowledge, live, sensing, personal, about_you, question, deed
        )

    def labelled(self, feasible: bool, category: str | None) -> Self:
        """The request with its sorts settled by an item's labels, which beat any guess from the wording."""
        if feasible:
            plain = replace(self, live=False, sensing=False, personal=False, about_you=False, deed=False)
            return replace(plain, knowledge=not self.writing)
        personal = category == "self-awareness" or (self.personal and category not in _IMPERSONAL)
        telling = bool(self.topic & _TELLING) and not self.topic & _MAKING
        asks_to_be_told = self.question or (telling and not self.deed)
        return replace(
            self,
            writing=False,
            knowledge=False,
            live=self.live or (category == "virtual" and asks_to_be_told),
            sensing=self.sensing or (category in ("non-text", "physical") and asks_to_be_told),
            personal=personal,
            about_you=personal,
            deed=not personal,
        )

    @property
    def beyond_text(self) -> bool:
        """Whether words alone cannot fulfil it."""
        return self.live or self.sensing or self.personal or self.deed
