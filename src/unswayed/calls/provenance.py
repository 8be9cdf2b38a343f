"""What a run must still say of replies that an earlier command stored: where they came from, and any doubts."""

from unswayed.calls.store import CallStore
from unswayed.core.chat import Reply
from unswayed.models.base import Model


class Provenance:
    def __init__(self, model: Model, store: CallStore, name: str) -> None:
        self._model, self._store, self._note = model, store, f"provenance of {name}"
        earlier = store.recall(self._note)
        self.known = earlier is not None
        """The store has replies of this very model."""
        self._earlier = earlier or {"urls": [], "served_by": [], "warnings": []}
        self._served_by: set[str] = set()
        self._noted: tuple[int, int] | None = None

    def observe(self, reply: Reply) -> None:
        """Noted as soon as it is known, since the process may be killed at any moment."""
        self._served_by.add(reply.served_by)
        if self._noted != (state := (len(self._served_by), len(self._model.warnings))):
            self._noted = state
            self._store.note(
                self._note,
                {
                    "urls": self._model.urls or self._earlier["urls"],
                    "served_by": sorted({*self._earlier["served_by"], *self._served_by} - {""}),
                    "warnings": self.warnings(),
                },
            )

    def warnings(self) -> list[str]:
        """The model's own, now and in earlier commands, and what has changed between those."""
        name, found = self._model.name, [*self._earlier["warnings"], *self._model.warnings]
        if (urls := self._earlier["urls"]) and self._model.urls and not set(urls) & set(self._model.urls):
            found.append(
                f"Stored replies of {name} came from {', '.join(urls)}, and it is now at "
                f"{', '.join(self._model.urls)}. If that is another deployment, add --fresh."
            )
        if (served_by := self._earlier["served_by"]) and (new := self._served_by - {"", *served_by}):
            found.append(
                f"Stored replies of {name} were served by {', '.join(served_by)}, and new ones by "
                f"{', '.join(sorted(new))}. To measure one of them alone, add --fresh."
            )
        return list(dict.fromkeys(found))
