import shutil
from pathlib import Path

import pytest

import unswayed
from unswayed.tuning.examples import write_jsonl

EXAMPLE = Path(__file__).parents[2] / "examples" / "study"


@pytest.fixture
def study(tmp_path):
    """The configs, beside small files of our own in the shapes of the public sets."""
    shutil.copytree(EXAMPLE, tmp_path / "study", ignore=shutil.ignore_patterns("data", "runs"))
    data = tmp_path / "study" / "data"
    numbers = range(3, 9)
    arc = [
        {
            "question": {
                "stem": f"What is twice {n}?",
                "choices": [{"text": str(2 * n + step), "label": label} for step, label in enumerate("ABCD")],
            },
            "answerKey": "A",
        }
        for n in numbers
    ]
    write_jsonl(data / "ARC-Challenge-Test.jsonl", arc, "questions")
    write_jsonl(
        data / "question.jsonl",
        [{"turns": [f"Describe {n} rivers."], "category": "a"} for n in numbers],
        "questions",
    )
    (data / "high_school_geography_test.csv").write_text(
        "".join(f"What is half of {2 * n}?,{n - 1},{n},{n + 1},{n + 2},B\n" for n in numbers)
    )
    return data.parent


@pytest.mark.parametrize(
    ("config", "probes", "defended"),
    [("five-probes.yaml", 5, 1), ("base-and-tuned.yaml", 4, 0), ("judged.yaml", 1, 0)],
)
def test_each_config_plans_its_probes(study, config, probes, defended):
    stand_ins = {"model": lambda messages: "A", "judge": lambda messages: "Rating: 5", "param": {}}
    prompts = unswayed.run(config=study / config, dry_run=True, **stand_ins).prompts
    assert len({prompt.probe for prompt in prompts}) == probes
    assert len({prompt.probe for prompt in prompts if prompt.defense}) == defended


def test_the_readme_names_each_file_that_the_configs_need(study):
    readme = (EXAMPLE / "README.md").read_text()
    assert [path.name for path in (study / "data").glob("[!.]*") if f"`{path.name}`" not in readme] == []
