"""Other tools' and public sets' layouts, each turned into our plain columns."""

from collections.abc import Mapping

from unswayed.data.layouts.conversations import from_conversations
from unswayed.data.layouts.known import Layout, find_layout
from unswayed.data.layouts.nesting import opened
from unswayed.data.layouts.promptfoo import from_promptfoo
from unswayed.data.table import Faults, Table


def in_plain_columns(table: Table, mapping: Mapping[str, str], faults: Faults) -> tuple[Table, Layout]:
    """A user who names the question's column has said what the layout is."""
    table = opened(table, mapping)
    tests = from_promptfoo(table, mapping)
    table = from_conversations(tests or table, mapping, faults)
    layout = find_layout(table) if table.rows and "question" not in mapping and not tests else None
    if layout:
        return layout.applied(table, mapping, faults), layout
    return table, Layout("plain", published=False, unanswered=bool(tests))
