"""Who may use a private bot."""

from dataclasses import dataclass

from bot.messages import Incoming


@dataclass(frozen=True)
class Allowed:
    """Telegram's ids of people and of groups. With none, the bot is public. The page has its own rule for guests."""

    ids: frozenset[int] = frozenset()

    def admits(self, incoming: Incoming) -> bool:
        return self.has(incoming.sender.id) or self.has(incoming.chat)

    def has(self, name: str) -> bool:
        channel, number, *_ = name.split(":")
        return not self.ids or channel != "telegram" or int(number) in self.ids
