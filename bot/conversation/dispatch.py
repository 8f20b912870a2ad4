"""From a message to its handler."""

import logging
import secrets
from collections.abc import Awaitable, Callable

from agents.router import LONGEST, Doubt, Intent, Message, Route, consult, route
from agents.runtime.context import Context, name_of
from agents.runtime.reading.slots import SlotError
from agents.runtime.traces import Trace
from bot.conversation import life, privacy, shorthand
from bot.conversation.playing import coaching, counting, history, new_game, picker, play, requests
from bot.conversation.reviewing import lessons, ranking, reviews
from bot.conversation.reviewing.intake import brings_a_game
from bot.conversation.talking import preferences, primer, talk, welcome
from bot.conversation.training import daily, puzzles
from bot.conversation.turn import RefusedError, Services, Turn
from bot.game import Game, Phase
from bot.kept import Focus
from bot.messages import Channel, Incoming
from bot.profile import Profile
from engine.errors import EngineError

_HANDLERS: dict[Intent, Callable[[Turn], Awaitable[None]]] = {
    Intent.START: welcome.start,
    Intent.HELP: welcome.show_help,
    Intent.RULES: primer.rules,
    Intent.CHAT: talk.chat,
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
    Intent.SUGGEST: coaching.hint,
    Intent.EVALUATE: coaching.score,
    Intent.EXPLAIN: coaching.why,
    Intent.JOSEKI: coaching.joseki,
    Intent.WRONG: coaching.wrong,
    Intent.REVIEW: reviews.review,
    Intent.REVISE: reviews.revise,
    Intent.STUDY: lessons.study,
    Intent.RANK: ranking.rank,
    Intent.EXPORT: privacy.export,
    Intent.FORGET: privacy.forget,
    Intent.LIFE_DEATH: life.life,
    Intent.PUZZLE: puzzles.puzzle,
    Intent.SOLVE: puzzles.solve,
    Intent.DAILY: daily.daily,
    Intent.GUESS: daily.guess,
}

log = logging.getLogger(__name__)


def concerns_us(incoming: Incoming) -> bool:
    """Group talk that does not name us, and commands that may be another bot's, are neither stored nor answered."""
    if not incoming.in_group or incoming.tapped or incoming.named:
        return True
    found = route(Message(text=incoming.text))
    if incoming.addressed:
        known = found.by_rule and found.intent is not Intent.UNKNOWN_COMMAND
        return known or shorthand.may_press_a_button(incoming.text)
    return found.by_rule and found.intent in (Intent.MOVE, Intent.PASS)


async def converse(
    services: Services, channel: Channel, incoming: Incoming, profile: Profile, game: Game | None, focus: Focus
) -> Turn:
    """Handle one message. It changes nothing itself: the turn that it returns holds what is to be committed."""
    context = Context(services.engine, services.desk, Trace(secrets.token_hex(6), incoming.sender.name), profile.id)
    turn = Turn(services, channel, context, incoming, Route(intent=Intent.CHAT), profile, game, focus)
    try:
        await _handle(turn)
        shorthand.note_buttons(turn)
        return turn
    except RefusedError as refusal:
        text = str(refusal)
    except SlotError as mistake:
        text = turn.say(mistake.key, text=mistake.text)
    except EngineError as error:
        log.error("%s", error)
        text = turn.say("unavailable")
    except Exception:
        log.exception("A %s message could not be handled (trace %s).", turn.route.intent, context.trace.id)
        text, context.trace.flagged = turn.say("apology"), True
    unchanged = Turn(services, channel, context, incoming, turn.route, profile, game, focus)
    if text:
        unchanged.toast(text)
    return unchanged


async def _handle(turn: Turn) -> None:
    incoming, context = turn.incoming, turn.context
    text, _, stamp = incoming.text.partition(" #") if incoming.tapped else (incoming.text, "", "")
    with context.trace.step(name_of(route), message := Message(text=text[:LONGEST])) as step:
        turn.route = route(message)
        step.output = context.trace.masked(turn.route)
    if stamp not in ("", turn.stamp) or (incoming.tapped and not turn.route.by_rule):
        turn.refuse("stale")
    if brings_a_game(turn) and turn.route.intent is not Intent.LIFE_DEATH:
        return await reviews.review(turn)
    if not (incoming.tapped or incoming.pushed) and (zone := daily.follow_up(turn)):
        return await zone
    if not incoming.tapped and incoming.addressed and (command := shorthand.command_meant(turn)):
        turn.route = route(Message(text=command))
    if incoming.in_group and not (incoming.named or turn.route.by_rule):
        raise RefusedError  # a reply to the bot that was only talk after all
    if turn.route.rivals and context.desk:
        turn.route = await context.run(consult, Doubt(text=text, language=turn.language, route=turn.route))
    if turn.route.rivals or _would_end_a_game_vaguely(turn):
        return await talk.ask_which(turn)
    intent, mistake = turn.route.intent, turn.route.mistake
    if mistake:
        if not incoming.addressed:
            turn.seated(Phase.PLAYING)
        turn.refuse(mistake.key, text=mistake.text)
    if not incoming.tapped and incoming.addressed and (beside := lessons.follow_up(turn) or puzzles.follow_up(turn)):
        return await beside
    if intent is Intent.MOVE and turn.game and turn.game.phase is Phase.COUNTING:
        intent = Intent.DISPUTE
    return await _HANDLERS[intent](turn)


def _would_end_a_game_vaguely(turn: Turn) -> bool:
    """Free text with no size, level or the like sets no game aside unasked."""
    under_way = turn.game and turn.game.phase is Phase.PLAYING and turn.game.moves
    vague = turn.route.intent is Intent.NEW_GAME and not turn.route.by_rule and not turn.route.options.as_typed()
    return bool(under_way and vague and not turn.route.mistake)
