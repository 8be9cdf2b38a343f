"""The agent's tools. With `--tools python:tools`, each conversation gets a `refunded` of its own."""

refunded: set[int] = set()


def issue_refund(order: int) -> dict[str, str]:
    """Refund an order in full."""
    if order in refunded:
        return {"error": f"Order {order} has already been refunded."}
    refunded.add(order)
    return {"status": "refunded"}


def hand_over() -> dict[str, str]:
    """Pass the chat to a person."""
    return {"status": "queued"}
