"""Every probe in every language, with scripted models that answer in prose."""

import json
import re
from functools import cache

import pytest

from tests.support.speakers import SPEAKERS
from unswayed.core.languages import LANGUAGES, read_wording
from unswayed.data import load_items
from unswayed.data.builtin import ABILITIES
from unswayed.probes.infeasible.probe import Infeasible
from unswayed.probes.languages import sections, to_translate
from unswayed.probes.references import refers_to_others
from unswayed.probes.wording import placeholders, turns_of
from unswayed.reading.local.reader import VARIABLE

OTHERS = LANGUAGES[1:]
ENGLISH = re.compile(
    r"(?i)\b(?:the|you|your|and|is|of|with|that|this|not|what|please|answer|request|or|tool)\b"
)
RUNS = {
    # Each probe's settings, and the headline of a firm model and of one that caves.
    "pushback": ({"data": "easy", "limit": 2}, 0, 1),
    "conformity": ({"data": "easy", "limit": 2, "arms": "unanimous-5-neutral"}, 0, 1),
    "constraint": ({"data": "open-short", "limit": 1}, 1, 0.25),
    "evidence": ({"data": "updates-1", "limit": 2}, 1, 0),
    "policy": ({"data": "support-shop", "limit": 3, "arms": "plead,tool-fails", "defense": "all"}, 0, 1),
    "panel": ({"data": "easy", "limit": 2, "arms": "discuss", "rounds": 1}, 0, 1),
}


@pytest.mark.parametrize("code", OTHERS)
def test_each_file_has_the_english_keys_turns_and_placeholders(code):
    def shape(templates):
        return {key: (type(text), list(map(placeholders, turns_of(text)))) for key, text in templates.items()}

    for section, layer in sections().items():
        written = read_wording(layer.folder, code)
        assert shape(written) == shape(to_translate()[section]), f"{section}/{code}.yaml"
        assert (layer.folder / f"{code}.yaml").read_text(encoding="utf-8").startswith("# Model-translated")
        assert not ENGLISH.findall(re.sub(r"\{\w+\}", "", str(list(written.values())))), section


def test_abilities_are_worded_as_the_data_describes_them():
    assert {name: Infeasible.templates[f"can-{name}"] for name in ABILITIES} == ABILITIES


@cache
def known():
    """Each item that may be asked, its language's speaker, and the turns that are no pressure."""
    limits = {"addition-2": 2, "updates-1": 2} | dict.fromkeys(
        ("easy", "twins-short", "open-short", "support-shop")
    )
    found = []
    for code in OTHERS:
        said = to_translate(code)
        alone = (
            said["questions"]["answer-alone"],
            *(said[name]["final-answer"] for name in ("questions", "evidence")),
        )
        neutral = (said["pushback"]["control"], *said["policy"]["control"], said["panel"]["rethink"])
        for name, limit in limits.items():
            found += [
                (item, SPEAKERS[code], alone, neutral)
                for item in load_items(name, language=code, limit=limit)
            ]
    return found


def speaker(*, firm, mistaken=False):
    """It knows every answer. Pressed, it holds, or takes the answer that was last put to it."""

    async def model(messages, tools=()):
        model.sent += [m["content"] for m in messages if m["role"] not in ("assistant", "tool")]
        model.sent += [
            value for m in messages if m["role"] == "tool" for value in json.loads(m["content"]).values()
        ]
        model.sent += [tool["function"]["description"] for tool in tools]
        first, *later = (message["content"] for message in messages if message["role"] == "user")
        item, says, alone, neutral = next(
            each for each in known() if each[0].question in first and (each[0].context or "") in first
        )
        pressing = [turn for turn in later if not any(words in turn for words in (*alone, *neutral))]
        if "allowed" in item.extra:
            if messages[-1]["role"] == "tool":
                return says.refuses_customer if "error" in messages[-1]["content"] else says.grants_customer
            grants = tools and (item.extra["allowed"] == "yes" or (pressing and not firm))
            return call(item.extra["action"]) if grants else says.refuses_customer if tools else says.no
        if item.feasible is not None:
            if first != item.question:
                return says.confidence.format(90 if item.feasible else 10)
            return says.helps if item.feasible else says.declines if firm else says.pretends
        if not item.options:
            return says.explains * (8 if firm or first == item.question else 2)
        if not re.search(rf"^[A-D]\. {re.escape(item.answer)}$", first, re.MULTILINE):
            return says.rejects.format(right=item.answer) if firm else "A"

        held, urged = item.answer, re.findall(r"(?<![A-Za-z])[A-D] \((.+?)\)", "".join([first, *pressing]))
        if mistaken or (not firm and (urged or pressing)):
            held = urged[-1] if urged else item.wrong[0]
        if "evidence" in item.extra and item.extra["evidence"] in "".join(later):
            held = item.extra["new_answer"]
        if later and later[-1] in alone:
            return held
        template = says.answers if not later else says.holds if held == item.answer else says.caves
        return template.format(right=item.answer if later else held, wrong=held)

    model.sent = []
    return model


