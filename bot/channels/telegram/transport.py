"""python-telegram-bot's requests on aiohttp, which takes a fraction of its own client's processor time a call."""

import asyncio
from functools import cache
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import httpx
from telegram.error import NetworkError
from telegram.request import BaseRequest, RequestData

_CONNECTIONS = 100
_SILENCE = 20.0  # seconds
_LONGEST_CALL = 180.0  # for an export of many megabytes
_certificates = cache(httpx.create_ssl_context)  # certifi's, as some systems give Python none


class Transport(BaseRequest):
    def __init__(self, root: str) -> None:
        """The environment's proxy is looked up once: aiohttp's `trust_env` would take two threads for each call."""
        address = urlsplit(root)
        self._proxy = None if proxy_bypass(address.netloc) else getproxies().get(address.scheme)
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return _SILENCE

    async def initialize(self) -> None:
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=_CONNECTIONS, ssl=await asyncio.to_thread(_certificates)),
            proxy=self._proxy,
        )

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    async def do_request(  # type: ignore[override]
        self, url: str, method: str, request_data: RequestData | None = None, read_timeout: Any = None, **_: Any
    ) -> tuple[int, bytes]:
        assert self._session
        form = aiohttp.FormData(request_data.json_parameters if request_data else {})
        for name, (filename, content, kind) in request_data.multipart_data.items() if request_data else ():
            form.add_field(name, content, content_type=kind, filename=filename)
        silence = read_timeout if isinstance(read_timeout, int | float) else _SILENCE
        timeout = aiohttp.ClientTimeout(_LONGEST_CALL, sock_read=silence, sock_connect=10)
        try:
            async with self._session.request(
                method, url, data=form if request_data else None, timeout=timeout, allow_redirects=False
            ) as response:
                return response.status, await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise NetworkError(type(error).__name__) from error  # its own words may hold the address, and so the token
