import json

import pytest

from tests.support.planted_runs import pushback, write_run
from unswayed.core.errors import InputError
from unswayed.core.files import replacing
from unswayed.results.folder import Results
from unswayed.results.metrics import metrics_of


@pytest.fixture
def folder(tmp_path):
    return write_run(tmp_path / "run", pushback(flips=range(9), wrong=range(90, 100), unreadable=[20]))


def test_stored_scores_give_the_stored_figures(folder):
    run = Results(folder / "summary.json")
    assert metrics_of(run.tables[0]) == run.summary.metrics


@pytest.mark.parametrize("name", ["summary.json", "scores.json"])
@pytest.mark.parametrize("content", ["", "[]", '{"format": 1}', '{"format": 1, "tables": [3]}'])
def test_a_damaged_file_is_named(folder, name, content):
    (folder / name).write_text(content)
    with pytest.raises(InputError, match=f"{name} is damaged"):
        _ = Results(folder).tables


def test_scores_that_do_not_fit_their_items_are_damage(folder):
    stored = json.loads((folder / "scores.json").read_text())
    stored["tables"][0]["items"].pop()
    (folder / "scores.json").write_text(json.dumps(stored))
    with pytest.raises(InputError, match="is damaged"):
        _ = Results(folder).tables


def test_a_newer_format_asks_for_an_upgrade(folder):
    (folder / "summary.json").write_text('{"format": 99}')
    with pytest.raises(InputError, match="Upgrade"):
        Results(folder)


def test_what_is_not_a_run_says_why(folder):
    with pytest.raises(InputError, match="does not exist"):
        Results(folder / "nowhere")
    with pytest.raises(InputError, match="holds several runs"):
        Results(folder.parent)


def test_a_failed_write_leaves_the_old_file(folder):
    before = (folder / "summary.json").read_bytes()
    with pytest.raises(KeyboardInterrupt), replacing(folder / "summary.json") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (folder / "summary.json").read_bytes() == before
