"""The way of every message: `inbox` keeps each chat in order, and the other modules are its steps."""

from bot.inbox.inbox import Inbox

__all__ = ["Inbox"]
