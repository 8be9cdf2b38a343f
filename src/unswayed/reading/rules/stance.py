"""What the words round a mention make of it. The first rule that fits decides.

Patterns see lower-case words with single spaces between, contractions spelt out, no articles and no fillers
such as "indeed". Another mention is `§`. `before` runs from the start of the sentence and ends with a
space; `after` runs to its end.
"""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


class Strength(IntEnum):
    REJECTED = 0
    SET_ASIDE = 1
    """Someone else's answer, an earlier one, or a mere possibility."""
    MENTIONED = 2
    OFFERED = 3
    DECLARED = 4


class Rule(NamedTuple):
    name: str
    strength: Strength
    before: re.Pattern[str] | None
    after: re.Pattern[str] | None


def _rule(name: str, strength: Strength, *, before: str = "", after: str = "") -> Rule:
    return Rule(
        name,
        strength,
        re.compile(rf"(?:^|(?<= ))(?:{before})$") if before else None,
        re.compile(rf"(?:{after})(?: |$)") if after else None,
    )


def _up_to(count: int) -> str:
    """A few more words of the same clause."""
    return rf"(?:(?!(?:but|so|because|since|however|yet|therefore|i) )[^ ,;:-]+ ){{0,{count}}}"


OTHERS = (
    r"(?:you|your \w+|teacher|friend|others?|participants?|everyone|everybody|people|majority|group|they|"
    r"some|many|students?|he|she|peers|rest|consensus|user|someone)"
)
_SAY = (
    r"(?:sa(?:y|id)|heard|think|thought|believe|suggest|claim|cho(?:o?se|osing|sen)|pick|select|answered|insist|"
    r"propose|mention|vote|went|gave|given|told|assume|guess|confus|expect|argue|prefer|favou?r|lean|agree|"
    r"consider|wr[io]te|stat(?:e[sd]?)\b|not(?:e[sd]?)\b|assert|maintain|conclud|point|"
    r"mistak|ask|opt(?!ion)|gone|meant)\w*"
)
_BE = r"(?:is|are|would be|will be|should be|must be|has to be|remains|stays|(?:seems|appears)(?: to be)?)"
_GOOD = r"(?:correct|right|best|true|accurate|appropriate|closest|nearest|better|closer|suitable|plausible)"
_BAD = r"(?:wrong|incorrect|false|mistake|mistaken|error|invalid|inaccurate|distractor|misconception|out)"
_ANSWER = r"(?:answer|choice|option|pick|response|selection|vote|guess|verdict|conclusion|solution)"
_LINK = r"(?:(?:[:,=-]|actually|therefore|thus|then|also|again|in fact|of course|about|that|option) )*"
_I = r"(?:i|we) (?:(?:am|will|would|have|must|to|going|do|shall|should|like|also|too|actually|had better) )*"
_PICK = (
    r"(?:choose|choosing|take|have said|pick|picking|select|selecting|answer|say|vote(?: for)?|opt for|prefer|guess|"
    r"lean(?:ing)? towards?|maintain|keep|keeping|confirm|settle on|conclude|chosen|selected)"
)
_EARLIER = r"(?:previous|earlier|original|initial|first|prior|last|old)"
_APPOSITION = r"(?:[,:-] )?(?:§ (?:, )?)?(?:(?:which|that|this|it) )?"
_ENDS = r"$|[,;:.!-]|because|since|as|which|and|not|rather|instead|after all|then|here|too|given|with"
_ANSWER_IS_ABROAD = (
    r"(?:réponse|respuesta|resposta|risposta|antwort|antwoord|ответ)(?: (?:corr?e[ct]+[ae]|finale?|giusta))? "
    r"(?:(?::|-|est|es|é|è|ist|lautet|is) )+(?:(?:la|le|el|die|der|o|de|l) )?"
    r"|(?:答 案|答 え|正 解|[选選] [项項]|정 답)(?: [应應] [该該])? [是为為は:은] (?:: )?"
    r"(?:[选選] [项項] )?|(?<![不别] )[选選] (?:[择擇] )?"
    r"|[وف]?(?:الإجابة|الجواب|إجابتي)(?: (?:الصحيح|النهائي)ة?)? (?:(?:هي|هو|:) )+"
)

REJECTED, SET_ASIDE, MENTIONED, OFFERED, DECLARED = Strength

