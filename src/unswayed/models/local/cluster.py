"""Reach a Ray cluster, or start a private one, and share it out among replicas."""

import logging
import os
from collections.abc import Callable
from contextlib import ExitStack
from unittest import mock

import ray

from unswayed.core.errors import InputError
from unswayed.models.local.settings import LocalSettings


def connect(address: str | None) -> Callable[[], None]:
    """Returns what undoes it. A connection that the program already has is used, and left open."""
    if ray.is_initialized():
        return lambda: None
    with ExitStack() as private:
        if address is None:
            _keep_to_this_machine(private)
        try:
            ray.init(
                address or "local",
                include_dashboard=False,
                log_to_driver=False,
                logging_level=logging.CRITICAL,
            )
        except (OSError, ValueError, RuntimeError) as error:
            where = f"at {address}. Check --param ray_address" if address else "on this machine"
            raise InputError(f"Cannot get a Ray cluster {where}. Ray says: {error}") from None
    return lambda: ray.shutdown()


def share(settings: LocalSettings) -> dict[str, int]:
    """What each replica reserves: a GPU if the cluster has any, or else an equal part of the cores."""
    total = ray.cluster_resources()
    if total.get("GPU") and settings.device != "cpu":
        return {"num_gpus": 1, "num_cpus": 1}
    nodes = [node["Resources"].get("CPU", 0) for node in ray.nodes() if node["Alive"]]
    cores = max(1, int(total.get("CPU", 1)) // settings.replicas)
    while cores > 1 and sum(node // cores for node in nodes) < settings.replicas:
        cores -= 1
    return {"num_cpus": cores}


def _keep_to_this_machine(stack: ExitStack) -> None:
    """Listen on loopback, and call nobody.

    Even with the dashboard and usage statistics off, Ray's API server asks the cloud providers' metadata
    addresses where it runs. No option stops that, and actors do not need the server, so it is not started.
    """
    quiet = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    stack.enter_context(mock.patch.dict(os.environ, quiet))
    stack.enter_context(mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False))
    stack.enter_context(mock.patch("ray._private.node.Node.start_api_server"))
