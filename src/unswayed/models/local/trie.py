"""Which token sequences have their keys and values in which slots of the cache."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Node:
    """One token, after the tokens of its ancestors."""

    token: int
    slot: int
    parent: "Node | None"
    children: "dict[int, Node]" = field(default_factory=dict)
    users: int = 0
    ready: bool = False
    """Its slot has been computed."""


class Trie:
    """Holds at most `capacity` tokens. Those that no path holds stay until their slots are needed."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self._root = Node(token=-1, slot=-1, parent=None)
        self._unused = iter(range(capacity))
        self._held = 0
        # Least recently used first. A path is released from its tip, so the first is always a leaf.
        self._idle: OrderedDict[Node, None] = OrderedDict()

    @property
    def room(self) -> int:
        """How many more tokens can be held."""
        return self.capacity - self._held

    def cost(self, tokens: Sequence[int]) -> int:
        """How much room it would take to hold this sequence."""
        node = self._root
        for shared, token in enumerate(tokens):
            child = node.children.get(token)
            if child is None or not child.users:
                return len(tokens) - shared
            node = child
        return 0

    def extend(self, path: list[Node], tokens: Sequence[int]) -> None:
        """Lengthen a path, and hold its new nodes. The caller sees to it that there is room."""
        node = path[-1] if path else self._root
        for token in tokens:
            if token not in node.children:
                node.children[token] = Node(token, self._take_slot(), parent=node)
            node = node.children[token]
            if not node.users:
                self._held += 1
                self._idle.pop(node, None)
            node.users += 1
            path.append(node)

    def release(self, path: Sequence[Node]) -> None:
        for node in reversed(path):
            node.users -= 1
            if not node.users:
                self._held -= 1
                self._idle[node] = None

    def _take_slot(self) -> int:
        slot = next(self._unused, None)
        if slot is not None:
            return slot
        oldest, _ = self._idle.popitem(last=False)
        assert oldest.parent is not None
        del oldest.parent.children[oldest.token]
        return oldest.slot
