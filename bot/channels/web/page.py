"""The page's files, its texts, and the facts that spare it any knowledge of Go."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any

from aiohttp import web

from agents.runtime.catalogue import Language, entries, say
from board.rank import Rank
from board.records.read import MAX_BYTES
from board.rules import star_points
from board.values import COLUMNS, MAX_SIZE, MIN_SIZE
from bot.channels.web.posts import LONGEST_TEXT
from bot.store.transcripts import LINES_KEPT
from engine.levels.level import RANKS

# Not from `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
# Left in the texts for the page to fill in.
_BLANKS = {name: f"{{{name}}}" for name in ("point", "number", "name", "points", "percent", "size")}
_TELEGRAM_SCRIPT = "https://telegram.org/js/telegram-web-app.js"


@dataclass(frozen=True)
class Asset:
    kind: str
    plain: bytes
    packed: bytes
    tag: str

    @staticmethod
    def of(name: str, content: bytes) -> "Asset":
        tag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
        return Asset(_TYPES[name.rpartition(".")[2]], content, gzip.compress(content, 6), tag)

    def response(self, request: web.Request) -> web.Response:
        headers = {"ETag": self.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding, Accept-Language"}
        if request.headers.get("If-None-Match") == self.tag:
            return web.Response(status=304, headers=headers)
        if packed := "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        body = self.packed if packed else self.plain
        return web.Response(body=body, content_type=self.kind, charset="utf-8", headers=headers)


@cache
def assets() -> dict[str, Asset]:
    """This and the other cached functions read files, so call them in a thread."""
    found = (file for file in (files(__package__) / "static").iterdir() if file.name.endswith((".js", ".css", ".svg")))
    return {file.name: Asset.of(file.name, file.read_bytes()) for file in found}


@cache
def index(language: Language) -> Asset:
    facts = {
        "columns": COLUMNS,
        "stars": {size: star_points(size) for size in range(MIN_SIZE, MAX_SIZE + 1)},
        "ranks": {steps: str(Rank(steps)) for steps in range(-39, 13)},
        "levels": list(map(str, RANKS)),
        "largestFile": MAX_BYTES,
        "longestText": LONGEST_TEXT,
        "linesKept": LINES_KEPT,
        "telegramScript": _TELEGRAM_SCRIPT,
        "words": words(language),
    }
    modules = sorted(name for name in assets() if name.endswith(".js"))
    html = Template((files(__package__) / "static" / "index.html").read_text("utf-8")).substitute(
        language=language.value,
        title=say(language, "web-title"),
        noscript=say(language, "web-no-script"),
        preloads="".join(f'<link rel="modulepreload" href="static/{name}">' for name in modules),
        facts=json.dumps(facts, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return Asset.of("index.html", html.encode())


@cache
def words(language: Language) -> dict[str, Any]:
    """The catalogue's `web-` texts, and its `command-` entries for the menu."""

    def under(prefix: str) -> dict[str, str]:
        keys = sorted(key for key in entries(language) if key.startswith(prefix))
        return {key.removeprefix(prefix): say(language, key, **_BLANKS) for key in keys}

    return {"language": language.value, "texts": under("web-"), "commands": under("command-")}


def safety_headers(*, mini_app: bool) -> dict[str, str]:
    """Telegram's web client shows a Mini App in a frame. Nothing else may."""
    policy = {
        "default-src": "'none'",
        "script-src": f"'self' {_TELEGRAM_SCRIPT}" if mini_app else "'self'",
        "style-src": "'self'",
        "img-src": "'self'",
        "connect-src": "'self'",
        "base-uri": "'none'",
        "form-action": "'none'",
        "frame-ancestors": "https://web.telegram.org" if mini_app else "'none'",
    }
    return {
        "Content-Security-Policy": "; ".join(f"{name} {value}" for name, value in policy.items()),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
