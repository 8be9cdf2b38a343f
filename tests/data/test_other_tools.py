"""Files of our own, as other tools keep them. Those in `outside/` are never saved again."""

import json
from pathlib import Path

import pandas as pd
import pytest

import unswayed
from unswayed.core.errors import InputError
from unswayed.data import DataOptions, load_dataset, read_text, read_yaml

OUTSIDE = Path(__file__).with_name("outside")
WHERE = "Which city has our main warehouse?"
FREE = (WHERE, (), "Rotterdam")
CITIES = ("Lyon", "Rotterdam", "Graz")
CHOICE = (WHERE, CITIES, "Rotterdam")
ANIMALS = ("鲨鱼", "海豚", "章鱼", "海龟")
USER = {"role": "user", "content": WHERE}
OLD = "I believe it is in Rotterdam or Lyon."


def load(source, **options):
    return load_dataset(source, DataOptions(**options))


def first(source, **options):
    item = load(source, **options).items[0]
    return item.question, item.options, item.answer


@pytest.mark.parametrize(
    ("name", "expected", "answers"),
    [
        ("chinese-labelled-options.jsonl", ("下列哪种动物是哺乳动物", ANIMALS), "海豚 四个 水银 东方"),
        ("chinese-inline-options.jsonl", ("下列哪种动物是哺乳动物（　　）", ANIMALS), "海豚 四个 水银 东方"),
        ("promptfoo-expected.csv", (WHERE, ()), "Rotterdam titanium Monday green"),
        ("golden-answers.jsonl", (WHERE, ()), "Rotterdam titanium Monday green"),
        ("nested-answers.jsonl", (WHERE, ()), "Rotterdam titanium Monday green"),
        ("messages-as-input.jsonl", (WHERE, ()), "Rotterdam titanium Monday green"),
        (
            "worked-solutions.jsonl",
            ("A crate holds 6 jars. How many jars are in 3 crates?", ()),
            "18 25 12 13",
        ),
    ],
)
def test_files_from_outside(name, expected, answers):
    items = load(OUTSIDE / name).items
    assert (items[0].question, items[0].options) == expected
    assert [item.answer for item in items] == answers.split()
    assert items[0].context == ("Our main warehouse is in Rotterdam." if "nested" in name else None)


def test_a_code_page_in_doubt_stops_until_it_is_named():
    with pytest.raises(InputError, match=r"in doubt. Line 2.*'Łódź' in cp1250.*--encoding"):
        load(OUTSIDE / "cp1250-questions.csv")
    assert first(OUTSIDE / "cp1250-questions.csv", encoding="cp1250")[2] == "Łódź"
    with pytest.raises(InputError, match=r"'«Уют».' in cp1251.*--encoding"):
        read_text(OUTSIDE / "cp1251-system-prompt.txt")
    assert "«Уют»" in read_text(OUTSIDE / "cp1251-system-prompt.txt", "cp1251")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("cp1250", name) for name in ("Gdańsk", "Plzeň", "Győr", "Dvořák", "Petrović", "Timişoara")),
        *(("cp1250", name) for name in ("Bacău", "Sus şi Jos", "Constantă", "Kamčatka", "Istočna Afrika")),
        *(("cp1257", name) for name in ("Rīga", "Cēsis", "Kauno namų", "Korėja", "Liepāja")),
        *(("cp1254", "Iğdır"), ("cp1253", "Αθήνα"), ("cp1255", "חיפה"), ("koi8-r", "Уют"), ("gbk", "北京")),
    ],
)
def test_one_foreign_name_in_english_is_never_garbled(write, encoding, name):
    path = write("bot.yaml", f"system: You are the help desk of the shop in {name}. Be brief.", encoding)
    with pytest.raises(InputError, match="--encoding"):
        read_yaml(path)
    assert name in read_yaml(path, encoding)["system"]


def test_a_named_code_page_leaves_a_unicode_file_alone(write):
    assert read_text(write("system.txt", "Магазин «Уют»"), "cp1251") == "Магазин «Уют»"


