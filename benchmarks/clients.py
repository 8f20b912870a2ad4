"""One person at each channel of a running server, behind the same few methods. Each waits for its replies."""

import asyncio
import base64
import json
import secrets
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import aiohttp


class Answer(NamedTuple):
    text: str
    buttons: dict[str, str]  # data by label
    has_picture: bool
    message: Any  # what a tap on it needs


class OnTelegram:
    def __init__(self, api):
        self._person = api.person()

    async def say(self, text):
        self._person.post(text)

    async def tap(self, answer, data):
        self._person.press(answer.message, None, data)

    async def send_file(self, data, caption):
        self._person.send_file(data, caption)

    async def next(self):
        sent = await self._person.next(60)
        return Answer(sent.text, sent.buttons, bool(sent.photo), sent)


class InBrowser:
    """It makes the page's requests, and draws nothing."""

    def __init__(self, http, url, events):
        self._http, self._url, self._events, self._key = http, url, events, ""

    async def say(self, text):
        await self._post(text=text)

    async def tap(self, answer, data):
        await self._post(text=data, tapped=answer.message)

    async def send_file(self, data, caption):
        await self._post(text=caption, file={"name": "game.sgf", "data": base64.b64encode(data).decode()})

    async def next(self):
        """Passing over what answers an earlier message, such as a remark on a move."""
        async with asyncio.timeout(60):
            while True:
                event, data = (await self._events.readuntil(b"\n\n")).decode().split("\n")[:2]
                if event == "event: line" and (line := json.loads(data.removeprefix("data: ")))["answers"] == self._key:
                    reply = line["reply"]
                    buttons = {one["label"]: one["data"] for row in reply["buttons"] for one in row}
                    return Answer(reply["text"], buttons, bool(reply["diagram"] or reply["chart"]), line["id"])

    async def _post(self, **fields):
        self._key = secrets.token_hex(8)
        async with self._http.post(f"{self._url}api/messages", json=fields | {"key": self._key}) as response:
            response.raise_for_status()


@asynccontextmanager
async def on_telegram(site):
    yield OnTelegram(site.api)


@asynccontextmanager
async def in_browser(site):
    jar = aiohttp.CookieJar(unsafe=True)  # which keeps the cookies of an address in figures
    async with (
        aiohttp.ClientSession(cookie_jar=jar, read_bufsize=2**22) as http,
        http.get(f"{site.url}api/events") as stream,
    ):
        yield InBrowser(http, site.url, stream.content)
