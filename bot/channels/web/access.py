"""Who may use the page. A refusal's body is the name of its text in the catalogue, after `web-`."""

import hashlib
import re
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address, IPv6Address, ip_address

from aiohttp import web

from agents.runtime.catalogue import Language, say
from bot.allowed import Allowed
from bot.channels.web.posts import LARGEST_POST, Visitor
from bot.limits import Allowance
from bot.messages import Person
from bot.settings import Settings

_COOKIE = "shoutan"
_COOKIE_SECONDS = 400 * 86_400  # the most that browsers allow; each visit renews it
_BYTES_A_TOKEN = 100_000
_STREAMS_AN_ADDRESS = 200
_FORWARDED = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")


class Access:
    def __init__(self, settings: Settings) -> None:
        self._settings, url = settings, settings.public_url
        self._names = {"localhost", settings.host.lower(), *([url.host] if url else [])}
        self._public_origin = url and f"https://{url.host}" + (f":{url.port}" if url.port != 443 else "")
        self._people, self._addresses = Allowance(60, 5), Allowance(300, 30)
        self._streams: Counter[str] = Counter()

    def check_host(self, request: web.Request) -> None:
        """Any other name may be another site's, pointed at this machine. An address in figures cannot be."""
        name = re.sub(r":\d+$", "", request.headers.get("Host", "")).strip("[]").lower()
        if name not in self._names and not _address(name):
            raise web.HTTPMisdirectedRequest(text=say(language_of(request), "web-wrong-host"))

    def admit(self, request: web.Request, cookie: str | None) -> Visitor:
        """For a request to the API."""
        self._check_origin(request)
        length = LARGEST_POST if request.content_length is None and request.body_exists else request.content_length
        if length and length > LARGEST_POST:
            raise web.HTTPRequestEntityTooLarge(LARGEST_POST, length, text="too-large")
        cost = 1 + (length or 0) / _BYTES_A_TOKEN
        _spend(self._addresses, self._source(request), cost)
        signature = request.headers.get("Authorization", "")
        visitor = self._member(signature[4:]) if signature.startswith("tma ") else self._guest(request, cookie)
        _spend(self._people, visitor.chat, cost)
        return visitor

    @contextmanager
    def streaming(self, request: web.Request) -> Iterator[None]:
        if self._streams[source := self._source(request)] >= _STREAMS_AN_ADDRESS:
            raise _too_fast()
        self._streams[source] += 1
        try:
            yield
        finally:
            self._streams -= Counter([source])

    def renew(self, request: web.Request, response: web.StreamResponse, cookie: str) -> None:
        secure = request.secure or f"https://{request.host}" == self._public_origin
        response.set_cookie(_COOKIE, cookie, max_age=_COOKIE_SECONDS, httponly=True, samesite="Strict", secure=secure)

    def _check_origin(self, request: web.Request) -> None:
        own = (None, f"http://{request.host}", self._public_origin)
        site = request.headers.get("Sec-Fetch-Site", "none")
        if request.headers.get("Origin") not in own or site not in ("same-origin", "none"):
            raise web.HTTPForbidden(text="wrong-host")

    def _member(self, init_data: str) -> Visitor:
        if self._settings.token and self._settings.public_url:
            from bot.channels.web.init_data import signed_visitor  # which needs Telegram's slow import

            if visitor := signed_visitor(init_data, self._settings.token.get_secret_value()):
                if not Allowed(self._settings.allow).has(visitor.person.id):
                    raise web.HTTPForbidden(text="private")
                return visitor
        raise web.HTTPUnauthorized(text="unsigned")

    def _guest(self, request: web.Request, cookie: str | None) -> Visitor:
        """The database holds only a digest, so reading it gives nobody a way in."""
        if not (self._settings.guests or self._is_local(request)):
            raise web.HTTPForbidden(text="no-guests")
        if not cookie:
            raise web.HTTPUnauthorized(text="no-cookie")
        language, digest = language_of(request), hashlib.sha256(cookie.encode()).hexdigest()[:32]
        return Visitor(Person(id=f"web:{digest}", name=say(language, "web-name"), language=language))

    def _is_local(self, request: web.Request) -> bool:
        """Behind a public address nobody is: a proxy can make a stranger look just like the operator."""
        peer, forwarded = _address(request.remote or ""), any(name in request.headers for name in _FORWARDED)
        return bool(peer and peer.is_loopback and not forwarded and not self._settings.is_behind_a_proxy)

    def _source(self, request: web.Request) -> str:
        """The last address in the header is the one that the operator's own proxy saw."""
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())) if self._settings.is_behind_a_proxy else ""
        return str(_address(forwarded.rpartition(",")[2].strip()) or request.remote)


def cookie_of(request: web.Request) -> str | None:
    cookie = request.cookies.get(_COOKIE, "")
    return cookie if re.fullmatch(r"[0-9a-f]{64}", cookie) else None


def new_cookie() -> str:
    return secrets.token_hex(32)


def language_of(request: web.Request) -> Language:
    return Language.of(request.headers.get("Accept-Language", ""))


def _spend(allowance: Allowance, name: str, cost: float) -> None:
    if not allowance.spend(name, cost):
        raise _too_fast()


def _too_fast() -> web.HTTPException:
    return web.HTTPTooManyRequests(text="too-fast", headers={"Retry-After": "1"})


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text)
    except ValueError:
        return None
