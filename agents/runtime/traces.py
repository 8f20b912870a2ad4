"""What was done for a message, step by step, with personal details masked."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, JsonValue

_PERSONAL = re.compile(r"[\w.+-]{1,64}@[\w.-]+|@\w{3,}|https?://\S+|\+?\d(?:[ ()-]{0,2}\d){6,}", re.ASCII)
_PRIVATE_FIELDS = {"memory"}  # it outlives traces, and is not copied into them


class Status(StrEnum):
    DONE = "done"
    RETRIED = "retried"  # done, at the second attempt
    FELL_BACK = "fell_back"
    FAILED = "failed"


class Step(BaseModel):
    name: str
    input: JsonValue = None
    output: JsonValue = None
    status: Status = Status.DONE
    error: str = ""
    milliseconds: float = 0
    tokens: int = 0
    prompt: str = ""  # agent@version


_current: ContextVar[tuple[Step, ...]] = ContextVar("steps", default=())


def open_steps() -> tuple[Step, ...]:
    """The steps that the running code is part of, outermost first."""
    return _current.get()


@dataclass
class Trace:
    id: str
    name: str = ""  # the sender's, so that it can be masked
    steps: list[Step] = field(default_factory=list)
    flagged: bool = False  # for the operator to look at

    @contextmanager
    def step(self, name: str, given: BaseModel, *, whole: bool = False) -> Iterator[Step]:
        step, start = Step(name=name, input=self.masked(given, whole=whole)), time.perf_counter()
        self.steps.append(step)
        token = _current.set((*_current.get(), step))
        try:
            yield step
        except BaseException as error:
            step.status, step.error = Status.FAILED, self._mask(f"{type(error).__name__}: {error}"[:300])
            raise
        finally:
            _current.reset(token)
            step.milliseconds = round(1000 * (time.perf_counter() - start), 1)

    def masked(self, value: BaseModel, *, whole: bool = False) -> JsonValue:
        masked: JsonValue = self._mask(value.model_dump(mode="json", exclude=_PRIVATE_FIELDS, context={"whole": whole}))
        return masked

    def _mask(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: item if key in ("position", "record") else self._mask(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self._mask, value))
        if not isinstance(value, str):
            return value
        text = _PERSONAL.sub("[masked]", value)
        return (
            re.sub(rf"(?<![a-z]){re.escape(self.name)}(?![a-z])", "[name]", text, flags=re.I) if self.name[1:] else text
        )
