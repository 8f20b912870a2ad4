"""Short notes that go out ahead of the queue and are never stored: the bot is busy, flooded, or private."""

import asyncio
from contextlib import suppress

from cachetools import TTLCache

from agents.runtime.catalogue import Language, say
from bot import metrics
from bot.limits import Allowance
from bot.messages import Channel, Incoming, Placement, Reply
from bot.tasks import Errands

_QUIET_SECONDS = 180  # before a chat gets the same notice again
_A_SECOND = 4  # each takes the place of a board
_PATIENCE = 10


class Notices:
    def __init__(self, channel: Channel) -> None:
        self._channel, self._allowance = channel, Allowance(_A_SECOND, _A_SECOND)
        self._told: TTLCache[tuple[str, str], bool] = TTLCache(50_000, _QUIET_SECONDS)
        self.tasks = Errands()

    def send(self, incoming: Incoming, kind: str, **facts: str | float) -> None:
        """Not to a group, where one person's notice would be everybody's noise."""
        metrics.NOTICES.labels(self._channel.name, kind).inc()
        if incoming.in_group or (incoming.chat, kind) in self._told:
            return
        if incoming.tapped or self._allowance.spend(kind):  # the answer to a tap is no message
            self._told[incoming.chat, kind] = True
            text = say(Language.of(incoming.sender.language), f"notice-{kind}", **facts)
            self.tasks.start(self._deliver(incoming, Reply(text=text, placement=Placement.TOAST)))

    def with_excuse(self, incoming: Incoming, language: Language, replies: list[Reply]) -> list[Reply]:
        """For a chat that was spared no notice, the reply itself says why it is late."""
        if incoming.pushed or (incoming.chat, "busy") in self._told or not (replies and replies[-1].text):
            return replies
        if (last := replies[-1]).placement is Placement.TOAST:
            return replies
        self._told[incoming.chat, "busy"] = True
        return [*replies[:-1], last.model_copy(update={"text": f"{last.text}\n\n{say(language, 'notice-late')}"})]

    async def _deliver(self, incoming: Incoming, reply: Reply) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._channel.deliver(incoming, reply), _PATIENCE)
