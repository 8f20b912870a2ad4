"""The browser chat and the Telegram Mini App: `site` serves the page in `static`, and `channel` delivers to it."""
