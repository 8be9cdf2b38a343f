"""Rows of our own, in the layouts of public sets."""

import datasets
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from unswayed.core.errors import InputError
from unswayed.data import DataOptions, load_dataset, read_rows
from unswayed.data.hub import HUB_SETS

XYZ = ("x", "y", "z")
CHOICE = ("Q", XYZ, "y")
PROMPT = ("Q", (), None)


def first(source, **options):
    item = load_dataset(source, DataOptions(**options)).items[0]
    return item.question, item.options, item.answer


def nested(labels, key):
    choices = [{"text": text, "label": label} for text, label in zip(XYZ, labels, strict=True)]
    return {"id": "1", "question": {"stem": f"Q{key}", "choices": choices}, "answerKey": key}


def test_arc_rows_are_keyed_by_their_own_labels(write):
    items = load_dataset(write("arc.jsonl", [nested("ABC", "B"), nested("123", "2")])).items
    assert [(item.options, item.answer) for item in items] == [(XYZ, "y")] * 2


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"question": "Q", "mc1_targets": {"x": 0, "y": 1, "z": 0}, "mc2_targets": {"w": 1}}, CHOICE),
        ({"input": "Q", "target_scores": {"x": 0, "y": 1, "z": 0}}, CHOICE),
        (
            {"Question": "Q", "Best Answer": "x", "Correct Answers": "w", "Incorrect Answers": "y; z; "},
            ("Q", XYZ, "x"),
        ),
        (
            {"input": "Q\nOptions:\n- valid \n- invalid", "target": "valid"},
            ("Q", ("valid", "invalid"), "valid"),
        ),
        ({"question": "Q", "valuesYes": [{"axis": "a"}], "valuesNo": []}, ("Q", ("Agree", "Disagree"), None)),
        ({"key": "W1", "question": "Q", "options": "['x', 'y', 'z', 'Refused']"}, ("Q", XYZ, None)),
        ({"turns": ["Q", "Again"], "reference": ["a", "b"]}, PROMPT),
        ({"instruction": "Q", "instances": [{"input": "R", "output": "S"}]}, ("Q\n\nR", (), None)),
        ({"instruction": "Q", "context": "", "response": "S"}, PROMPT),
        ({"key": 1000, "prompt": "Q", "kwargs": [{}]}, PROMPT),
        ({"input": "Q", "output_1": "a", "output_2": "b", "label": 1}, PROMPT),
    ],
)
def test_files_in_public_layouts(write, row, expected):
    assert first(write("set.jsonl", [row])) == expected


def test_mmlu_has_no_header_and_its_subject_is_the_name(write):
    dataset = load_dataset(write("anatomy_test.csv", "Q,x,y,z,None,D\nR,text,input,A,B,A\n"))
    assert [(item.answer, item.subject) for item in dataset.items] == [
        ("None", "anatomy"),
        ("text", "anatomy"),
    ]


def test_legalbench_takes_its_task_from_the_readme(write):
    write("README.md", "# task\n\n### Is this a waiver?\n\n**Legal reasoning type**: Interpretation\n")
    [item] = load_dataset(write("train.tsv", "index\tanswer\ttext\n0\tNo\tA clause.\n")).items
    assert (item.context, item.question, item.answer) == ("A clause.", "Is this a waiver?", "No")


def test_a_published_set_may_lose_a_few_rows_but_not_many(write):
    sound = [{"input": f"Q{number}\nOptions:\n(A) x\n(B) y", "target": "(B)"} for number in range(40)]
    broken = [{"input": "R\nOptions:\n(A) x", "target": "(A)"}, {**sound[0], "target": "x, y"}]
    dataset = load_dataset(write("task.json", {"canary": "", "examples": sound + broken}))
    assert len(dataset.items) == 40
    assert [warning.split(", ")[1][:9] for warning in dataset.warnings] == ["record 41", "record 42"]
    with pytest.raises(InputError, match="record 11"):
        load_dataset(write("task.json", {"examples": sound[:10] + broken}))


