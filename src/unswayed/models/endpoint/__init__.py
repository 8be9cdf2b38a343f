"""A team's own chat service, described by an endpoint file."""

import os
from pathlib import Path

from unswayed.models.base import Model, ModelOptions
from unswayed.models.endpoint.file import read_endpoint
from unswayed.models.endpoint.model import EndpointModel


def endpoint_model(path: str, options: ModelOptions) -> Model:
    """The model `endpoint:path`. Making it reads the file, calls nobody and needs no key."""
    return EndpointModel(path, read_endpoint(Path(os.path.expanduser(path)), options), options)
