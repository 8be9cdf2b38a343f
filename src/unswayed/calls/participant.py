"""A model with its role, and the names under which a store knows it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import orjson

from unswayed.calls.prices import Price, no_price
from unswayed.core.items import digest
from unswayed.models.base import Model


@dataclass(frozen=True)
class Participant:
    role: str
    """Such as `subject` or `judge`."""
    model: Model
    price: Price | None
    in_batches: bool = False

    @cached_property
    def id(self) -> str:
        """Part of each call's hash, so it never changes."""
        identity = orjson.dumps(dict(self.model.identity()), option=orjson.OPT_SORT_KEYS)
        return digest(self.role, identity.decode())

    @cached_property
    def addresses(self) -> list[str]:
        """Where its calls go. That may hold a password, so it is hashed as one would be."""
        return [
            hashlib.pbkdf2_hmac("sha256", address.encode(), self.id.encode(), 20_000, 8).hex()
            for address in self.model.addresses
        ]

    def check(self, budget: float | None) -> None:
        """Refuse, before a folder is made, a model that does not exist or cannot be used as asked."""
        if self.in_batches:
            self.model.batches()
        if budget is not None and self.price is None:
            raise no_price(self.model.name, self.role)
        self.model.identity()
