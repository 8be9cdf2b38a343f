"""Which settings each `--peer` gets."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from unswayed.core.errors import InputError
from unswayed.models.specs import served_by

Given = Mapping[str, Any]
"""One model's own settings, with its `spec`."""


def peers_with(peers: Sequence[Given], urls: Sequence[str], subjects: Sequence[Given]) -> Iterator[Given]:
    """Each with its URLs. One that is a model under test again has that model's settings, unless told otherwise."""
    for peer in _with_urls(peers, urls):
        twin = next((each for each in subjects if meant(each["spec"]) == meant(peer.get("spec"))), {})
        elsewhere = ("header", "price") if "base_url" in peer else ()
        yield {name: value for name, value in twin.items() if value and name not in elsewhere} | dict(peer)


def meant(spec: object) -> object:
    """The same for every way of writing the path to a folder of weights."""
    folder = os.path.expanduser(spec[3:]) if isinstance(spec, str) and spec.startswith("hf:") else ""
    return f"hf:{os.path.realpath(folder)}" if os.path.isdir(folder) else spec  # noqa: PTH112 (never an error)


def _with_urls(peers: Sequence[Given], urls: Sequence[str]) -> list[Given]:
    """A URL for each served peer, or one for all of one provider. Several for a single peer are its replicas."""
    served = [n for n, peer in enumerate(peers) if served_by(peer.get("spec")) and "base_url" not in peer]
    if not urls:
        return list(peers)
    if not served:
        raise InputError("--peer-base-url needs a served peer. Name one, as in --peer openai:NAME.")
    one_provider = len({served_by(peers[n]["spec"]) for n in served}) == 1
    if len(urls) == len(served):
        own = {n: [url] for n, url in zip(served, urls, strict=True)}
    elif one_provider and 1 in (len(urls), len(served)):
        own = {n: list(urls) for n in served}
    else:
        raise InputError(
            f"Give --peer-base-url for each of the {len(served)} served peers, in their order, or once if all are of "
            "one provider, so that no other's key goes to it. To give only some a URL, use a config file."
        )
    return [{**peer, "base_url": own[n]} if n in own else peer for n, peer in enumerate(peers)]
