"""A stand-in for the Bot API on loopback, which enforces Telegram's limits and plays the part of its users."""

import asyncio
import io
import itertools
import json
import re
import time
from collections import defaultdict, deque
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from aiohttp import web
from PIL import Image

TOKEN = "123456789:AAstand-in_token-0123456789abcdefghij"
ME = {"id": 123456789, "is_bot": True, "first_name": "Shoutan", "username": "shoutan_bot"}


class ApiError(Exception):
    def __init__(self, code, description, **parameters):
        self.body = {"ok": False, "error_code": code, "description": description, "parameters": parameters}


@dataclass
class Sent:
    """A message of the bot's, as it now stands."""

    chat: dict
    id: int
    topic: int | None = None
    text: str = ""
    photo: bytes | None = None
    animation: bytes | None = None
    document: tuple[str, bytes] | None = None
    keyboard: list = field(default_factory=list)

    @property
    def buttons(self):
        return {
            button["text"]: button.get("web_app") or button["callback_data"] for row in self.keyboard for button in row
        }

    def json(self):
        message = {"message_id": self.id, "date": int(time.time()), "chat": self.chat, "from": ME}
        if self.topic:
            message |= {"message_thread_id": self.topic, "is_topic_message": True}
        file = {"file_id": f"f{self.id}", "file_unique_id": f"u{self.id}"}
        if self.photo:
            return message | {"caption": self.text, "photo": [file | {"width": 1, "height": 1}]}
        if self.animation:
            moving = file | {"width": 1, "height": 1, "duration": 1}
            return message | {"caption": self.text, "animation": moving, "document": file}
        return message | ({"caption": self.text, "document": file} if self.document else {"text": self.text})


def _length(text):
    return len(text.encode("utf-16-le")) // 2


