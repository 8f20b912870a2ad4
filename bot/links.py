"""Fetches games from online-go.com. Only a game's number comes from the user, so no other host is ever asked."""

from board.records.read import MAX_BYTES
from bot.errors import FetchError

_SECONDS = 10
_STATUSES = {401: "private", 403: "private", 404: "missing"}


async def fetch_game(root: str, number: int) -> bytes:
    """Stops reading just past the limit on a record's length. Raises FetchError."""
    import aiohttp  # the terminal need not wait for it at start

    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_SECONDS), trust_env=True) as session,
            session.get(f"{root.rstrip('/')}/api/v1/games/{number}/sgf", allow_redirects=False) as response,
        ):
            if response.status != 200:
                raise FetchError(_STATUSES.get(response.status, "unreachable"))
            data = b""
            while len(data) <= MAX_BYTES and (more := await response.content.readany()):
                data += more
            return data
    except (aiohttp.ClientError, TimeoutError):
        raise FetchError from None
