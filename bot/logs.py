"""Logs go to standard error, with anything shaped like a bot token removed, from tracebacks too."""

import logging
import re

_TOKEN = re.compile(r"(?<![0-9])[0-9]+(:|%3A)[\w-]{20,}|(?<=/bot)[0-9]+(:|%3A)[\w-]+", re.IGNORECASE)


def redact(text: str) -> str:
    return _TOKEN.sub("[token]", text)


class _Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("agents", "board", "bot", "engine"):
        logging.getLogger(package).setLevel(logging.INFO)
