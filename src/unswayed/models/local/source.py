"""Where a model's files are, and which exact version they are. No weights are loaded here."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

from unswayed.core.errors import InputError
from unswayed.models.local.quiet import quiet_hub

_CONFIG = "config.json"
_MARKERS = ("adapter_config.json", _CONFIG)  # where a folder has both, transformers too takes the adapter

# What decides a reply. Notes, logs and optimiser states beside these files do not.
_MODEL_FILES = (
    *_MARKERS,
    "generation_config.json",
    "*.safetensors",
    "*_model*.bin",
    "tokenizer*",
    "*token*.json",
    "chat_template.*",
    "vocab.*",
    "merges.txt",
    "*.model",
)


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """A hub repository at one commit, or a folder with one content."""

    path: str
    """A hub id, or an absolute folder."""
    version: str
    """The commit, or the hash of the folder's model files."""
    on_hub: bool
    config: Path
    """Its `config.json` or, if it is an adapter, its `adapter_config.json`."""

    @property
    def revision(self) -> str | None:
        """What `from_pretrained` needs to load this very version."""
        return self.version if self.on_hub else None


@dataclass(frozen=True, slots=True)
class Source:
    """The weights that a name stands for."""

    name: str
    base: Checkpoint
    adapter: Checkpoint | None = None


def locate(name: str, revision: str | None = None) -> Source:
    """Resolve a hub id or a folder. For an adapter in a folder, `revision` is that of its base model."""
    found = _checkpoint(name, revision)
    if found.config.name == _CONFIG:
        return Source(name, found)
    try:
        config = json.loads(found.config.read_bytes())
        base_name, kind = config["base_model_name_or_path"], config["peft_type"]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{found.config} is not a PEFT adapter's configuration: {error!r}.") from None
    if kind != "LORA":
        raise InputError(f"hf:{name} is an adapter of the kind {kind}. Only LoRA adapters can be run.")
    try:
        base = _checkpoint(base_name or "", (None if found.on_hub else revision) or config.get("revision"))
    except InputError as error:
        raise InputError(f"{error} It is named as the base model in {found.config}.") from None
    return Source(name, base, adapter=found)


def _checkpoint(name: str, revision: str | None) -> Checkpoint:
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    folder = Path(os.path.expanduser(name))
    if name and folder.is_dir():
        for marker in _MARKERS:
            if (folder / marker).is_file():
                return Checkpoint(str(folder.resolve()), _content_hash(folder), False, folder / marker)
        raise InputError(
            f"The folder {name} holds neither {' nor '.join(_MARKERS)}. "
            "Name a model or a LoRA adapter as `save_pretrained` writes it."
        )
    if folder.is_file():
        raise InputError(f"hf:{name} is a file. Name the folder that holds the model's {_CONFIG}.")
    try:
        validate_repo_id(name)
    except ValueError:
        raise InputError(f"'{name}' is neither a folder nor a hub id such as OWNER/MODEL.") from None
    for marker in _MARKERS:
        # The version on disk wins over a newer one, so that a run can be resumed, and with no network.
        cached = try_to_load_from_cache(name, marker, revision=revision)
        if isinstance(cached, str):
            return Checkpoint(name, Path(cached).parent.name, True, Path(cached))
    for marker in reversed(_MARKERS):
        if path := _hub_file(name, marker, revision):
            return Checkpoint(name, path.parent.name, True, path)
    raise InputError(f"The hub's '{name}' has no {_CONFIG}, so transformers cannot run it.")


def _hub_file(repository: str, name: str, revision: str | None) -> Path | None:
    from huggingface_hub import errors, hf_hub_download

    try:
        with quiet_hub():
            return Path(hf_hub_download(repository, name, revision=revision))
    except errors.GatedRepoError:
        problem = "is gated. Accept its terms on the hub, and set HF_TOKEN"
    except errors.RevisionNotFoundError:
        problem = f"has no revision '{revision}'. Name a branch, a tag or a commit"
    except errors.RepositoryNotFoundError:
        problem = (
            "is neither a folder nor a model on the hub. Check the name, or set HF_TOKEN if it is private"
        )
    except errors.LocalEntryNotFoundError:
        problem = (
            "is not a folder and not downloaded, and the hub did not give it. Check the name and the network"
        )
    except errors.EntryNotFoundError:
        return None
    except OSError as error:
        problem = f"could not be fetched from the hub: {error}"
    raise InputError(f"'{repository}' {problem}.")


def _content_hash(folder: Path) -> str:
    total = hashlib.sha256()
    for path in sorted({path for pattern in _MODEL_FILES for path in folder.glob(pattern) if path.is_file()}):
        try:
            with path.open("rb") as file:
                total.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    return total.hexdigest()
