"""What an audit can be told."""

from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from unswayed.calls.participant import Participant
from unswayed.core.errors import InputError
from unswayed.data import DataOptions
from unswayed.runner.participants import participant
from unswayed.runner.settings import Count, Dollars, InOut, Many, ModelSettings, Strict, parse


class AuditSettings(Strict):
    """Each field is the flag of the same name."""

    limit: Count | None = None
    seed: int = Field(0, ge=0, lt=2**32)
    column: dict[str, str] = Field(default_factory=dict)
    encoding: str | None = None
    sheet: str | None = None
    judge: Any = None
    judge_base_url: Many[str] = Field(default_factory=list)
    judge_price: InOut | None = None
    concurrency: Count | None = None
    budget: Dollars | None = None
    out: Path | None = None
    reuse: bool = False
    fresh: bool = False

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.judge is None and self.judge_base_url:
            raise InputError("--judge-base-url needs a judge. Name one with --judge.")
        return self

    def data_options(self) -> DataOptions:
        return parse(DataOptions, {"encoding": self.encoding, "sheet": self.sheet})

    def make_judge(self) -> Participant | None:
        if self.judge is None:
            return None
        reach = {"base_url": self.judge_base_url, "price": self.judge_price, "concurrency": self.concurrency}
        given = parse(ModelSettings, {"spec": self.judge, **reach}, "judge")
        return participant("judge", given)
