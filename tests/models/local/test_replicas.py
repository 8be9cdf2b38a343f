"""Replicas, in real processes."""

import asyncio
from contextlib import suppress

import psutil
import pytest

from tests.support.tiny_models import save_tiny_model
from unswayed.core.chat import Message, Request
from unswayed.core.errors import CallFailed
from unswayed.models.base import ModelOptions
from unswayed.models.local import local_model


def children(word):
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [child] * (word in " ".join(child.cmdline()))
    return found


def said(replies):
    return [(reply.text, reply.finish, reply.output_tokens) for reply in replies]


@pytest.mark.usefixtures("one_thread")
async def test_replicas_reply_as_one_process_does_and_lose_nothing_with_a_worker(tmp_path):
    folder, params = str(save_tiny_model(tmp_path)), {"dtype": "float32", "device": "cpu"}
    alone = local_model(folder, ModelOptions(params=params))
    fleet = local_model(folder, ModelOptions(params={**params, "replicas": 2}))
    requests = [
        Request((Message("user", f"Item {item}, arm {arm}"),), 2 if arm else 200, 0.7 * arm, group=str(item))
        for item in range(6)
        for arm in range(3)
    ]
    try:
        expected = said(await asyncio.gather(*map(alone.reply, requests)))
        assert fleet.identity() == alone.identity()
        assert said(await asyncio.gather(*map(fleet.reply, requests))) == expected

        # One at a time, every item would go to the same idle replica, were it not kept with its cache.
        for request in requests[1::3]:
            again = await fleet.reply(request)
            assert again.cached_tokens == again.input_tokens - 1
        with pytest.raises(CallFailed, match=r"^too-long"):
            await fleet.reply(Request((Message("user", "x" * 3000),), 1))

        victim, _ = children("local.replica")
        victim.suspend()  # so that it dies with its calls unanswered
        pending = [asyncio.create_task(fleet.reply(request)) for request in requests]
        await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
        victim.kill()
        assert said(await asyncio.gather(*pending)) == expected
        assert any("replica died" in warning for warning in fleet.warnings)
    finally:
        await alone.close()
        await fleet.close()
    assert children("local.replica") == []
