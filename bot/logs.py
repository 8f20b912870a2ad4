"""Logs go to standard error, and hold no token and nothing that a person wrote.

An exception's own words, and what a library fills into its messages, may quote either. So an exception is logged as
its type and its frames, and a library's message as its template.
"""

import json
import logging
import re
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime

_TOKEN = re.compile(r"(?<![0-9])[0-9]+(:|%3A)[\w-]{20,}|(?<=/bot)[0-9]+(:|%3A)[\w-]+", re.IGNORECASE)
_OURS = ("agents", "board", "bot", "engine")


def redact(text: str) -> str:
    return _TOKEN.sub("[token]", text)


class Plain(logging.Formatter):
    """For a person at a terminal."""

    def format(self, record: logging.LogRecord) -> str:
        return "\n".join([_message(record), *_failure(record)])


class Structured(logging.Formatter):
    """One JSON object a line."""

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        entry = {"time": time, "level": record.levelname.lower(), "logger": record.name, "message": _message(record)}
        failure = "\n".join(_failure(record))
        return json.dumps(entry | ({"exception": failure} if failure else {}))


def start_logging(*, service: bool = False) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Structured() if service and not handler.stream.isatty() else Plain())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in _OURS:
        logging.getLogger(package).setLevel(logging.INFO)


def _message(record: logging.LogRecord) -> str:
    ours = record.name.partition(".")[0] in (*_OURS, "root", "py")
    return redact(record.getMessage() if ours else str(record.msg).partition("\n")[0])


def _failure(record: logging.LogRecord) -> Iterator[str]:
    """Causes first, as Python prints them."""
    chain: list[BaseException] = []
    error = record.exc_info[1] if record.exc_info else None
    while error and error not in chain:
        chain.append(error)
        inner = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else None
        error = inner or error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for error in reversed(chain):
        yield "Traceback (most recent call last):"
        yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
        yield type(error).__qualname__ + (f": {error.strerror}" if isinstance(error, OSError) else "")