class BotApi:
    def __init__(self):
        self.url = ""
        self.updates = []  # not yet confirmed
        self.messages = {}
        self.calls = []
        self.violations = []  # requests that Telegram would refuse as malformed or over a limit
        self.commands = {}
        self.faults = deque()  # (method, ApiError) to answer with, in order
        self.blocked = set()
        self.burst = None  # if set, the messages that a chat may get in one second before a 429
        self.ceiling = None  # if set, the messages a second for all chats; a second and a half's may come at once
        self.sent_at = []  # when each message was sent or edited
        self.refusals = 0  # for going over `burst` or `ceiling`
        self.migrated = {}  # the new ids of groups, by their old ones
        self.webhook = None  # its fields, as they were set
        self.weather = None  # if set, `await weather(method, perform)` makes each call, and may delay or fail it
        self.watcher = None  # if set, it is called in place of the queues, with whether only a caption changed
        self.hook = None  # called with each method's name before it takes effect
        self.outputs = defaultdict(asyncio.Queue)  # by (chat, topic): each message sent or edited
        self.afterwords = defaultdict(asyncio.Queue)  # but a change of caption alone comes here
        self.drafts = []
        self.files = {}  # that people have sent, by id
        self.photos, self.uploads = {}, 0  # that the bot has sent, by id
        self.linked = {}  # it stands in for online-go.com too: SGF or a status, by the game's number
        self.downloads = []
        self.toasts = {}
        self._repeated = None
        self._ids = itertools.count(1)
        self._arrived = asyncio.Event()
        self._recent = defaultdict(deque)
        self._spent_until = 0

    def push(self, **update):
        self.updates.append({"update_id": next(self._ids), **update})
        self._arrived.set()
        return self.updates[-1]

    def migrate(self, group):
        """Make a basic group a supergroup. `group` is the chat that its people share, and is changed in place."""
        old, new = dict(group), self.group()
        group |= new
        self.migrated[old["id"]] = new["id"]
        service = {"message_id": 1, "date": int(time.time()), "from": ME}
        self.push(message=service | {"chat": old, "migrate_to_chat_id": new["id"]})
        self.push(message=service | {"chat": new, "migrate_from_chat_id": old["id"]})

    async def arrival(self):
        self._arrived.clear()
        await self._arrived.wait()

    def repeat(self, update):
        self._repeated = update
        self._arrived.set()

    def person(self, name="Ann", language="en", chat=None, topic=None):
        user = {"id": 5_000_000_000 + next(self._ids), "is_bot": False, "first_name": name, "language_code": language}
        return Person(self, user, chat or {"id": user["id"], "type": "private"}, topic)

    def group(self, kind="supergroup"):
        return {"id": -1_000_000_000_000 - next(self._ids), "type": kind, "title": "Go club"}

    async def handle(self, request):
        method, fields = request.match_info["method"], dict(await request.post())
        try:
            if request.match_info["token"] != TOKEN:
                raise ApiError(401, "Unauthorized")
            self.calls.append((method, sorted(fields)))
            if self.hook:
                self.hook(method)
            if self.faults and self.faults[0][0] == method:
                raise self.faults.popleft()[1]
            self._require(hasattr(self, f"_{method.lower()}"), f"method {method} not found")

            async def perform():
                result = getattr(self, f"_{method.lower()}")(fields)
                return await result if asyncio.iscoroutine(result) else result

            result = await (self.weather(method, perform) if self.weather else perform())
            return web.json_response({"ok": True, "result": result})
        except ApiError as error:
            return web.json_response(error.body, status=error.body["error_code"])

    async def download(self, request):
        self.downloads.append(request.path)
        found = (self.files | self.linked).get(request.match_info["name"], 404)
        return (
            web.Response(status=found, headers={"Location": "/"})
            if isinstance(found, int)
            else web.Response(body=found)
        )

    def _require(self, condition, description):
        if not condition:
            self.violations.append(description)
            raise ApiError(400, f"Bad Request: {description}")

    def _getme(self, _):
        return ME

    def _getfile(self, fields):
        if fields["file_id"] not in self.files:
            raise ApiError(400, "Bad Request: wrong file_id or the file is temporarily unavailable")
        return {"file_id": fields["file_id"], "file_unique_id": "u", "file_path": f"documents/{fields['file_id']}"}

    def _deletewebhook(self, _):
        self.webhook = None
        return True

    def _setwebhook(self, fields):
        self._require(re.fullmatch(r"[\w-]{1,256}", fields["secret_token"], re.ASCII), "secret token is not allowed")
        self.webhook = fields
        self._arrived.set()
        return True

    def _setmycommands(self, fields):
        commands = json.loads(fields["commands"])
        for command in commands:
            self._require(len(command["command"]) <= 32 and 1 <= len(command["description"]) <= 256, "bad command")
        self.commands[fields.get("language_code", "")] = {one["command"]: one["description"] for one in commands}
        return True

    async def _getupdates(self, fields):
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self.updates = [update for update in self.updates if update["update_id"] >= int(fields.get("offset", 0))]
        if not self.updates and not self._repeated:
            with suppress(TimeoutError):
                async with asyncio.timeout(int(fields["timeout"])):
                    await self.arrival()
        repeated, self._repeated = self._repeated, None
        return [repeated] if repeated else self.updates[:100]

    def _answercallbackquery(self, fields):
        self._require(_length(fields.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        toast = self.toasts.get(fields["callback_query_id"])
        if not toast or toast.done():
            raise ApiError(400, "Bad Request: query is too old and response timeout expired or query ID is invalid")
        toast.set_result(fields.get("text"))
        return True

    def _sendmessage(self, fields):
        return self._new(fields, text=self._text(fields, "text", 4096))

    def _sendphoto(self, fields):
        return self._new(fields, text=self._text(fields, "caption", 1024), photo=self._photo(fields["photo"]))

    def _sendanimation(self, fields):
        return self._new(fields, text=self._text(fields, "caption", 1024), animation=self._photo(fields["animation"]))

    def _senddocument(self, fields):
        document = fields["document"].filename, fields["document"].file.read()
        return self._new(fields, text=self._text(fields, "caption", 1024), document=document)

    def _editmessagetext(self, fields):
        self._require(not self._find(fields).photo, "there is no text in the message to edit")
        return self._edit(fields, text=self._text(fields, "text", 4096))

    def _editmessagecaption(self, fields):
        self._require(
            self._find(fields).photo or self._find(fields).animation, "there is no caption in the message to edit"
        )
        return self._edit(fields, self.afterwords, text=self._text(fields, "caption", 1024))

    def _sendmessagedraft(self, fields):
        self._require(int(fields["chat_id"]) > 0 and int(fields["draft_id"]), "drafts are for private chats")
        self.drafts.append(self._text(fields, "text", 4096))
        return True

    def _editmessagemedia(self, fields):
        media = json.loads(fields["media"])
        photo = self._photo(fields.get(media["media"].removeprefix("attach://"), media["media"]))
        shown = {"photo": None, "animation": None} | {media["type"]: photo}
        return self._edit(fields, text=self._text(media, "caption", 1024), **shown)

    def _editmessagereplymarkup(self, fields):
        return self._edit(fields)

    def _text(self, fields, name, limit):
        text = fields.get(name, "")
        self._require("parse_mode" not in fields, "this stand-in takes plain text only")
        self._require(text.strip() or name == "caption", "message text is empty")
        self._require(_length(text) <= limit, f"message {name} is too long")
        return text

    def _photo(self, upload):
        if isinstance(upload, str):
            self._require(upload in self.photos, "wrong file identifier")
            return self.photos[upload]
        data = upload.file.read()
        self.uploads += 1
        width, height = Image.open(io.BytesIO(data)).size
        fits = len(data) <= 10_000_000 and width + height <= 10_000 and max(width / height, height / width) <= 20
        self._require(fits, "PHOTO_INVALID_DIMENSIONS")
        return data

    def _keyboard(self, fields):
        rows = json.loads(fields.get("reply_markup", "{}")).get("inline_keyboard", [])
        self._require(all(1 <= len(row) <= 8 for row in rows) and sum(map(len, rows)) <= 100, "too many buttons")
        for button in itertools.chain(*rows):
            if app := button.get("web_app"):
                self._require(app["url"].startswith("https://") and int(fields["chat_id"]) > 0, "BUTTON_TYPE_INVALID")
                continue
            self._require(button["text"] and 1 <= len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")
        return rows

    def _admit(self, chat):
        if chat in self.blocked:
            raise ApiError(403, "Forbidden: bot was blocked by the user")
        if chat in self.migrated:
            description = "Bad Request: group chat was upgraded to a supergroup chat"
            raise ApiError(400, description, migrate_to_chat_id=self.migrated[chat])
        recent, now = self._recent[chat], time.monotonic()
        while recent and recent[0] < now - 1:
            recent.popleft()
        if (self.burst and len(recent) >= self.burst) or self._spent_until > now + 1.5:
            self.refusals += 1
            raise ApiError(429, "Too Many Requests: retry after 1", retry_after=1)
        recent.append(now)
        self.sent_at.append(now)
        self._spent_until = max(self._spent_until, now) + (1 / self.ceiling if self.ceiling else 0)

    def _new(self, fields, **content):
        chat = int(fields["chat_id"])
        self._admit(chat)
        topic = int(fields.get("message_thread_id", 0)) or None
        place = {"id": chat, "type": "private" if chat > 0 else "supergroup"}
        sent = Sent(place, next(self._ids), topic, keyboard=self._keyboard(fields), **content)
        return self._publish(sent)

    def _find(self, fields):
        if not (sent := self.messages.get((int(fields["chat_id"]), int(fields["message_id"])))):
            raise ApiError(400, "Bad Request: message to edit not found")
        return sent

    def _edit(self, fields, queues=None, **content):
        old = self._find(fields)
        self._admit(old.chat["id"])
        new = Sent(**vars(old) | content | {"keyboard": self._keyboard(fields)})
        if new == old:
            raise ApiError(400, "Bad Request: message is not modified: specified new message content is the same")
        return self._publish(new, queues)

    def _publish(self, sent, queues=None):
        self.messages[sent.chat["id"], sent.id] = sent
        if self.watcher:
            sent.photo = sent.photo and b"not kept"
            self.photos.setdefault(f"f{sent.id}", sent.photo)
            self.watcher(sent, queues is not None)
            return sent.json()
        self.photos.setdefault(f"f{sent.id}", sent.photo)
        (self.outputs if queues is None else queues)[sent.chat["id"], sent.topic].put_nowait(sent)
        return sent.json()


@dataclass
class Person:
    api: BotApi
    user: dict
    chat: dict
    topic: int | None = None

    @property
    def key(self):
        """The chat as the store names it."""
        return f"telegram:{self.chat['id']}" + (f":{self.topic}" if self.topic else "")

    def post(self, text=None, reply_to=None, **more):
        message = {
            "message_id": next(self.api._ids),
            "date": int(time.time()),
            "chat": {**self.chat},
            "from": self.user,
        }
        if self.topic:
            message |= {"message_thread_id": self.topic, "is_topic_message": True}
        if reply_to:  # outside forums a reply chain has a thread id too
            message = {"message_thread_id": reply_to.id, "reply_to_message": reply_to.json()} | message
        return self.api.push(message=message | ({} if text is None else {"text": text}) | more)

    def send_file(self, data, caption=None):
        self.api.files[name := f"file{next(self.api._ids)}"] = data
        document = {"file_id": name, "file_unique_id": name, "file_name": "game.sgf", "file_size": len(data)}
        return self.post(document=document, **{"caption": caption} if caption else {})

    async def until(self, label):
        """Skip messages up to the first that has this button."""
        while label not in (sent := await self.next()).buttons:
            pass
        return sent

    async def next(self, seconds=30):
        return await asyncio.wait_for(self.api.outputs[self.chat["id"], self.topic].get(), seconds)

    def afterwords(self):
        queue = self.api.afterwords[self.chat["id"], self.topic]
        return [queue.get_nowait() for _ in range(queue.qsize())]

    async def say(self, text, reply_to=None):
        self.post(text, reply_to)
        return await self.next()

    def press(self, sent, label, data=None):
        """Returns the future of the toast."""
        name = str(next(self.api._ids))
        self.api.toasts[name] = asyncio.get_running_loop().create_future()
        query = {"id": name, "from": self.user, "chat_instance": "1", "message": sent.json()}
        self.api.push(callback_query=query | {"data": sent.buttons[label] if data is None else data})
        return self.api.toasts[name]

    async def tap(self, sent, label):
        toast = await asyncio.wait_for(self.press(sent, label), 30)
        assert toast is None, toast
        return await self.next()

    async def toast(self, sent, label=None, data=None):
        return await asyncio.wait_for(self.press(sent, label, data), 30)


@asynccontextmanager
async def bot_api():
    api = BotApi()
    application = web.Application(client_max_size=50_000_000)
    application.router.add_post("/bot{token}/{method}", api.handle)
    application.router.add_get(f"/file/bot{TOKEN}/documents/{{name}}", api.download)
    application.router.add_get(f"/file/bot{TOKEN.replace(':', '%3A')}/documents/{{name}}", api.download)
    application.router.add_get("/api/v1/games/{name}/sgf", api.download)
    runner = web.AppRunner(application, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    api.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield api
    finally:
        await runner.cleanup()
