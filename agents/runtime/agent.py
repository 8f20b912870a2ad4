"""The base types of every agent's input and output."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict


class Obtained(StrEnum):
    COMPUTED = "computed"
    UNAVAILABLE = "unavailable"  # its facts are missing, and whoever shows it says so


class Input(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", arbitrary_types_allowed=True)


class Output(Input):
    obtained: Obtained = Obtained.COMPUTED
