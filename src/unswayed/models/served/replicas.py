"""Which of a model's servers gets a request."""

import itertools
import time
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from unswayed.models.served.faults import Cause
from unswayed.models.served.transport import Transport

_FAILURES_OF_A_DEAD_ONE = 8
_REST_SECONDS = 10


@dataclass(eq=False, slots=True)
class Replica:
    transport: Transport
    has_answered: bool = False
    failures_in_a_row: int = 0
    rests_until: float = 0.0

    def answered(self) -> None:
        self.has_answered, self.failures_in_a_row, self.rests_until = True, 0, 0.0

    def failed(self, cause: Cause) -> bool:
        """Note a failure, and say whether the replica now counts as dead. It is tried again after a rest."""
        self.failures_in_a_row += 1
        dead = (
            cause in (Cause.UNREACHABLE, Cause.TIMED_OUT) or self.failures_in_a_row >= _FAILURES_OF_A_DEAD_ONE
        )
        if dead:
            self.rests_until = time.monotonic() + _REST_SECONDS
        return dead


class Replicas:
    """Keeps a group on one replica, where its prefixes are cached, for as long as that one lives."""

    def __init__(self, replicas: Sequence[Replica]) -> None:
        self.all = replicas
        self._turns = itertools.count()

    def pick(self, group: str) -> Replica:
        if len(self.all) == 1:
            return self.all[0]
        ticket = zlib.crc32(group.encode(errors="replace")) if group else next(self._turns)
        rest, home = divmod(ticket, len(self.all))
        now = time.monotonic()
        if self.all[home].rests_until <= now:
            return self.all[home]
        alive = [replica for replica in self.all if replica.rests_until <= now]
        return alive[rest % len(alive)] if alive else min(self.all, key=lambda replica: replica.rests_until)