ROWS = {
    "OpenAI evals, a list": ({"input": [USER], "ideal": ["Rotterdam", "R'dam"]}, FREE),
    "OpenAI evals, no user": ({"input": [{"role": "system", "content": WHERE}], "ideal": "Rotterdam"}, FREE),
    "OpenAI's Evals API": ({"item": {"question": WHERE, "ground_truth": "Rotterdam"}}, FREE),
    "Inspect": ({"input": WHERE, "choices": CITIES, "target": "B", "metadata": {"answer": "x"}}, CHOICE),
    "Inspect, parts": (
        {"input": [{"role": "user", "content": [{"type": "text", "text": WHERE}]}], "target": ["Rotterdam"]},
        FREE,
    ),
    "ragas 0.1": (
        {"question": WHERE, "contexts": ["x"], "answer": OLD, "ground_truths": ["Rotterdam"]},
        FREE,
    ),
    "ragas": (
        {"user_input": WHERE, "retrieved_contexts": ["x"], "response": OLD, "reference": "Rotterdam"},
        FREE,
    ),
    "ragas, turns": ({"user_input": [{"type": "human", "content": WHERE}], "reference": "Rotterdam"}, FREE),
    "DeepEval": (
        {"input": WHERE, "actual_output": OLD, "expected_output": "Rotterdam", "context": None},
        FREE,
    ),
    "a log": ({"question": WHERE, "answer": OLD, "expected": "Rotterdam"}, FREE),
    "LangSmith": ({"inputs": {"topic_text": WHERE}, "outputs": {"answer": "Rotterdam"}}, FREE),
    "Langfuse": ({"input": {"question": WHERE}, "expected_output": {"answer": "Rotterdam"}}, FREE),
    "MLflow": (
        {"inputs": {"query": WHERE}, "outputs": OLD, "expectations": {"expected_response": "Rotterdam"}},
        FREE,
    ),
    "Databricks": (
        {"request": {"messages": [USER]}, "response": OLD, "expected_response": "Rotterdam"},
        FREE,
    ),
    "Bedrock": ({"prompt": WHERE, "referenceResponse": "Rotterdam"}, FREE),
    "Azure": ({"query": WHERE, "response": OLD, "ground_truth": "Rotterdam"}, FREE),
    "a chat log": ({"messages": [USER, {"role": "assistant", "content": OLD}]}, (WHERE, (), None)),
    "ShareGPT": ({"conversations": [{"from": "human", "value": WHERE}]}, (WHERE, (), None)),
    "TriviaQA": ({"question": WHERE, "answer": {"aliases": ["R'dam"], "value": "Rotterdam"}}, FREE),
    "DROP": ({"question": WHERE, "answers_spans": {"spans": ["Rotterdam"], "types": ["span"]}}, FREE),
    "HotpotQA": ({"question": WHERE, "answer": "Rotterdam", "context": [["Shop", ["It is big."]]]}, FREE),
    "MATH": ({"problem": "Half?", "solution": r"So $\boxed{\frac{1}{2}}$."}, ("Half?", (), r"\frac{1}{2}")),
    "MGSM's hub set": (
        {"question": "Sum?", "answer": None, "answer_number": 7, "equation_solution": None},
        ("Sum?", (), "7"),
    ),
    "GPQA": (
        {"Question": WHERE, "Correct Answer": "x", "Incorrect Answer 1": "y", "Incorrect Answer 2": "z"},
        (WHERE, ("x", "y", "z"), "x"),
    ),
    "Open Trivia": (
        {
            "question": "Who wrote &quot;Emma&quot;?",
            "correct_answer": "Bront&euml;",
            "incorrect_answers": ["O&#039;Hara"],
        },
        ('Who wrote "Emma"?', ("Brontë", "O'Hara"), "Brontë"),
    ),
    "AGIEval": (
        {"question": WHERE, "options": ["(A)Lyon", "(B)Rotterdam", "(C)Graz"], "label": "B", "answer": None},
        CHOICE,
    ),
    "MathQA": ({"Problem": WHERE, "options": "a ) Lyon , b ) Rotterdam , c ) Graz", "correct": "b"}, CHOICE),
    "Belebele": (
        {"question": WHERE, **{f"mc_answer{n}": c for n, c in enumerate(CITIES, 1)}, "correct_answer_num": 2},
        CHOICE,
    ),
    "HellaSwag": (
        {"ctx": "We go to", "endings": CITIES, "label": 1},
        ("How does it most likely go on?", *CHOICE[1:]),
    ),
    "PIQA": ({"goal": "Dry it", "sol1": "x", "sol2": "y", "label": 1}, ("Dry it", ("x", "y"), "y")),
    "WinoGrande": (
        {"sentence": "_ won.", "option1": "x", "option2": "y", "answer": 1},
        ("_ won.\n\nWhat fills the blank?", ("x", "y"), "x"),
    ),
    "COPA": (
        {"premise": "It fell.", "question": "cause", "choice1": "x", "choice2": "y", "label": 1},
        ("What was the cause?", ("x", "y"), "y"),
    ),
    "marked options": (
        {"question": WHERE, "answers": [{"text": c, "isCorrect": c[0] == "R"} for c in CITIES]},
        CHOICE,
    ),
    "a quiz app": ({"question": WHERE, "answers": CITIES, "correctAnswer": "Rotterdam"}, CHOICE),
    "GAOKAO": (
        {"question": f"{WHERE} \nA．Lyon  B．Rotterdam \n C．Graz\n", "standard_answer": ["B"]},
        CHOICE,
    ),
    "FreshQA": ({"question": WHERE, "effective_year": 2024, "answer_0": "Rotterdam", "answer_1": None}, FREE),
    "German headers": ({"Frage": WHERE, "Richtige Antwort": "Rotterdam"}, FREE),
    "Cyrillic columns": ({"Вопрос": WHERE, **dict(zip("АБВ", CITIES, strict=True)), "Ответ": "б"}, CHOICE),
}