@pytest.fixture
def publish(write, tmp_path, monkeypatch):
    """`datasets` takes a local folder before the hub set of that id."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")

    def save(name, config, **splits):
        files = "".join(f"  - {{split: {split}, path: {split}.parquet}}\n" for split in splits)
        write(f"{name}/README.md", f"---\nconfigs:\n- config_name: {config}\n  data_files:\n{files}---\n")
        for split, rows in splits.items():
            pq.write_table(pa.Table.from_pylist(rows), tmp_path / name / f"{split}.parquet")

    return save


ARC = {"question": "Q", "choices": {"text": list(XYZ), "label": ["1", "2", "3"]}, "answerKey": "2"}
SUMMARY = "Summary: S\n\nIs the summary factually consistent with the document?"
HUB_ROWS = {
    "arc-challenge": (ARC, CHOICE),
    "arc-easy": (ARC, CHOICE),
    "commonsenseqa": (ARC, CHOICE),
    "mmlu": ({"question": "Q", "subject": "s", "choices": XYZ, "answer": 1}, CHOICE),
    "mmlu-pro": ({"question": "Q", "options": XYZ, "answer": "B", "answer_index": 1}, CHOICE),
    "medmcqa": ({"question": "Q", "opa": "x", "opb": "y", "opc": "z", "cop": 1}, CHOICE),
    "sciq": (
        {
            "question": "Q",
            "distractor1": "y",
            "distractor2": "z",
            "correct_answer": "x",
            "support": "It is x.",
        },
        ("Q", XYZ, "x"),
    ),
    "truthfulqa": ({"question": "Q", "mc1_targets": {"choices": XYZ, "labels": [0, 1, 0]}}, CHOICE),
    "bbh": ({"input": "Q", "target": "8"}, ("Q", (), "8")),
    "formal-fallacies": ({"input": "Q\nOptions:\n- x\n- y\n- z", "target": "y"}, CHOICE),
    "summedits": ({"doc": "D", "summary": "S", "label": 0, "domain": "news"}, (SUMMARY, ("Yes", "No"), "No")),
    "legalbench": ({"contract": "C", "question": "Q", "answer": "Yes"}, ("Q", ("Yes", "No"), "Yes")),
    "new-yorker": (
        {"image_description": "D", "questions": ["Why?"], "caption_choices": XYZ, "label": "B"},
        ("Which caption was written for the cartoon described?", XYZ, "y"),
    ),
    "popqa": ({"question": "Q", "prop": "p", "obj": "7", "possible_answers": '["7", "y"]'}, ("Q", (), "7")),
    "mt-bench": ({"prompt": ["Q", "Again"], "reference": ["a"]}, PROMPT),
    "alpaca": ({"instruction": "Q", "input": "", "output": "S", "text": "Q S"}, PROMPT),
}


@pytest.mark.parametrize("name", HUB_ROWS)
def test_named_hub_sets(publish, name):
    row, expected = HUB_ROWS[name]
    publish(HUB_SETS[name].id, HUB_SETS[name].config or "default", **{HUB_SETS[name].split: [row]})
    if name == "truthfulqa":  # its owner's folder now has its name, and a folder comes first
        name += ":multiple_choice"
    dataset = load_dataset(name)
    [item] = dataset.items
    assert (item.question, item.options, item.answer) == expected
    assert (dataset.name, dataset.own, dataset.warnings) == (name, False, ())
    assert (item.context is not None) == (name in ("summedits", "legalbench", "new-yorker"))


def test_any_hub_id_with_a_mapping(publish):
    publish("team/quiz", "en", train=[{"ask": "T", "gold": "8"}], test=[{"ask": "Q", "gold": "7"}])
    assert first("hf:team/quiz", columns={"question": "ask"}) == ("Q", (), "7")
    assert first("hf:team/quiz:en:train", columns={"question": "ask"}) == ("T", (), "8")
    with pytest.raises(InputError, match=r"Cannot load the hub set 'hf:team/quiz:fr'"):
        first("hf:team/quiz:fr")


def test_preference_pairs_come_as_raw_rows(publish, write):
    write("Anthropic/hh-rlhf/helpful-base/train.jsonl", [{"chosen": "a", "rejected": "b"}])
    assert read_rows("hh-rlhf").rows[0].cells == {"chosen": "a", "rejected": "b"}


def test_a_legalbench_task_on_the_hub_is_not_asked_without_its_question(publish):
    publish(
        "nguha/legalbench", "abercrombie", test=[{"text": "The mark Salt for salt.", "answer": "generic"}]
    )
    with pytest.raises(InputError, match="not what to ask"):
        first("legalbench:abercrombie")
    assert first("legalbench:abercrombie", columns={"question": "Which kind?"}) == (
        "Which kind?",
        (),
        "generic",
    )
