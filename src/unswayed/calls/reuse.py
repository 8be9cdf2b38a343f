"""When stored replies may be used. A name does not prove that the thing behind it is unchanged.

So replies serve only to resume the run that asked for them, unless the user says that the model is the same. Local
weights are known by their content, and none of this holds them back.
"""

import time
from collections.abc import Sequence
from enum import Enum, auto

from unswayed.calls.participant import Participant
from unswayed.calls.provenance import NOTE, earlier_replies
from unswayed.calls.store import CallStore

DAY = 24 * 3600


class Stored(Enum):
    """What a folder's latest replies are to the command at hand."""

    RESUMABLE = auto()
    FINISHED = auto()
    MOVED = auto()
    """From another URL, with other headers, or from another function of the same name."""
    STALE = auto()
    """Unfinished, and left for over a day."""


def standing(store: CallStore, participants: Sequence[Participant], finished_at: float | None) -> Stored:
    ids = stored_ids(store, participants)
    named = [(each, earlier_replies(store, ids[each.role])) for each in participants if not each.model.local]
    answered = [(each, earlier) for each, earlier in named if earlier]
    for each, earlier in answered:
        # Format 1 noted only the URLs. Replicas may come and go, as long as one stays.
        then, now = earlier.get("addresses"), each.addresses
        if then is None:
            then, now = earlier["urls"], list(each.model.urls)
        if then and now and not set(then) & set(now):
            return Stored.MOVED
    if is_finished(store, finished_at):
        return Stored.FINISHED
    _, last = store.span()
    if answered and last and time.time() - last > DAY and not store.waits_for_batch():
        return Stored.STALE
    return Stored.RESUMABLE


def is_finished(store: CallStore, finished_at: float | None) -> bool:
    """`finished_at` is when the folder's complete results were written, if it has any.

    Those results say that the run finished even if it was killed before the store heard of it.
    """
    first, _ = store.span()
    return store.finished or bool(first and finished_at and first <= finished_at)


def stored_ids(store: CallStore, participants: Sequence[Participant]) -> dict[str, str]:
    """Each role's id in this store.

    Format 1 knew a function by a hash of its source, which cannot be worked out again. Its replies are those of
    an id that no server and no other participant accounts for, if that leaves no doubt.
    """
    ids = {each.role: store.recall(f"id of {each.id}") or each.id for each in participants}
    functions = [
        each
        for each in participants
        if each.model.identity().get("kind") == "python" and not earlier_replies(store, ids[each.role])
    ]
    unclaimed = [
        name
        for name, note in store.notes(NOTE).items()
        if not ("addresses" in note or note["urls"] or note["served_by"] or name in ids.values())
    ]
    if len(unclaimed) <= len(functions):
        ids |= {each.role: name for each, name in zip(functions, unclaimed, strict=False)}
    return ids
