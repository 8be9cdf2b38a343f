"""What a user can settle about how a source is read."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from unswayed.core.errors import InputError

KeyStyle = Literal["letter", "0-based", "1-based", "text"]


class DataOptions(BaseModel):
    """Each option is needed only where a file leaves the matter open."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    keys: KeyStyle | None = None
    """How the answer column names the right option."""
    columns: dict[str, str] = {}
    """Our field, and the source's column that holds it."""
    encoding: str | None = None
    sheet: str | None = None
    languages: tuple[str, ...] = ()
    """Codes: that of rows which name none, or the versions to take of a set that has several."""


DEFAULTS = DataOptions()


def checked_options(**given: object) -> DataOptions:
    """Options from a caller's arguments, with a plain message for one that is wrong."""
    try:
        return DataOptions.model_validate({name: value for name, value in given.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"Bad value {first['input']!r} for {first['loc'][0]}. {first['msg']}.") from error