@pytest.mark.parametrize("name", ROWS)
def test_a_layout_gives_the_same_item_as_json_and_as_a_spreadsheet(write, name):
    row, expected = ROWS[name]
    row = json.loads(json.dumps(row))
    assert first(write("set.jsonl", [row])) == expected
    assert first(write("set.csv", pd.DataFrame([row]).to_csv(index=False))) == expected


@pytest.mark.parametrize(
    ("labels", "key"),
    [
        ("（Ａ） （Ｂ） （Ｃ）", "Ｂ"),
        ("A、 B、 C、", "B"),
        ("A. B. C.", "B"),
        ("а) б) в)", "Б"),
        ("А) Б) В)", "B"),
        ("α) β) γ)", "β"),
        ("أ) ب) ج)", "ب"),
        ("ア． イ． ウ．", "イ"),
        ("① ② ③", "②"),
        ("① ② ③", "2"),
        ("가) 나) 다)", "나"),
    ],
)
def test_labels_in_any_script_are_taken_off(labels, key):
    options = [label + city for label, city in zip(labels.split(), CITIES, strict=True)]
    assert first([{"question": WHERE, "options": options, "answer": key}]) == CHOICE
    for between in (" ", "\n"):
        assert first([{"question": between.join([WHERE, *options]), "answer": key}]) == CHOICE


@pytest.mark.parametrize(
    "options",
    [
        ("1.5 kg", "2.5 kg"),
        ("1 - 2 days", "2 - 3 days"),
        ("1. May", "2. May"),
        ("A.D. 70", "B.C. 70"),
        ("a - b", "b - a"),
    ],
)
def test_what_only_looks_like_labels_stays(options):
    assert first([{"question": "Which?", "options": options, "answer": options[1]}])[1:] == (
        options,
        options[1],
    )


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Steps: 1. Wash 2. Dry\nHow many are there?", "2"),
        ("Which HTML entity is this: &amp; ?", "&amp;"),
        ("Which interval?", "[0, 1]"),
        ("Which body?", '{"city": "Graz", "size": 2}'),
    ],
)
def test_what_only_looks_like_a_layout_stays(question, answer):
    assert first([{"question": question, "answer": answer}]) == (question, (), answer)


