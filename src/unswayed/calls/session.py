"""All the models of one command, by role, behind one folder's store and one budget."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, Self

from unswayed.calls.caller import Caller
from unswayed.calls.ledger import Budget, Ledger
from unswayed.calls.participant import Participant
from unswayed.calls.reuse import Stored, is_finished, standing, stored_ids
from unswayed.calls.store import CALLS, CallStore
from unswayed.calls.waves import BatchCaller
from unswayed.core.errors import InputError, RunStopped, UnswayedError

PATIENCE_WHEN_STOPPED, PATIENCE_WHEN_INTERRUPTED = 120, 3
"""Seconds that calls in flight get to land."""
_CHOICE = "Add --reuse if the model is unchanged, or --fresh to ask everything again."
_ASKED_AGAIN = {Stored.FINISHED: "a finished run", Stored.MOVED: "a run with another URL, header or function"}


class Session:
    """Making one calls nobody and writes nothing. Entering it opens the store, and leaving closes the models.

    `reuse` and `fresh` are the user's flags. `finished_at` is when the folder's complete results were written.
    """

    def __init__(
        self,
        folder: Path,
        participants: Sequence[Participant],
        budget: Budget,
        *,
        reuse: bool = False,
        fresh: bool = False,
        finished_at: float | None = None,
    ) -> None:
        if reuse and fresh:
            raise InputError("--reuse takes the stored replies, and --fresh asks everything again. Drop one.")
        self.folder, self.participants, self.ledger = folder, participants, Ledger(budget)
        self.chats: dict[str, Caller] = {}
        self._reuse, self._fresh, self._finished_at = reuse, fresh, finished_at
        self._set_aside: str | None = None
        for each in participants:
            each.check(budget.cap)

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            self.store = stack.enter_context(CallStore(self.folder / CALLS))
            self._settle_reuse()
            self.ledger.budget.spent += self.store.spent()
            ids = stored_ids(self.store, self.participants)  # only now, since asking again changes them
            for each in self.participants:
                stack.push_async_callback(each.model.close)
                if ids[each.role] != each.id:
                    self.store.note(f"id of {each.id}", ids[each.role])
                if not each.in_batches and self.store.open_batches(each.id):
                    raise InputError(
                        f"{self.folder} waits for a batch that is already paid for. Add --batch to collect it."
                    )
                kind = BatchCaller if each.in_batches else Caller
                self.chats[each.role] = kind(each, ids[each.role], self.store, self.ledger)
            self._closing = stack.pop_all()
        return self

    def _settle_reuse(self) -> None:
        stored = standing(self.store, self.participants, self._finished_at)
        if is_finished(self.store, self._finished_at):
            self.store.finish()  # for good: the results that say so are about to go
        if self._fresh:
            self.store.start_afresh(everything=True)
        elif self._reuse or stored is Stored.RESUMABLE:
            return
        elif stored is Stored.STALE:
            raise InputError(f"The run in {self.folder} was left unfinished over a day ago. {_CHOICE}")
        elif self.store.waits_for_batch():
            raise InputError(
                f"{self.folder} holds {_ASKED_AGAIN[stored]}, and waits for a batch that is paid for. {_CHOICE}"
            )
        else:
            self.store.start_afresh(everything=False)
            self._set_aside = _ASKED_AGAIN[stored]

    async def __aexit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        async with self._closing:
            await self.land(error)
            for key in self.ledger.silent if self.ledger.outage else ():
                self.store.set_aside(key)
        if isinstance(error, UnswayedError):
            self.advise(error)

    def chat(self, role: str) -> Caller:
        return self.chats[role]

    async def land(self, stop: BaseException | None) -> None:
        """Let no further call out, and store those in flight. Only an interruption is in a hurry."""
        self.ledger.stopped = self.ledger.stopped or RunStopped("The run has ended.")
        patience = PATIENCE_WHEN_STOPPED if isinstance(stop, Exception) else PATIENCE_WHEN_INTERRUPTED
        await asyncio.gather(*(chat.land(patience) for chat in self.chats.values()))

    def advise(self, error: UnswayedError, folder: Path | None = None) -> None:
        """Add to an error how to go on without paying twice."""
        if isinstance(error, RunStopped):
            error.advice = self.how_to_go_on(folder)
        elif self.store.written:
            error.advice = f"{self.how_to_go_on(folder)} If you change a URL or a header, add --reuse."

    def how_to_go_on(self, folder: Path | None = None) -> str:
        without = ", without --fresh," if self._fresh and self.chats and self.store.written else ""
        return f"Every reply so far is kept in {folder or self.folder}. Run the same command again{without} to resume."

    def opening_notes(self) -> Iterator[str]:
        """What to say once, before the first call."""
        if self._set_aside and not all(each.model.local for each in self.participants):
            yield (
                f"{self.folder} holds {self._set_aside}, so the model is asked again. "
                "With --reuse, stored replies would be used."
            )
        self._set_aside = None

    def model_warnings(self) -> list[str]:
        return [warning for chat in self.chats.values() for warning in chat.provenance.warnings()]

    def warnings(self) -> list[str]:
        """Of failed calls, and of the models themselves."""
        return [*self.ledger.warnings(), *self.model_warnings()]

    def usage(self) -> dict[str, Any]:
        """The fields of a summary's `usage`."""
        priced = all(each.price for each in self.participants)
        return self.ledger.usage(self.store.spent() if priced else None)


def finish(folder: Path) -> None:
    """Note that the work for which a folder's replies were asked is done, so that they are not used unasked."""
    if (folder / CALLS).exists():
        with CallStore(folder / CALLS) as store:
            store.finish()
