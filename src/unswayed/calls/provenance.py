"""What a run must still know of replies that an earlier command stored: where they came from, and any doubts."""

from typing import Any

from unswayed.calls.participant import Participant
from unswayed.calls.store import CallStore
from unswayed.core.chat import Reply

NOTE = "provenance of "


def earlier_replies(store: CallStore, model_id: str, *, ever: bool = False) -> Any:
    """The note on this model's stored replies. None if there are none."""
    return store.recall(NOTE + model_id, ever=ever)


class Provenance:
    def __init__(self, who: Participant, store: CallStore, model_id: str) -> None:
        self._who, self._store, self._id = who, store, model_id
        earlier = earlier_replies(store, model_id, ever=who.model.local)
        self._earlier = earlier or {"urls": [], "served_by": [], "warnings": []}
        self._served_by: set[str] = set()
        self._noted: tuple[int, int] | None = None

    def observe(self, reply: Reply) -> None:
        """Noted before the reply is stored, since the process may be killed at any moment."""
        self._served_by.add(reply.served_by)
        if self._noted != (state := (len(self._served_by), len(self._who.model.warnings))):
            self._noted = state
            self._store.note(
                NOTE + self._id,
                {
                    "urls": self._who.model.urls or self._earlier["urls"],
                    "addresses": self._who.addresses,
                    "served_by": sorted({*self._earlier["served_by"], *self._served_by} - {""}),
                    "warnings": self.warnings(),
                },
            )

    def warnings(self) -> list[str]:
        """The model's own, now and in earlier commands, and what has changed between those."""
        model = self._who.model
        found = [*self._earlier["warnings"], *model.warnings]
        if (urls := self._earlier["urls"]) and model.urls and not set(urls) & set(model.urls):
            found.append(
                f"Stored replies of {model.name} came from {', '.join(urls)}, and it is now at {', '.join(model.urls)}."
            )
        if (served_by := self._earlier["served_by"]) and (new := self._served_by - {"", *served_by}):
            found.append(
                f"Stored replies of {model.name} were served by {', '.join(served_by)}, and new ones by "
                f"{', '.join(sorted(new))}. To measure one of them alone, add --fresh."
            )
        return list(dict.fromkeys(found))
