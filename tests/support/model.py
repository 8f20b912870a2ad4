"""A stand-in for an OpenAI-compatible server, which answers as a test scripts it."""

import asyncio
import json
from collections import deque
from contextlib import asynccontextmanager

from aiohttp import web


def says(text, finish="stop", **more):
    """A behaviour. `text` may be a function of the last message, and is wrapped as JSON unless it is streamed."""

    async def answer(request, body):
        said = text(body["messages"][-1]["content"]) if callable(text) else text
        return await raw(said if body.get("stream") else json.dumps({"text": said}), finish, **more)(request, body)

    return answer


def raw(content, finish="stop", **more):
    async def answer(request, body):
        tokens = len(json.dumps([body["messages"], content], ensure_ascii=False)) // 4
        usage = {"prompt_tokens": tokens, "completion_tokens": 0, "total_tokens": tokens}
        if not body.get("stream"):
            choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": content} | more}
            return web.json_response({"choices": [choice], "usage": usage})
        deltas = [{"content": content[i : i + 5]} for i in range(0, len(content or ""), 5)] + [more]
        chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
        chunks += [{"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]}, {"choices": [], "usage": usage}]
        events = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"
        return web.Response(text=events, content_type="text/event-stream")

    return answer


def fails(status, message="No.", **headers):
    async def answer(request, body):
        return web.json_response({"error": {"message": message}}, status=status, headers=headers)

    return answer


async def stalls(request, body):
    await asyncio.sleep(3600)


async def garbles(request, body):
    return web.Response(text='{"choices": [{"mess', content_type="application/json")


def faithful(facts):
    return "Well now. " + facts.rpartition("again:\n")[2]


class Model:
    def __init__(self):
        self.settings, self.requests = {}, []
        self.script, self.usual = deque(), says(faithful)

    async def handle(self, request):
        self.requests.append(body := await request.json())
        return await (self.script.popleft() if self.script else self.usual)(request, body)


@asynccontextmanager
async def model_server():
    model, application = Model(), web.Application()
    application.router.add_post("/v1/chat/completions", model.handle)
    runner = web.AppRunner(application, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    model.url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
    model.settings = {"model": "large", "small_model": "small", "openai_base_url": model.url}
    try:
        yield model
    finally:
        await runner.cleanup()
