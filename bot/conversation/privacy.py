"""/export and /forget. Both work only in private, where nobody else sees the data or can tap the button."""

import asyncio
import json

from board.records.write import write_sgf
from bot.conversation.turn import Turn
from bot.messages import File, Reply

_MOST_GAMES = 100_000


async def export(turn: Turn) -> None:
    chat, library = _private_chat(turn), turn.services.library
    if games := await library.games(chat, _MOST_GAMES):
        text = await asyncio.to_thread(lambda: b"".join(write_sgf(game.record) for game in games[::-1]).decode())
        turn.replies.append(
            Reply(text=turn.say("export-games", count=len(games)), file=File(name="shoutan-games.sgf", text=text))
        )
    data = await library.everything_of(turn.profile.id, chat)
    text = await asyncio.to_thread(json.dumps, data, ensure_ascii=False, default=str)
    turn.replies.append(Reply(text=turn.say("export-data"), file=File(name="shoutan-data.json", text=text)))


async def forget(turn: Turn) -> None:
    _private_chat(turn)
    if turn.route.argument == "yes" and turn.incoming.tapped and turn.focus.forgetting:
        turn.forgotten = True
        return turn.show(Reply(text=turn.say("forget-done")))
    turn.focus = turn.focus.but(forgetting=not turn.route.argument.startswith("no"))
    if not turn.focus.forgetting:
        return turn.show(Reply(text=turn.say("forget-kept")))
    buttons = [
        turn.button(turn.say(f"button-forget-{word}"), f"/forget {word}", lasting=True) for word in ("yes", "no")
    ]
    return turn.show(Reply(text=turn.say("forget-question"), buttons=[buttons]))


def _private_chat(turn: Turn) -> str:
    return turn.refuse("private-only") if turn.incoming.in_group else turn.incoming.chat
