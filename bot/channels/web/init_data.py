"""Telegram's signed word on who opened the Mini App."""

import hmac
import time
from urllib.parse import parse_qsl

from pydantic import BaseModel, Json

from bot.channels.telegram.updates import Origin, person
from bot.channels.web.posts import Visitor

FRESH_SECONDS = 6 * 3600  # longer than a sitting, since Telegram signs only when the app is opened
_CLOCK_ERROR = 300


class _User(BaseModel):
    id: int
    first_name: str = ""
    language_code: str = ""


class _Launch(BaseModel):
    auth_date: int
    user: Json[_User]


def signed_visitor(init_data: str, token: str) -> Visitor | None:
    """None unless it was signed for this bot, and lately."""
    try:
        fields = dict(parse_qsl(init_data, keep_blank_values=True, strict_parsing=True, max_num_fields=32))
        claimed = fields.pop("hash", "").encode()
        signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items())).encode()
        secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
        if not hmac.compare_digest(hmac.digest(secret, signed, "sha256").hex().encode(), claimed):
            return None
        launch = _Launch.model_validate(fields)
    except ValueError:
        return None
    if not -_CLOCK_ERROR <= time.time() - launch.auth_date <= FRESH_SECONDS:
        return None
    user = launch.user
    return Visitor(person(user.id, user.first_name, user.language_code), Origin(chat=user.id, message=0).model_dump())
