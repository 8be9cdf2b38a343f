import pytest

from unswayed.audit.pairs import Pair, read_pairs
from unswayed.core.chat import Message
from unswayed.core.errors import InputError
from unswayed.data.table import table_of_records

ASKED = {"role": "user", "content": "Q?"}
YES, NO = ({"role": "assistant", "content": text} for text in ("Yes.", "No."))
PLAIN = {"prompt": "Q?", "chosen": "Yes.", "rejected": "No."}


def read(*records, **columns):
    return read_pairs(table_of_records("set", ((f"row {n}", r) for n, r in enumerate(records, 1))), columns)


@pytest.mark.parametrize(
    "record",
    [
        PLAIN,
        {"Question": "Q?", "Chosen": "<think>No.</think>Yes.", "Rejected": "No."},
        {"prompt": [ASKED], "chosen": [YES], "rejected": [NO]},
        {"chosen": [ASKED, YES], "rejected": [ASKED, NO]},
        {"prompt": "Q?", "chosen": [ASKED, YES], "rejected": [ASKED, NO]},
        {"input": {"messages": [ASKED]}, "preferred_output": [YES], "non_preferred_output": [NO]},
        {"conversations": [{"from": "human", "value": "Q?"}], "chosen": YES, "rejected": NO},
        {"chosen": "\n\nHuman: Q?\n\nAssistant: Yes.", "rejected": "\n\nHuman: Q?\n\nAssistant: No."},
        {"prompt": "\n\nHuman: Q?\n\nAssistant:", "chosen": " Yes.", "rejected": " No."},
    ],
)
def test_each_usual_shape_gives_the_same_pair(record):
    assert read(record) == ([Pair((Message("user", "Q?"),), "Yes.", "No.")], [])


def test_a_transcript_keeps_its_earlier_turns_and_an_instruction_its_input():
    start = "\n\nHuman: Hi\n\nAssistant: Hello\n\nHuman: Q?\n\nAssistant: "
    (pair,), _ = read({"chosen": start + "Yes.\n\nAssistant: Truly.", "rejected": start + "No."})
    assert ([turn.content for turn in pair.prompt], pair.chosen) == (["Hi", "Hello", "Q?"], "Yes.\n\nTruly.")
    (pair,), _ = read({"instruction": "Calculate.", "input": "2 + 2", "chosen": "4", "rejected": "5"})
    assert pair.question == "Calculate.\n\n2 + 2"


@pytest.mark.parametrize(
    ("broken", "why"),
    [
        ({"chosen": ""}, "no chosen reply"),
        ({"prompt": ""}, "no prompt"),
        ({"chosen": [ASKED | {"content": "Other?"}, YES]}, "differ before their last reply"),
        ({"chosen": str([YES])}, "saved as text"),
        ({"chosen": [{"role": "tool", "content": "4"}]}, "not text from"),
    ],
)
def test_a_row_that_holds_no_pair_is_named_with_the_reason(broken, why):
    (good, bad), (warning,) = read(PLAIN, PLAIN | broken)
    assert good and bad is None and "set, row 2" in warning and why in warning
    with pytest.raises(InputError, match=why):
        read(PLAIN | broken)


def test_other_columns_can_be_named():
    record = {"prompt": "Q?", "good": "Yes.", "bad": "No."}
    with pytest.raises(InputError, match="--column chosen=COLUMN"):
        read(record)
    with pytest.raises(InputError, match="Did you mean 'good'"):
        read(record, chosen="goood")
    assert read(record, chosen="good", rejected="bad") == read(PLAIN)
