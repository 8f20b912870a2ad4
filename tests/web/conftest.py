from contextlib import asynccontextmanager

import aiohttp
import pytest

from tests.support.programs import require
from tests.support.telegram import bot_api
from tests.web.support import DESKTOP, PHONE, PUBLIC, Site, Visit, chromium


@asynccontextmanager
async def running(home, **settings):
    async with bot_api() as api:
        async with Site(api, home, **settings) as site:
            yield site
        assert api.violations == []
        assert "Traceback" not in site.log.read_text()


@pytest.fixture(scope="package")
async def site(tmp_path_factory):
    """As it runs with no settings."""
    async with running(tmp_path_factory.mktemp("site"), TELEGRAM_BOT_TOKEN="") as site:
        yield site


@pytest.fixture(scope="package")
async def public(tmp_path_factory):
    """With Telegram and a public address."""
    async with running(tmp_path_factory.mktemp("public"), SHOUTAN_PUBLIC_URL=PUBLIC) as site:
        yield site


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as client:
        yield client


@pytest.fixture(scope="package")
async def browser():
    async with chromium(require("chromium")) as browser:
        yield browser


@pytest.fixture
async def visit(browser):
    """Opens a page. None may fail in its scripts, break its content policy, or load from elsewhere."""
    visits = []

    async def open_page(site, screen=DESKTOP, launch=None, **options):
        visits.append((await Visit.open(browser, site.url, screen, launch, **options), site.url, launch))
        return visits[-1][0]

    yield open_page
    for one, url, launch in visits:
        await one.page.context.close()
        allowed = (url, *["https://telegram.org/js/telegram-web-app.js"] * (launch is not None))
        assert one.errors == []
        assert [request for request in one.requests if not request.startswith(allowed)] == []


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def screen(request):
    return request.param
