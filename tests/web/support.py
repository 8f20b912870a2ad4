"""A real server, Chromium, and a person at the page."""

import asyncio
import hmac
import json
import time
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlencode

import aiohttp
from playwright.async_api import async_playwright, expect

from board.values import Point
from tests.support.process import Server, free_port
from tests.support.telegram import TOKEN

PUBLIC = "https://go.example.org"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 3, "is_mobile": True, "has_touch": True}
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_TELEGRAM_SCRIPT = """window.Telegram = {WebApp: {
    colorScheme: "dark", onEvent() {}, expand() {}, isVersionAtLeast: () => true, disableVerticalSwipes() {},
    ready() { document.body.dataset.telegram = "ready"; },
}};"""
# Where a point is on the canvas, by the page's own layout. The server's answers show that it is the right one.
_LOCATE = """async ([point, size, view]) => {
    const { Layout } = await import("./static/layout.js");
    const canvas = document.getElementById("board");
    await Promise.all(canvas.getAnimations().map((animation) => animation.finished));
    const layout = new Layout({ stones: Array(size), view }, Math.max(canvas.width, canvas.height), devicePixelRatio);
    const [x, y] = layout.centre(point);
    const box = canvas.getBoundingClientRect();
    const clear = [Math.round(x + 0.25 * layout.cell), Math.round(y - 0.27 * layout.cell)]; // of lines and marks
    return { x: box.left + x / devicePixelRatio, y: box.top + y / devicePixelRatio, clear };
}"""
_PIXEL = """([x, y]) => {
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(document.getElementById("board"), -x, -y);
    return [...copy.getImageData(0, 0, 1, 1).data];
}"""

expect.set_options(timeout=20_000)


class Site(Server):
    """A server that is ready, on a port that it keeps across restarts."""

    def __init__(self, api, home, **settings):
        port = free_port()
        super().__init__(api, home, SHOUTAN_PORT=port, **settings)
        self.api, self.url = api, f"http://127.0.0.1:{port}/"

    async def start(self):
        await super().start()
        async with asyncio.timeout(240), aiohttp.ClientSession() as client:
            while self.process.returncode is None:
                with suppress(aiohttp.ClientError):
                    async with client.get(f"{self.url}healthz") as response:
                        if response.ok:
                            return
                await asyncio.sleep(0.05)
        raise AssertionError(self.log.read_text())


def init_data(user, token=TOKEN, age=0):
    """As Telegram signs it."""
    fields = {"auth_date": int(time.time() - age), "query_id": "AAE", "signature": "c2ln", "user": json.dumps(user)}
    secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
    text = "\n".join(f"{name}={value}" for name, value in fields.items())
    return urlencode(fields | {"hash": hmac.digest(secret, text.encode(), "sha256").hex()})


@asynccontextmanager
async def chromium(program):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield browser
        await browser.close()


class Visit:
    """One person in a browser of their own."""

    def __init__(self, page, touch):
        self.page, self.touch, self.size, self.view = page, touch, 9, None
        self.errors, self.requests = [], []
        self.answers = page.locator(".answer .bubble")
        self.last, self.readout, self.toast = self.answers.last, page.locator("#readout"), page.locator("#toast")
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._heard)
        page.on("request", lambda request: self.requests.append(request.url))

    def _heard(self, message):
        """The browser itself logs each request that fails, and tests make some fail."""
        if message.type in ("error", "warning") and not any(
            cause in message.text for cause in ("Failed to load resource", "Failed to fetch", "network error")
        ):
            self.errors.append(message.text)

    @staticmethod
    async def open(browser, url, screen, launch=None, **options):
        context = await browser.new_context(**{"locale": "en-GB"} | screen | options)
        visit = Visit(await context.new_page(), screen.get("has_touch", False))
        if launch is not None:
            script = {"body": _TELEGRAM_SCRIPT, "content_type": "text/javascript"}
            await context.route("https://telegram.org/**", lambda route: route.fulfill(**script))
            url += "#" + urlencode({"tgWebAppData": launch, "tgWebAppVersion": "9.0"})
        await visit.page.goto(url)
        return visit

    @asynccontextmanager
    async def answered(self):
        await expect(self.last).to_be_visible()
        count = await self.answers.count()
        yield
        await self.answers.nth(count).wait_for()

    async def type(self, text):
        await self.page.locator("#text").fill(text)
        await self.page.keyboard.press("Enter")

    async def say(self, text):
        async with self.answered():
            await self.type(text)

    async def new_game(self, size, options="black 10k"):
        self.size = size
        await self.say(f"/new {size} {options}")

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True).last

    async def press(self, label):
        async with self.answered():
            await (self.button(label).tap() if self.touch else self.button(label).click())

    async def locate(self, name):
        return await self.page.evaluate(_LOCATE, [Point.parse(name), self.size, self.view])

    async def point_at(self, name):
        place = await self.locate(name)
        await (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(place["x"], place["y"])

    async def place(self, name):
        for _ in range(1 + self.touch):
            await self.point_at(name)

    async def play(self, name):
        async with self.answered():
            await self.place(name)

    async def sees(self, name):
        """What the canvas shows on a point."""
        red, _, blue, _ = await self.page.evaluate(_PIXEL, (await self.locate(name))["clear"])
        if red - blue > 80:
            return "wood"
        return "faint" if abs(red - blue) > 20 else "black" if red < 128 else "white"

    async def drop(self, name, content):
        files = await self.page.evaluate_handle(
            "([name, bytes]) => { const data = new DataTransfer();"
            " data.items.add(new File([new Uint8Array(bytes)], name)); return data; }",
            [name, list(content)],
        )
        await self.page.dispatch_event("body", "dragover", {"dataTransfer": files})
        await expect(self.page.locator("#drop")).to_be_visible()
        await self.page.dispatch_event("#drop", "drop", {"dataTransfer": files})
