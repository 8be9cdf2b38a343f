"""From a model's settings to a participant: the model, its role and its price."""

from dataclasses import replace

from unswayed.calls.participant import Participant
from unswayed.calls.prices import FREE, Price, list_price, price_flag
from unswayed.models.base import Model
from unswayed.models.specs import make_model
from unswayed.runner.peers import meant
from unswayed.runner.settings import ModelSettings, Settings


def participant(
    role: str, given: ModelSettings, *, in_batches: bool = False, model: Model | None = None
) -> Participant:
    model = model or make_model(given.spec, given.options())
    if given.price:
        price: Price | None = Price(given.price[0], given.price[1], cached=given.price[0])
    else:
        price = _listed(model)
    return Participant(role, model, price.halved() if price and in_batches else price, in_batches)


def participants(settings: Settings) -> tuple[list[Participant], list[Participant]]:
    """The models under test, and those that take part beside each of them."""

    def made(given: ModelSettings) -> Model:
        return make_model(given.spec, replace(given.options(), encoding=settings.encoding))

    subjects = [
        participant("subject", given, in_batches=settings.batch, model=made(given))
        for given in settings.subjects()
    ]
    loaded = {
        _weights(given): (each.model, given)
        for given, each in zip(settings.subjects(), subjects, strict=True)
    }
    others = []
    for role, given in settings.others().items():
        model = made(given)
        if model.local:  # one copy of the weights serves all, unless it is to think differently
            theirs, how = loaded.setdefault(_weights(given), (model, given))
            if given.reasoning in (None, how.reasoning) and given.reasoning_tokens in (
                None,
                how.reasoning_tokens,
            ):
                model = theirs
        # That the model under test is free says nothing of the others.
        if given.price is None and any(settings.price or ()) and _listed(model) is None:
            given = given.model_copy(update={"price": settings.price})
            model.warn(
                f"The price of the {role} is not known, so --price is taken for it too. See {price_flag(role)}."
            )
        in_batches = settings.batch and model.name.startswith(("openai:", "anthropic:"))
        others.append(participant(role, given, in_batches=in_batches, model=model))
    return subjects, others


def _listed(model: Model) -> Price | None:
    return FREE if model.local else list_price(model.name, next(iter(model.urls), ""), model.tier)


def _weights(given: ModelSettings) -> str:
    return repr((meant(given.spec), sorted(given.param.items())))
