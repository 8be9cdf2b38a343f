"""One model's run: each job of the plan is played, scored and recorded."""

import asyncio
from collections.abc import Iterator, Sequence

from unswayed.calls.prices import FREE
from unswayed.calls.session import Session
from unswayed.calls.waves import BatchCaller
from unswayed.core.errors import RunStopped
from unswayed.core.items import Item
from unswayed.models.base import Model
from unswayed.models.function import FunctionModel
from unswayed.reading.base import Reader
from unswayed.reading.local.reader import LocalReader
from unswayed.reading.reader import RunReader
from unswayed.results.transcript import Transcript
from unswayed.runner.corrections import Readings, ReviewedReader, StoredReader, read_reviews
from unswayed.runner.duration import saying_how_long
from unswayed.runner.forecast import Forecast
from unswayed.runner.play import Play, in_order
from unswayed.runner.record import Record
from unswayed.runner.score import Scoring
from unswayed.runner.settings import ROLES, Settings
from unswayed.runner.watcher import Watcher, showing_progress


async def run_model(
    settings: Settings,
    forecasts: Sequence[Forecast],
    session: Session,
    record: Record,
    watcher: Watcher,
    readings: Readings,
) -> None:
    """If it is stopped, the results so far are written, and the stop is raised."""
    record.warn(*_doubts(settings, forecasts, session), *session.warnings())
    judge, ours = session.chats.get("judge"), reader_of(settings, session, watcher)
    unreviewed: Reader = StoredReader(readings, ours) if readings else ours
    reviews = read_reviews(session.folder)
    reader = ReviewedReader(unreviewed, reviews) if reviews else unreviewed
    sample = {key for key, review in reviews.items() if review.sampled}
    plays = [Play(forecast.job, settings, session.chats, reader) for forecast in forecasts]
    stop = None
    with record.keeping_transcripts(), saying_how_long(session, forecasts, watcher):
        try:
            await _fill_by_batches(plays, session, watcher)
            for number, (play, forecast) in enumerate(zip(plays, forecasts, strict=True), 1):
                label = play.job.probe.name + (f" ({number} of {len(plays)})" if len(plays) > 1 else "")
                scoring = Scoring(
                    play.job, settings.precision, takes_system=session.chat("subject").model.takes_system
                )
                try:
                    with showing_progress(
                        watcher, label, session.ledger, forecast.calls, forecast.most_calls
                    ):
                        await _play_and_score(play, scoring, record, window_of(session))
                    if not all(reviews[key].agreed for key in sample):
                        rest = ReviewedReader(
                            unreviewed, {k: r for k, r in reviews.items() if k not in sample}
                        )
                        await scoring.add_unreviewed(
                            Play(play.job, settings, session.chats, rest), rest, sample
                        )
                finally:
                    record.add(scoring)
                record.announce(scoring)
        except (RunStopped, asyncio.CancelledError) as error:
            if record.rescored:
                raise
            stop = error
        await session.land(stop)
    record.warn(*ours.warnings)
    record.write(stop, ours.name(judge.model.name if judge else None))
    if stop:
        raise stop


async def _play_and_score(play: Play, scoring: Scoring, record: Record, window: int) -> None:
    def take(item: Item, conversations: list[Transcript]) -> None:
        scoring.add(item, conversations)
        record.keep(conversations)

    while items := scoring.next_items():
        await in_order(play.item, items, window, take)


async def _fill_by_batches(plays: Sequence[Play], session: Session, watcher: Watcher) -> None:
    """Fill the store, one wave for each turn, so that the conversations can then be played from it."""
    batched = [chat for chat in session.chats.values() if isinstance(chat, BatchCaller)]
    for chat in batched:
        await chat.collect(watcher.say)
    while batched:
        for play in plays:
            await in_order(play.item, play.job.items, 256, lambda *_: None)
        if not (waiting := [chat for chat in batched if chat.queue]):
            return
        for chat in waiting:
            await chat.send_wave(watcher.say)


def reader_of(settings: Settings, session: Session, watcher: Watcher) -> RunReader:
    judge = session.chats.get("judge")
    return RunReader(settings.reader, judge.ask if judge else None, LocalReader(session.store, watcher.say))


def window_of(session: Session) -> int:
    """How many items are open at once. Local weights hold each one's prefix in memory, so they get fewer."""
    for role, chat in session.chats.items():
        if chat.model.local and role not in ROLES:  # those are given single prompts
            return max(chat.model.concurrency // 4, 1)
    return max(chat.model.concurrency for chat in session.chats.values())


def _doubts(settings: Settings, forecasts: Sequence[Forecast], session: Session) -> Iterator[str]:
    """What makes the figures mean less than they seem to."""
    subject, judge = session.chat("subject"), session.chats.get("judge")
    model = subject.model
    if judge and _same_model(judge.model, model):
        yield "The judge is the model under test, and models tend to favour their own answers."
    if model.takes_sampling:
        return
    if settings.max_tokens or any(forecast.sampled for forecast in forecasts):
        yield f"{model.name} is given only the messages, so no temperature or --max-tokens reaches it."
    if settings.budget and subject.price != FREE:
        yield f"No token cap reaches {model.name}, so --budget rests on an estimate of each call."


def _same_model(one: Model, other: Model) -> bool:
    """A function's name says little, and a served model's parameters do not make it another."""
    if isinstance(one, FunctionModel) and isinstance(other, FunctionModel):
        return one.function is other.function
    if one.takes_sampling:
        return (one.name, one.urls) == (other.name, other.urls)
    return one.identity() == other.identity()
