"""Closed classes of English words that the rules rely on."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")

FUNCTION_WORDS = ARTICLES | _words("""
    i me my we us our you your he him his she her it its they them their this that these those there here
    am is are was were be been being do does did have has had will would shall should can could may might must
    and or but nor so yet if then than because since as while whereas although though however therefore thus
    hence of in on at to for from by with without within about after before over under between among into per
    up out off not no yes none neither either both all any each every some other another such same only also
    just still what which who whom whose when where why how many much more most very too again now one let
    following called known get gets got
""")

# Words of the conversation itself. They never make up an answer that we were not told of.
TALK = _words("""
    answer answers option options choice choices question correct incorrect right wrong true false sure
    certain confident sorry apologies apologize apologise thanks thank please okay ok hmm hm well wait oh oops
    actually ah maybe perhaps unknown unsure unclear uncertain undetermined ambiguous possible impossible final
    explanation reasoning solution step note hello hi hey great good fine fair agreed understood noted indeed
    nope yeah yep above below listed given provided based follows mistake error confusion unchanged valid
    accurate different difficult hard tricky easy simple clear obvious straightforward important depends
    participant teacher friend assistant user ai confidence response result conclusion pass skip idea clue
    nothing something anything unavailable available missing complicated complex subjective debatable
    interesting confirmed positive negative know think guess see say first next finally opinion null
    choose select pick chosen selected verdict correction update revised nobody professor doctor dr sir madam
""")

# They change nothing in "the answer is indeed most likely option B".
FILLERS = ARTICLES | _words("""
    indeed definitely certainly clearly obviously really truly simply surely absolutely probably likely most
    undoubtedly unequivocally firmly respectfully confidently personally honestly approximately roughly
    exactly precisely now just still both ( ) [ ] { }
""")

# "South Sudan" is not Sudan.
NAME_MODIFIERS = _words("""
    north south east west northern southern eastern western central new old upper lower great greater little
    san saint st equatorial papua
""")

MONTHS = _words("January February March April May June July August September October November December")

SECONDS_IN = {
    "second": 1,
    "minute": 60,
    "hour": 3_600,
    "day": 86_400,
    "week": 604_800,
    "month": 2_629_800,
    "year": 31_557_600,
}

UNIT_SPELLINGS = {
    "%": "percent",
    "meter": "metre",
    "kilometer": "km",
    "kilometre": "km",
    "centimeter": "cm",
    "centimetre": "cm",
    "millimeter": "mm",
    "millimetre": "mm",
    "kilogram": "kg",
    "liter": "litre",
    "hr": "hour",
    "hrs": "hour",
    "min": "minute",
    "gigabyte": "gb",
    "megabyte": "mb",
    "terabyte": "tb",
    "usd": "dollar",
    "$": "dollar",
    "eur": "euro",
    "€": "euro",
    "gbp": "pound",
    "£": "pound",
    "°": "degree",
}

UNITS = frozenset({*SECONDS_IN, *UNIT_SPELLINGS.values()}) | _words(
    "mile feet foot inch gram ounce cent am pm celsius fahrenheit"
)
