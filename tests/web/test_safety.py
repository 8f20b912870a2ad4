import asyncio
import base64
import json
import secrets
from contextlib import ExitStack, asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request
from pydantic import ValidationError

from agents.runtime.catalogue import Language
from board.records.read import MAX_BYTES
from bot.channels.web import page
from bot.channels.web.access import Access
from bot.channels.web.init_data import signed_visitor
from bot.settings import Settings
from tests.support.telegram import TOKEN
from tests.web.support import PUBLIC, init_data

USER = {"id": 77, "first_name": "A\u202enn &=+", "language_code": "zh-hans"}


def guest():
    return {"Cookie": f"shoutan={secrets.token_hex(32)}"}


async def post(http, site, headers, **fields):
    body = {"key": secrets.token_hex(12), "text": "/help"} | fields
    async with http.post(f"{site.url}api/messages", json=body, headers=headers) as response:
        return response.status


@asynccontextmanager
async def following(http, site, headers):
    """Yields a function that waits for the next event of a kind."""
    async with asyncio.timeout(60), http.get(f"{site.url}api/events", headers=headers) as response:

        async def event(kind):
            while await response.content.readline() != f"event: {kind}\n".encode():
                assert not response.content.at_eof()
            return json.loads((await response.content.readline()).removeprefix(b"data: "))

        yield event


async def test_the_cookie_is_long_random_and_hidden_from_scripts_and_other_sites(http, site):
    async with http.get(f"{site.url}api/events", headers={"Cookie": "shoutan=1"}) as response:
        cookie = response.cookies["shoutan"]
    assert (len(cookie.value), cookie["httponly"], cookie["samesite"]) == (64, True, "Strict")
    assert await post(http, site, {}) == 401


async def test_nobody_can_read_or_move_in_anothers_game_and_a_repeat_counts_once(http, site):
    ann, eve, key = guest(), guest(), secrets.token_hex(12)
    async with following(http, site, ann) as event:
        for _ in range(2):
            assert await post(http, site, ann, key=key, text="/new 9 black 10k") == 202
        _, board = await event("line"), await event("line")
        async with following(http, site, eve) as overheard:
            assert await overheard("history") == []
            await post(
                http, site, eve, key=key, text=board["reply"]["pointing"]["data"].format("E5"), tapped=board["id"]
            )
            assert (await overheard("line"))["reply"]["placement"] == "toast"
        await post(http, site, ann, text="/board", tapped="")
        assert (await event("line"))["reply"]["pointing"] == board["reply"]["pointing"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 421),
        ({"X-Forwarded-For": "203.0.113.9"}, 403),  # a proxy that the operator has not declared
        ({"Authorization": f"tma {init_data(USER)}"}, 401),  # there is no Mini App here
    ],
)
async def test_another_site_cannot_drive_or_read_a_local_server(http, site, headers, status):
    assert await post(http, site, guest() | headers) == status
    async with http.get(f"{site.url}api/events", headers=guest() | headers) as response:
        assert response.status == status


async def test_a_form_or_a_malformed_or_oversized_message_is_refused(http, site):
    assert await post(http, site, guest() | {"Content-Type": "text/plain"}) == 415
    for fields in ({"key": "../x"}, {"text": "\ud800"}, {"tapped": "A\0"}, {"file": {"name": "x", "data": "*"}}):
        assert await post(http, site, guest(), **fields) == 400
    for length, status in ((MAX_BYTES, 202), (MAX_BYTES + 20_000, 413)):
        file = {"name": "x.sgf", "data": base64.b64encode(bytes(length)).decode()}
        assert await post(http, site, guest(), file=file) == status


async def test_a_flood_from_one_person_is_slowed_and_others_are_not(http, public):
    ann, bob = (
        {"Authorization": f"tma {init_data({'id': number})}", "X-Forwarded-For": f"203.0.113.{number}"}
        for number in (1, 2)
    )
    assert 429 in await asyncio.gather(*(post(http, public, ann, key="bad") for _ in range(200)))
    assert await post(http, public, bob) == 202


def test_one_address_cannot_hold_streams_without_end():
    access, request = Access(Settings(_env_file=None)), make_mocked_request("GET", "/api/events")
    with pytest.raises(web.HTTPTooManyRequests), ExitStack() as held:  # noqa: PT012 (any of them may be refused)
        for _ in range(1_000):
            held.enter_context(access.streaming(request))
    with access.streaming(request):
        pass


async def test_a_public_address_answers_to_its_name_and_admits_only_signed_visitors(http, public):
    proxied = {"Host": PUBLIC.removeprefix("https://"), "Origin": PUBLIC}
    assert await post(http, public, proxied | {"Authorization": f"tma {init_data(USER)}"}) == 202
    assert [await post(http, public, guest() | headers) for headers in (proxied, {})] == [403, 403]


async def test_the_page_has_a_content_policy_and_serves_only_its_own_files(http, site):
    async with http.get(site.url) as response:
        policy, tag = response.headers["Content-Security-Policy"], response.headers["ETag"]
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert (await http.get(site.url, headers={"If-None-Match": tag})).status == 304
    assert (await http.get(f"{site.url}static/..%2Fsite.py")).status == 404
    assert (await http.get(f"{site.url}healthz", headers={"Host": "a-load-balancer"})).status == 200


def test_the_page_is_under_150_kb_even_uncompressed():
    assert sum(len(asset.plain) for asset in [*page.assets().values(), page.index(Language.ZH)]) < 150_000


def test_signed_data_names_the_same_person_as_the_chat():
    person = signed_visitor(init_data(USER), TOKEN).person
    assert (person.id, person.name, person.language) == ("telegram:77", "Ann &=+", "zh-hans")


@pytest.mark.parametrize(
    "flawed",
    [
        lambda: "",
        lambda: "hash=é",
        lambda: init_data(USER).partition("&hash")[0],
        lambda: init_data(USER).replace("77", "78"),
        lambda: init_data(USER) + "&user=%7B%22id%22%3A78%7D",
        lambda: init_data(USER, token="1:another_bot"),
        lambda: init_data(USER, age=7 * 3600),
        lambda: init_data(USER, age=-3600),
        lambda: init_data({}),
    ],
)
def test_any_other_data_names_nobody(flawed):
    assert signed_visitor(flawed(), TOKEN) is None


@pytest.mark.parametrize("address", ["http://go.example.org", "https://go.example.org/?a=1", "go.example.org"])
def test_a_public_address_must_be_plain_https(address):
    with pytest.raises(ValidationError):
        Settings(public_url=address, _env_file=None)
