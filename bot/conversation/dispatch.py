"""From a message to its handler."""

import logging
from collections.abc import Awaitable, Callable

from agents.router import Intent, Message, Route, route
from bot.conversation import counting, history, new_game, picker, play, preferences, requests, welcome
from bot.conversation.turn import RefusedError, Services, Turn
from bot.game import Game, Phase
from bot.messages import Incoming, Placement, Reply
from bot.profile import Profile

_HANDLERS: dict[Intent, Callable[[Turn], Awaitable[None]]] = {
    Intent.START: welcome.start,
    Intent.HELP: welcome.show_help,
    Intent.CHAT: welcome.chat,
    Intent.UNKNOWN_COMMAND: welcome.unknown_command,
    Intent.BEGIN: new_game.begin,
    Intent.NEW_GAME: new_game.new_game,
    Intent.JOIN: new_game.join,
    Intent.MOVE: play.move,
    Intent.PASS: play.move,
    Intent.SHOW_BOARD: play.board,
    Intent.PICK: picker.pick,
    Intent.PREVIEW: picker.preview,
    Intent.UNDO: requests.undo,
    Intent.RESIGN: requests.resign,
    Intent.YES: requests.yes,
    Intent.NO: requests.no,
    Intent.ACCEPT: counting.accept,
    Intent.DISPUTE: counting.dispute,
    Intent.RESUME: history.resume,
    Intent.SGF: history.sgf,
    Intent.GAMES: history.games,
    Intent.SETTINGS: preferences.settings,
}

log = logging.getLogger(__name__)


def concerns_us(incoming: Incoming) -> bool:
    """Talk in a group, and commands that may be another bot's, are neither stored nor answered."""
    if not incoming.in_group or incoming.tapped:
        return True
    found = _route(incoming)
    if incoming.addressed:
        return found.intent not in (Intent.CHAT, Intent.UNKNOWN_COMMAND)
    return found.intent in (Intent.MOVE, Intent.PASS)


async def converse(services: Services, incoming: Incoming, profile: Profile, game: Game | None) -> Turn:
    """Handle one message. It changes nothing itself: the turn that it returns holds what is to be committed."""
    turn = Turn(services, incoming, _route(incoming), profile, game)
    try:
        await _handle(turn)
        return turn
    except RefusedError as refusal:
        text = str(refusal)
    except Exception:
        log.exception("A %s message could not be handled.", turn.route.intent)
        text = turn.say("apology")
    replies = [Reply(text=text, placement=Placement.TOAST if incoming.tapped else Placement.NEW)] if text else []
    return Turn(services, incoming, turn.route, profile, game, replies=replies)


async def _handle(turn: Turn) -> None:
    intent, mistake = turn.route.intent, turn.route.mistake
    if _split(turn.incoming)[1] not in ("", turn.stamp):
        turn.refuse("stale")
    if mistake:
        if not turn.incoming.addressed:
            turn.seated(Phase.PLAYING)
        turn.refuse(mistake.key, text=mistake.text)
    if intent is Intent.MOVE and turn.game and turn.game.phase is Phase.COUNTING and turn.incoming.addressed:
        intent = Intent.DISPUTE
    await _HANDLERS[intent](turn)


def _split(incoming: Incoming) -> tuple[str, str]:
    """The text, and the stamp of the game that a button was made for."""
    text, _, stamp = incoming.text.partition(" #") if incoming.tapped else (incoming.text, "", "")
    return text, stamp


def _route(incoming: Incoming) -> Route:
    return route(Message(text=_split(incoming)[0]))
