"""The page and its API: `GET api/events` is a stream of server-sent events, and `POST api/messages` takes a `Post`."""

import asyncio
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from agents.runtime.catalogue import Language
from bot.channels.web import page
from bot.channels.web.access import Access, cookie_of, language_of, new_cookie
from bot.channels.web.feeds import Feed, Feeds
from bot.channels.web.posts import LARGEST_POST, Post, Visitor
from bot.health import HEALTH, WEBHOOK
from bot.inbox import Inbox
from bot.settings import Settings
from bot.store.store import Store

_HEARTBEAT = 15  # seconds; it keeps proxies from closing the stream, and lets both ends notice a dead one
_STREAM_HEADERS = {"Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}


@dataclass(frozen=True)
class Backend:
    feeds: Feeds
    store: Store
    inboxes: Mapping[str, Inbox]  # by their channels' names


class Site:
    """The page is served from the first moment, and waits until the API opens."""

    def __init__(self, settings: Settings) -> None:
        self._access = Access(settings)
        self._backend: Backend | None = None
        self._headers = page.safety_headers(mini_app=bool(settings.token and settings.public_url))
        self.application = web.Application(middlewares=[self._guard], client_max_size=LARGEST_POST)
        self.application.on_response_prepare.append(self._add_headers)
        self.application.add_routes(
            [
                web.get("/", self._index),
                web.get("/static/{name}", self._asset),
                web.get("/api/events", self._events, allow_head=False),
                web.post("/api/messages", self._post),
            ]
        )

    @contextmanager
    def open(self, backend: Backend) -> Iterator[None]:
        self._backend = backend
        try:
            yield
        finally:
            self._backend = None
            backend.feeds.end_all()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.match_info.route.name not in (HEALTH, WEBHOOK):  # they answer to any name that a proxy passes on
            self._access.check_host(request)
        return await handler(request)

    async def _add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(self._headers)

    async def _index(self, request: web.Request) -> web.Response:
        return (await asyncio.to_thread(page.index, language_of(request))).response(request)

    async def _asset(self, request: web.Request) -> web.Response:
        if not (asset := (await asyncio.to_thread(page.assets)).get(request.match_info["name"])):
            raise web.HTTPNotFound
        return asset.response(request)

    async def _post(self, request: web.Request) -> web.Response:
        """Answers once the message is safe on disk. Its replies come by the stream."""
        visitor = self._access.admit(request, cookie_of(request))
        if request.content_type != "application/json":  # which no form can send
            raise web.HTTPUnsupportedMediaType(text="bad-message")
        try:
            post = Post.model_validate_json(await request.read())
        except (ValidationError, ConnectionError):
            raise web.HTTPBadRequest(text="bad-message") from None
        backend = self._opened()
        if post.tapped is None and not await backend.feeds.find(visitor.chat, post.key):
            await backend.feeds.write(visitor.chat, post.line())
        await backend.inboxes[visitor.chat.partition(":")[0]].accept([post.incoming(visitor)])
        return web.Response(status=202)

    async def _events(self, request: web.Request) -> web.StreamResponse:
        cookie = cookie_of(request) or new_cookie()
        visitor, backend = self._access.admit(request, cookie), self._opened()
        response = web.StreamResponse(headers=_STREAM_HEADERS)
        if not visitor.origin:
            self._access.renew(request, response, cookie)
        with self._access.streaming(request), suppress(ConnectionError, TimeoutError):
            async with backend.feeds.follow(visitor.chat) as (history, feed):
                await response.prepare(request)
                await _stream(response, backend.store, visitor, history, feed)
        return response

    def _opened(self) -> Backend:
        if not self._backend:
            raise web.HTTPServiceUnavailable(text="starting")
        return self._backend


async def _stream(response: web.StreamResponse, store: Store, visitor: Visitor, history: str, feed: Feed) -> None:
    async def send(event: str, data: str) -> None:
        async with asyncio.timeout(2 * _HEARTBEAT):
            await response.write(f"event: {event}\ndata: {data}\n\n".encode())

    await send("preferences", preferences := await _preferences(store, visitor))
    await send("history", history)
    while True:
        try:
            line = await asyncio.wait_for(feed.get(), _HEARTBEAT)
        except TimeoutError:
            await send("heartbeat", "null")
            continue
        if not line:
            return
        await send("line", line.model_dump_json())
        may_be_settings = line.reply.buttons and not line.reply.picture
        if may_be_settings and (changed := await _preferences(store, visitor)) != preferences:
            await send("preferences", preferences := changed)


async def _preferences(store: Store, visitor: Visitor) -> str:
    profile, _, _ = await store.load(visitor.chat, visitor.person.id)
    words = await asyncio.to_thread(page.words, profile.language or Language.of(visitor.person.language))
    level = str(profile.level or "auto")
    return json.dumps({"words": words, "confirm": profile.confirm, "size": profile.size, "level": level})