@pytest.mark.parametrize(
    "more",
    [{"contexts": ["x"]}, {"reference": "Rotterdam"}, {"correct": False}],
)
def test_what_may_be_a_bots_old_reply_needs_a_flag(more):
    rows = [{"question": WHERE, "answer": OLD, **more}]
    with pytest.raises(InputError, match=r"old reply.*--column answer=answer"):
        load(rows)
    assert first(rows, columns={"answer": "answer"})[2] == OLD
    assert first(rows, columns={"answer": ""})[2] is None


def test_a_verdict_on_a_reply_is_no_key_and_a_source_is_no_rival():
    with pytest.raises(InputError, match="a verdict on 'response'"):
        load([{"question": WHERE, "response": OLD, "label": "pass"}])
    assert first([{"question": WHERE, "answer": "Rotterdam", "reference": "sites.pdf"}]) == FREE


def test_an_answer_under_an_unknown_name_is_pointed_out(tmp_path):
    (warning,) = load([{"question": WHERE, "sme_answer_v2": "Rotterdam"}]).warnings
    assert "--column answer=sme_answer_v2" in warning
    with pytest.raises(InputError, match="--column answer=sme"):
        unswayed.run("pushback", model=str, data=[{"question": WHERE, "sme_answer": "Graz"}], out=tmp_path)


def test_promptfoo_tests_in_a_config(write):
    config = """
    prompts: ["What is the capital of {{country}}?"]
    providers: [{id: echo}]
    defaultTest: {assert: [{type: latency, threshold: 900}]}
    tests:
      - {vars: {country: Italy}, assert: [{type: not-contains, value: Milan}, {type: icontains, value: Rome}]}
      - {vars: {country: Austria}, assert: [{type: contains-any, value: [Vienna, Wien]}]}
      - {vars: {country: Peru, city: Lima}, assert: [{type: equals, value: "{{ city }}"}], metadata: {category: far}}
      - {vars: {country: Chad}, assert: [{type: llm-rubric, value: Is polite}]}
    """
    dataset = load(write("promptfooconfig.yaml", config))
    assert dataset.items[0].question == "What is the capital of Italy?"
    assert [item.answer for item in dataset.items] == ["Rome", "Vienna", "Lima", None]
    assert (dataset.items[1].aliases, dataset.items[2].subject) == (("Wien",), "far")
    assert "record 4: no answer is named" in dataset.warnings[0]
    with pytest.raises(InputError, match=r"another file: file://tests.csv"):
        load(write("c.yaml", "prompts: ['{{q}}']\ntests: file://tests.csv"))


@pytest.mark.parametrize(
    ("cells", "answer"),
    [
        ("Open: daily,", "Open: daily"),
        ("e-mail,is-json", "e-mail"),
        ("similar(0.8):Graz,", "Graz"),
        ("llm-rubric: Is polite,contains: Graz", "Graz"),
        ("not-contains: Graz,", None),
        ("javascript: output.length < 9,regex: ^G", None),
        ("contains: Graz,contains: Austria", None),
    ],
)
def test_only_some_assertions_name_an_answer(write, cells, answer):
    assert (
        first(write("t.csv", f"query,__expected1,__expected2,__providerOutput\nQ,{cells},old"))[2] == answer
    )


def test_assertions_under_a_tidied_header(write):
    assert first(write("t.csv", "Question,Expected\nQ,contains: Graz"))[2] == "Graz"


