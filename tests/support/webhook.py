"""The stand-in's posts to a webhook, and the load balancer that spreads them over servers."""

import asyncio
import itertools
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from urllib.parse import urlsplit

import aiohttp

from tests.support.process import SHOUTAN, Server, free_port

URL = "https://go.example.org/telegram"
_PATIENCE = aiohttp.ClientTimeout(sock_read=3)


@asynccontextmanager
async def posting(api, ports):
    """As Telegram does, it posts a chat's updates one by one, each until it is acknowledged. Servers take turns."""
    turns, lines, tasks = itertools.cycle(ports), defaultdict(asyncio.Lock), set()

    async def post(client, update):
        message = update.get("message") or update["callback_query"]["message"]
        chat = message["chat"]["id"]
        async with lines[api.migrated.get(chat, chat)]:
            address = urlsplit(api.webhook["url"])
            headers = {"X-Telegram-Bot-Api-Secret-Token": api.webhook["secret_token"], "Host": address.netloc}
            while True:
                with suppress(aiohttp.ClientError, TimeoutError):
                    async with client.post(
                        f"http://127.0.0.1:{next(turns)}{address.path}", json=update, headers=headers
                    ) as answer:
                        if answer.ok:
                            return
                await asyncio.sleep(0.1)

    async def run(client):
        while True:
            while api.webhook and api.updates:
                tasks.add(task := asyncio.create_task(post(client, api.updates.pop(0))))
                task.add_done_callback(tasks.discard)
            await api.arrival()

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=40), timeout=_PATIENCE) as client:
        runner = asyncio.create_task(run(client))
        try:
            yield
        finally:
            for task in (ending := [runner, *tasks]):
                task.cancel()
            await asyncio.wait(ending)


@asynccontextmanager
async def replicas(api, folder, database, servers, workers, program=SHOUTAN, **settings):
    """Yields the servers and the workers once they are ready, each with a home of its own."""
    ports, made = [free_port() for _ in range(servers)], []
    settings |= {"SHOUTAN_DATABASE_URL": database, "SHOUTAN_WEBHOOK_URL": URL}
    async with AsyncExitStack() as stack:
        for number, port in enumerate([*ports, *[0] * workers]):
            (home := folder / f"process{number}").mkdir()
            command = (*program, "serve" if port else "worker")
            made.append(await stack.enter_async_context(Server(api, home, command, SHOUTAN_PORT=port, **settings)))
        for one in made:
            await one.ready()
        await stack.enter_async_context(posting(api, ports))
        yield made[:servers], made[servers:]
