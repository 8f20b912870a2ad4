"""Telegram, by long polling: `channel` runs it, `updates` translates in, and `sending` translates out."""
