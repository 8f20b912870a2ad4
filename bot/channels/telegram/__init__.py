"""Telegram. Updates come by `polling` or a `webhook`, `updates` translates them, and `sending` translates replies."""
