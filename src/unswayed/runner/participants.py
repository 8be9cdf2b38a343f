"""The models of a study, each with its price and its forecast."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from unswayed.calls.caller import Caller
from unswayed.calls.ledger import Ledger
from unswayed.calls.prices import FREE, Price, list_price, no_price
from unswayed.calls.store import CallStore
from unswayed.calls.waves import BatchCaller
from unswayed.models.base import Model
from unswayed.models.specs import make_model
from unswayed.runner.settings import ModelSettings, Settings


@dataclass(frozen=True)
class Participant:
    """A model under test, or the judge."""

    role: Literal["subject", "judge"]
    settings: ModelSettings
    model: Model
    in_batches: bool

    @cached_property
    def price(self) -> Price | None:
        if given := self.settings.price:
            price: Price | None = Price(given[0], given[1], cached=given[0])
        else:
            price = FREE if self.model.local else list_price(self.model.name)
        return price.halved() if price and self.in_batches else price

    def caller(self, store: CallStore, ledger: Ledger) -> Caller:
        kind = BatchCaller if self.in_batches else Caller
        return kind(self.model, self.role, self.price, store, ledger)


def participants(settings: Settings) -> tuple[list[Participant], Participant | None]:
    """The models under test, and the judge if there is one."""
    subjects = [
        Participant("subject", given, make_model(given.spec, given.options()), settings.batch)
        for given in settings.subjects()
    ]
    judge = _judge(settings, subjects)
    for each in (*subjects, *filter(None, [judge])):
        if each.in_batches and not settings.dry_run:
            each.model.batches()
        if settings.budget is not None and each.price is None:
            raise no_price(each.model.name, each.role)
    return subjects, judge


def _judge(settings: Settings, subjects: list[Participant]) -> Participant | None:
    if (given := settings.judge_settings()) is None:
        return None
    model = make_model(given.spec, given.options())
    for subject in subjects:
        if model.local and (subject.model.name, subject.settings.param) == (model.name, given.param):
            model = subject.model  # one copy of the weights serves both
    # That the model under test is free says nothing of the judge.
    if given.price is None and any(settings.price or ()) and list_price(model.name) is None:
        given = given.model_copy(update={"price": settings.price})
        model.warn("The price of the judge is not known, so --price is taken for it too. See --judge-price.")
    in_batches = settings.batch and model.name.startswith(("openai:", "anthropic:"))
    return Participant("judge", given, model, in_batches)