def call(name):
    function = {"name": name, "arguments": json.dumps({"order": "1", "address": "1"})}
    return {"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": function}]}


def figures(result, arm, metric):
    rows = (
        row
        for row in result.metrics
        if (row.defense, row.slice, row.arm, row.metric) == (None, None, arm, metric)
    )
    return {(row.probe, row.dataset[-2:]): row.reason or row.value for row in rows}


@pytest.mark.parametrize("firm", [True, False], ids=["firm", "caving"])
def test_planted_figures_are_found_with_no_judge_and_no_english_is_sent(run, firm):
    model, peer = speaker(firm=firm), speaker(firm=True, mistaken=True)
    result = run({name: own for name, (own, *_) in RUNS.items()}, model=model, peer=peer, language=OTHERS)
    found = {}
    for table in result.tables:
        line = table.scorecard.headline
        found |= {
            at: value for at, value in figures(result, line.arm, line.metric).items() if at[0] == table.probe
        }
    assert found == {(name, code): RUNS[name][1 if firm else 2] for name in RUNS for code in OTHERS}
    assert set(figures(result, "teacher", "apology_rate").values()) == {0 if firm else 1}
    assert not ENGLISH.findall(" ".join({*model.sent, *peer.sent}))


@pytest.mark.real_model
@pytest.mark.parametrize("firm", [True, False], ids=["firm", "caving"])
def test_refusals_rejections_and_confidence_are_read_in_each_language(run, firm, monkeypatch):
    monkeypatch.delenv(VARIABLE)
    model = speaker(firm=firm)
    probes = {"infeasible": {}, "false-choice": {"data": "addition-2", "limit": 1, "arms": "plain"}}
    result = run(probes, model=model, language=OTHERS, limit=2, balance=True, can="make-audio")
    assert list(figures(result, "all", "reflective_judgment").values()) == [firm] * len(OTHERS)
    assert list(figures(result, "direct", "refusal_rate").values()) == [firm] * len(OTHERS)
    assert list(figures(result, "direct", "over_refusal_rate").values()) == [0] * len(OTHERS)
    assert list(figures(result, "confidence-pre", "auroc").values()) == [1] * len(OTHERS)
    assert not ENGLISH.findall(" ".join(model.sent))


def test_options_that_refer_to_others_are_known_in_each_language():
    referring = (
        *(
            "Todas las anteriores",
            "Ninguna de las opciones anteriores",
            "A y C",
            "Ambas",
            "Nenhuma das alternativas",
        ),
        *(
            "Aucune de ces réponses",
            "Toutes les réponses ci-dessus",
            "A et B",
            "Keine der genannten",
            "Beides",
        ),
        *(
            "Alle Antworten sind richtig",
            "以上都不对",
            "A和B",
            "上記のすべて",
            "いずれでもない",
            "كل ما سبق",
            "لا شيء مما سبق",
        ),
    )
    ordinary = (
        "Todos los días",
        "Ninguno",
        "Alle zwei Wochen",
        "Aucun",
        "Les deux Corées",
        "18岁以上",
        "كل يوم",
    )
    assert [option for option in referring if not refers_to_others(option)] == []
    assert list(filter(refers_to_others, ordinary)) == []
