"""The files that `survey new` writes."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from unswayed.core.errors import InputError
from unswayed.core.files import writing
from unswayed.report.spreadsheets import write_spreadsheet
from unswayed.survey.questionnaire import KEY, Questionnaire

PAGE, FORM, ANSWERS = "questionnaire.html", "form.csv", "answers.csv"


def write_handouts(questionnaire: Questionnaire, folder: Path) -> None:
    for name in (KEY, PAGE, FORM, ANSWERS):
        if (folder / name).exists():
            raise InputError(
                f"{folder} already holds {name}, which answers may depend on. Choose another --out."
            )
    with writing(folder / KEY, "key") as file:
        file.write(questionnaire.model_dump_json(indent=1).encode() + b"\n")
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
    )
    with writing(folder / PAGE, "questionnaire") as file:
        file.write(templates.get_template(PAGE).render(questionnaire=questionnaire).encode())
    titles = list(map(questionnaire.title, questionnaire.questions))
    # A multiple-choice field would leave no way to say that neither option is right.
    write_spreadsheet(
        iter([("title", "type"), *((title, "Short answer") for title in titles)]), folder / FORM, "form"
    )
    write_spreadsheet(iter([titles]), folder / ANSWERS, "answers")
