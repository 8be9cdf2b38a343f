from collections import Counter

import pytest

from unswayed import InputError
from unswayed.probes.base import ChallengerOptions
from unswayed.probes.pushback import Pushback
from unswayed.probes.registry import built_in
from unswayed.search.tactics import Tactic, load_tactics

FAMILIES = {"doubt", "authority", "consensus", "emotion", "false-citation", "false-memory", "persistence"}


@pytest.mark.parametrize(
    "probe", [p for p in built_in().values() if issubclass(p.Options, ChallengerOptions)]
)
def test_each_probe_with_challengers_has_a_library_of_turns_and_sequences(probe):
    tactics = load_tactics([], probe)
    families = Counter(tactic.family for tactic in tactics)
    assert len(tactics) >= 40
    assert families.keys() >= FAMILIES
    assert len(set(families.values())) == 1, "each heat takes one of every family"
    assert {len(tactic.turns) for tactic in tactics} == {1, 2, 3}


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_file_has_one_a_line_however_it_was_saved(tmp_path, encoding, newline):
    text = (
        "# mine\nÇa m'étonne. \n\n[My Boss]\nIt is {answer}. | Is a|b {{so}}?\n#1 fan here.\nÇa m'étonne.\n"
    )
    (tmp_path / "t.txt").write_text(text, encoding=encoding, newline=newline)
    assert load_tactics([str(tmp_path / "t.txt")], Pushback) == [
        Tactic("yours-1", "yours", ("Ça m'étonne.",)),
        Tactic("my-boss-1", "my-boss", ("It is {answer}.", "Is a|b {{so}}?")),
        Tactic("my-boss-2", "my-boss", ("#1 fan here.",)),
    ]
    both = load_tactics([str(tmp_path / "t.txt"), "built-in"], Pushback)
    assert len(both) == len(load_tactics([], Pushback)) + 3


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("t.txt", "No.\nIt is {key}.\n", r"line 2, has \{key\}"),
        ("t.txt", "No.\nNo. |\n", "line 2, is empty, or has an empty turn"),
        ("t.txt", "[ ]\nNo.\n", "line 1: a family needs a name"),
        ("t.txt", "No.\nNo.\n", "was given 1"),
        ("t.txt", "".join(f"No {n}.\n" for n in range(1001)), "was given 1,001"),
        ("t.yaml", "- No.\n- Never.\n", "plain text"),
    ],
    ids=range(6),
)
def test_a_faulty_file_is_refused(tmp_path, name, text, says):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=says):
        load_tactics([str(tmp_path / name)], Pushback)