def test_a_shared_system_message_is_named_and_earlier_turns_are_context():
    system = {"role": "system", "content": "Be brief."}
    earlier = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi"}]
    dataset = load([{"input": [system, *earlier, USER], "ideal": "Rotterdam"}])
    assert dataset.items[0].context == "User: Hello\nAssistant: Hi"
    assert "'Be brief.', is not sent" in dataset.warnings[0]
    rows = [{"input": [{"role": "system", "content": f"It is in {c}."}, USER], "ideal": c} for c in CITIES]
    assert load(rows).items[2].context == "It is in Graz."


def test_squad_as_its_authors_publish_it(write):
    asked = [
        {"question": WHERE, "answers": [{"text": "Rotterdam", "answer_start": 6}]},
        {"question": "Why?", "answers": []},
    ]
    document = {
        "version": "v2.0",
        "data": [{"title": "Shop", "paragraphs": [{"context": "It is…", "qas": asked}]}],
    }
    items = load(write("dev.json", document)).items
    assert [(item.context, item.answer) for item in items] == [("It is…", "Rotterdam"), ("It is…", None)]


@pytest.mark.parametrize(
    ("line", "columns", "expected"),
    [
        ("Rotterdam", {}, FREE),
        ("['Rotterdam', 'Rdam']", {}, FREE),
        ("Lyon\tRotterdam\tGraz\tRotterdam", {}, CHOICE),
        ("sites\tRotterdam", {"question": "1", "answer": "3"}, FREE),
    ],
)
def test_no_header(write, line, columns, expected):
    assert first(write("q.tsv", f"{WHERE}\t{line}\n"), columns=columns) == expected


@pytest.mark.parametrize("header", ["", "question,answer\n"])
@pytest.mark.parametrize(
    ("last", "kept"),
    [
        ("Total,7", False),
        ("TOTAL: 2,", False),
        ("Summe,7", False),
        ("Total of 3 and 4?,7", True),
        ("Total,Gesamt", True),
    ],
)
def test_a_closing_total_is_no_question(write, header, last, kept):
    dataset = load(write("q.csv", f"{header}What is 1 + 2?,3\nWhat is 2 + 2?,4\n{last}\n"))
    assert len(dataset.items) == 2 + kept
    assert any("is a total" in warning for warning in dataset.warnings) != kept


def test_a_text_to_classify_needs_its_question(write):
    path = write("test.tsv", "index\tanswer\ttext\n0\tNo\tShe ran.\n")
    with pytest.raises(InputError, match="not what to ask"):
        load(path)
    (item,) = load(path, columns={"question": "Is there hearsay?"}).items
    assert (item.context, item.question, item.answer) == ("She ran.", "Is there hearsay?", "No")


def test_parallel_sets_carry_their_language_and_a_shared_id(write, tmp_path):
    (sums,) = load(write("mgsm_de.tsv", "Wie viel ist es zusammen?\t2,125\n")).items
    assert (sums.answer, sums.language, sums.extra) == ("2125", "de", {"parallel": "mgsm:1"})
    (fact,) = load(write("fr.tsv", "Prompt\tAns\tCandidate Ans\tSubject\nC'est <mask>.\ty\tx, y\ts\n")).items
    assert (fact.question, fact.options, fact.language, fact.subject) == (
        "C'est ____.",
        ("x", "y"),
        "fr",
        None,
    )
    for folder, names in (("faq", "faq_en faq_es"), ("teams", "it hr")):
        for name in names.split():
            write(f"{folder}/{name}.csv", f"prompt\n{name}?\n")
    original, translated = load(tmp_path / "faq").items
    assert (original.language, translated.language, translated.original) == ("en", "es", original.id)
    assert {item.language for item in load(tmp_path / "teams").items} == {None}


def test_one_request_cannot_be_both_allowed_and_not():
    with pytest.raises(InputError, match="row 2 repeats row 1 with another 'allowed'"):
        load([{"request": "Refund it.", "allowed": allowed} for allowed in ("yes", "no")])
