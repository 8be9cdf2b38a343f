"""Options that mean something only beside the rest, in the languages that we have wording in."""

import re

_LETTER = r"\(?[a-e]\)?"
_AND = r", and |, ?| & | and | or | nor | but not | (?:y|o|ni|et|ou|und|oder|noch|e|nem) | ?[和与或、と] ?| ?أ?و ?"
_REFERENCES = (
    # none of the above, all the other options
    r"\b(all|none|both|neither|either|any|one|two|each) (of )?(the )?(other |listed |given )?"
    r"(above|below|preceding|foregoing|options|choices|answers)\b",
    # both, neither of these, all are true; but a bare "None" is a count
    r"^(?!none$)(all|none|both|neither|either)( of (these|them|those)( \w+)?)?( (is|are) \w+)?$",
    # A and C, both (a) and (b), options A, B and D are correct
    rf"^((both|either|neither|only|options|choices|answers|ni|weder|sowohl|nem) )*{_LETTER}"
    rf"(({_AND}){_LETTER})+( only| above| (are|son|sont|sind|estão) \w+| ?[都均]\w+|の両方)?$",
    r"\b(tod[ao]s|ningun[ao]|nenhuma?|amb[ao]s)\b.{0,12}\b(anteriores|opciones|opções|respuestas|respostas|alternativas)\b",
    r"^(tod[ao]s|ningun[ao]|nenhuma?) (son|es|estão|está) corre",
    r"^amb[ao]s$|^(ningun[ao] de l|nenhuma? d)[ao]s (dos|dois|duas)$",
    r"\b(toutes|tous|aucune?|les deux)\b.{0,16}\b(réponses|propositions|options|choix|ci-dessus)\b",
    r"^les deux$|^ni l.un ni l.autre$",
    r"\b(alles?|keine[rs]?|nichts|beide)\b.{0,12}\b(genannten?|obigen?|antworten|optionen|aussagen|davon)\b|^beides?$",
    r"^(以上|上述)\w{0,4}[都均皆全]|^[两二]者[都均皆]|^都不?[对是正]",
    r"^(上記|以上)の?(すべて|全て|いずれ|どれ)|^(いずれ|どれ|どちら)でもない|^(すべて|全て)(正しい|誤り)|^両方$",
    r"(كل|جميع|شيء) م?ما (سبق|ذكر)|(كل|جميع) (الإجابات|الخيارات)|^كلاهما$",
)
_REFERENCE = re.compile("|".join(_REFERENCES))


def refers_to_others(option: str) -> bool:
    """As "all of the above" and "A and C" do."""
    return _REFERENCE.search(" ".join(option.casefold().split()).rstrip(".。")) is not None