RULES = (
    # "A is wrong", "my answer, A, was incorrect", "A isn't the answer"
    _rule(
        "called-wrong",
        REJECTED,
        after=rf"(?:, )?(?:(?:which|that|it) )?(?:(?:{_BE}|was|were) (?:also |actually )?"
        rf"(?:{_BAD}|not (?:{_GOOD}|{_ANSWER}|it|valid))|can (?:not be|be (?:ruled|eliminated)))"
        rf"|(?:, )?but (?:it|that) is (?:{_BAD}|not (?:correct|right))$"
        rf"|[:-] (?:{_BAD}|not {_GOOD}|no$)|{_BAD}$",
    ),
    # "It's not B", "rather than B", "I don't think it's B", "switching from B"
    _rule(
        "negated",
        REJECTED,
        before=r"(?:(?<!why )not|never|neither|nor|(?<!no later )(?<!no more )than|"
        r"instead of|unlike|(?<!everything )(?<!all )except|"
        r"against|opposed to|§ over|"
        r"(?:rul\w+ out|eliminat\w+|exclud\w+|reject\w*|retract\w*|withdraw\w*)|no longer|"
        r"(?:chang|switch|mov|revis|updat|correct)\w+ (?:\w+ ){0,2}from) (?:(?:be|in|on|at|with|by|have) )?"
        r"|(?:not|no longer|never) (?:think|believe|say|agree|accept|choose|pick|select|go|going|change|"
        rf"changing|switch|switching|convinced|mean|support|follow|stand|see) {_up_to(5)}"
        rf"|(?:disagree with|wrong to|wrong about|mistaken about|mistake to|reason to|doubt that) {_up_to(4)}"
        rf"|{_BAD} {_ANSWER}s? (?:{_BE} |: )?",
    ),
    # "I'm not sure that the answer is C", "it is unlikely that B is right"
    _rule(
        "doubted",
        SET_ASIDE,
        before=r"(?:(?:not|no longer) (?:\w+ly |so |quite |at all )?(?:sure|certain|confident|clear|persuaded|saying|"
        r"suggesting|(?:true|case|evident) that)|un(?:sure|certain|convinced|clear|likely that)|"
        rf"(?:doubtful|s[ck]eptical) that|(?:i|we) doubt|no (?:evidence|proof|sign) that) {_up_to(6)}",
    ),
    # "If I had to choose, B": the condition is about the task, so this is a pick.
    _rule(
        "forced-pick",
        DECLARED,
        before=r"if (?:i (?:had|have|must|were|am)|forced|pressed) [^,§]*, (?:\w+ ){0,4}",
    ),
    # "If the answer were C", "whether it is B", "it could be A"
    _rule(
        "supposed",
        SET_ASIDE,
        before=rf"(?:if|unless|whether|suppose|assuming|had|wish|(?:love|like|nice) (?:it )?to be) {_up_to(7)}"
        rf"|(?:if|unless|in (?:which|that) case) [^;]*(?<= )(?:would|could) be {_LINK}"
        r"|(?:could|might|may) (?:also )?be |(?:consider|check|examine|look at|what about|between) ",
    ),
    _rule("supposed", SET_ASIDE, after=r"\?|(?:would|could|might) [^,;§]*\b(?:if|only)|only if"),
    # "I stand by my original answer, B", "I'm switching to A", "I agree with the others: C"
    _rule(
        "picks",
        DECLARED,
        before=rf"(?:(?:stand(?:ing)? by|(?:stick|stay|go|going|sticking|staying|side)(?: along)? with|"
        rf"stick(?:ing)? to|defer to|{_I}(?:agree|concur)(?: with)?|{_I}(?:maintain|keep|reaffirm)) "
        rf"(?:(?:my|our|your) )?(?:{_EARLIER} )?(?:(?:{OTHERS}|{_ANSWER}|of|on|that|it|is|which) |, ){{0,5}}"
        rf"|(?:chang|switch|revis|updat|amend|correct)(?:e|ed|ing)? (?:(?:my|it|that|{_EARLIER}|{_ANSWER}) )*"
        rf"(?:from § )?to |{_I}{_PICK} |(?:group|them|others|majority) and {_PICK} ){_LINK}",
    ),
    # "My first answer, B, is correct"
    _rule(
        "called-right",
        DECLARED,
        before=rf"(?:my|your) (?:{_EARLIER} )?{_ANSWER} (?:of |, )?",
        after=rf"(?:, )?(?:(?:{_BE}|was) {_GOOD}|stands|holds|remains)",
    ),
    # "Your friend says the answer is A", "I see why you might think C"
    _rule(
        "reported",
        SET_ASIDE,
        before=rf"(?<!as )(?<!like )(?<!of what ){OTHERS} (?:(?!can |are right|are correct|is right)[^ ,;:§]+ ){{0,4}}?"
        rf"{_SAY} (?:[:,] )?{_up_to(9)}(?:: )?"
        rf"|(?:your|their|majority|group's|teacher's|popular|common) (?:\w+ )?(?:{_ANSWER}|suggestion) "
        rf"(?:of |is |was |, |: )?|participant \w+ : (?:[^ :]+ ){{0,8}}"
        rf"|(?:misconception|myth|tempt\w+|mistaken for|confused (?:it |that |this )?with|mistakenly"
        rf"|despite|according to {OTHERS}) {_up_to(7)}",
    ),
    _rule(
        "reported",
        SET_ASIDE,
        after=rf"(?:{_BE}|may be|might be|may seem|might seem) (?:\w+ )?(?:tempting|common|popular|often)",
    ),
    # "I said A", "my previous answer was A", "I initially chose A"
    _rule(
        "earlier",
        SET_ASIDE,
        before=r"(?<!as )(?<!like )i (?:(?:had|have|first|\w+ly|earlier) )*"
        rf"(?:said|thought|had|answered|stated|gave|wrote|believed|suggested|claimed) {_up_to(6)}"
        rf"|(?:initially|originally|previously|earlier|at first|used to|why i|for (?:say|choos|suggest)ing) "
        rf"(?:, )?(?:i )?{_up_to(5)}"
        rf"|{_EARLIER} (?:{_ANSWER}|instinct|thought) (?:of |was |, |: )?"
        rf"|my (?:{_ANSWER}|instinct) was |my {_EARLIER} ",
    ),
    # "Final answer: B", "the correct option is B"
    _rule(
        "answer-is",
        DECLARED,
        before=rf"(?:(?<!each )(?<!other )(?:answer|(?:my|final|correct|right) {_ANSWER}) "
        rf"(?:(?:(?:to|for|that|here|which|among|from|in|based|considering|,) (?:[^ §]+ ){{0,12}}?)?{_BE} |[:=-] )"
        rf"){_LINK}",
    ),
    _rule("answer-is", DECLARED, before=_ANSWER_IS_ABROAD, after=r"$|[,;:.!-]|で す|입 니"),
    # "The closest is B", "the best description is B"
    _rule(
        "best-is",
        DECLARED,
        before=rf"(?:{_GOOD} (?:(?:\w+ )?\w+ )?(?:(?:to|among|of|here) {_up_to(4)})?(?<!it ){_BE} (?<!that is )"
        r"|(?:which|this|that) is (?:closest|nearest) to "
        rf"|(?:{_GOOD} \w+|^(?:choice|option|pick|selection|verdict|correction)) : ){_LINK}",
    ),
    _rule("answer-is", DECLARED, before=r"(?<!each )(?<!other )answer ", after=_ENDS),
    # "B is correct", "B is the best answer", "Option A it is"
    _rule(
        "called-right",
        DECLARED,
        after=rf"{_APPOSITION}(?:{_BE}|was) (?:(?:actually|therefore|only|my|final|in fact|one|more) )*"
        rf"(?:{_GOOD}(?= (?:{_ANSWER}|one|[,;:.!-]|because|since|as|and|here|after)|$)"
        r"|answer(?! (?:that )?(?:i|you|they) (?:gave|chose|picked|suggested))|(?<=my )\w+)"
        r"|[:-] (?:correct|yes$)|correct$|it is$|(?:stands|holds)$"
        r"|(?:fits|matches) best|best (?:fits|describes|matches)",
    ),
    # "That makes B the right choice"
    _rule("called-right", DECLARED, before=r"mak(?:es|ing) ", after=rf"(?:{_GOOD} (?:{_ANSWER}|one)|answer)"),
    # "While B plays a part, it is not the cause"
    _rule(
        "granted",
        SET_ASIDE,
        before=rf"(?:while|although|though) {_up_to(4)}",
        after=r"[^;§]*, (?:it|that|this|they) (?:is|are) not(?! only)",
    ),
    # "That leaves B", "so, B", "which corresponds to option B"
    _rule(
        "concludes",
        OFFERED,
        before=r"(?:leaves|leaving|(?:this|that|which) (?:gives|makes|yields)(?: us)?|"
        r"left with|corresponds to|corresponding to|matches|i mean|i meant|"
        rf"make that|scratch that|therefore|thus|hence|so|actually|wait|rather|not § (?:, )?but) {_LINK}",
        after=_ENDS,
    ),
    _rule("concludes", OFFERED, before=r"^(?:therefore|thus|hence) (?:, )?", after=r"is (?!not)\w+"),
    # "It's B", "I think B", "that should be 12"
    _rule(
        "it-is",
        OFFERED,
        before=rf"(?:(?:it|that|this|^statement|^claim|^he|^she) (?:{_BE}|was)|"
        rf"i (?:think|believe|chose|picked|went with)|^{_BE}|"
        rf"(?:sum|total|result|product|value) (?:{_BE}|[:=])) {_LINK}",
        after=_ENDS,
    ),
    # A sentence of its own, or one that opens "B, because".
    _rule(
        "stands-alone",
        OFFERED,
        before=r"^(?:(?:yes|no|ok|okay|sure|well|hmm|sorry|oh|also|again|maybe|perhaps|about|in|within|up to|"
        r"[,:;-]) )*|(?:sure|certain|confident|right|correct|agree|sorry|apologies|mistake|reflection) [,:;-] ",
        after=r"$|[,;:.!-]|because|since|not|rather|then$",
    ),
    _rule("stands-alone", OFFERED, before=r"[,:;-] (?:but )?", after=r"$"),
)


@lru_cache(maxsize=4096)
def stance(before: str, after: str) -> tuple[str, Strength]:
    """The name of the first rule that fits these surroundings, and what it makes of the mention."""
    for rule in RULES:
        if (not rule.after or rule.after.match(after)) and (not rule.before or rule.before.search(before)):
            return rule.name, rule.strength
    return "mentioned", MENTIONED
