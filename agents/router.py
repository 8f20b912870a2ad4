"""The router: turns a message into an intent, by rule. What no rule matches is chat, and never changes a game."""

import re
from enum import StrEnum

from agents.runtime.agent import Input, Output
from agents.runtime.slots import GameOptions, SlotError, normalise, read_options, read_point
from board.values import Point

_LONGEST = 200  # characters; no command or move comes near


class Intent(StrEnum):
    START = "start"
    BEGIN = "begin"
    HELP = "help"
    NEW_GAME = "new_game"
    JOIN = "join"
    MOVE = "move"
    PASS = "pass"
    PICK = "pick"
    PREVIEW = "preview"
    UNDO = "undo"
    RESIGN = "resign"
    YES = "yes"
    NO = "no"
    ACCEPT = "accept"
    DISPUTE = "dispute"
    RESUME = "resume"
    SHOW_BOARD = "show_board"
    SGF = "sgf"
    GAMES = "games"
    SETTINGS = "settings"
    UNKNOWN_COMMAND = "unknown_command"
    CHAT = "chat"


class Message(Input):
    text: str


class Route(Output):
    intent: Intent
    argument: str = ""  # what followed the command
    point: Point | None = None
    options: GameOptions = GameOptions()
    mistake: SlotError | None = None  # the intent is clear, but not its details


_RENAMED = {Intent.NEW_GAME: "new", Intent.MOVE: "play", Intent.DISPUTE: "dead", Intent.SHOW_BOARD: "board"}
_COMMANDS = {_RENAMED.get(one, one.value): one for one in Intent if one not in (Intent.CHAT, Intent.UNKNOWN_COMMAND)}
_PHRASES = {
    Intent.PASS: r"(i )?pass|停一手|停着|虚手|弃权",
    Intent.UNDO: r"undo|take ?back|悔棋",
    Intent.RESIGN: r"(i )?resign|我?认输了?",
    Intent.YES: r"y|yes|是的?|确定|确认|同意",
    Intent.NO: r"n|no|cancel|不|否|取消|不同意",
    Intent.ACCEPT: r"accept|done|接受",
    Intent.RESUME: r"play on|resume|continue|继续下?",
    Intent.SHOW_BOARD: r"(show )?(the )?board|棋盘",
    Intent.NEW_GAME: r"new( game)?|新对局|再来一[盘局]",
    Intent.HELP: r"help|\?|帮助",
}
_COMMAND = re.compile(r"/([a-z_]+(?=[@ ]|$)|play|new)(?:@\w+)? ?(.*)")
_MOVE_WORDS = re.compile(r"((i )?(play|move)( at| on)? |我?[下走]在? ?|落子 ?)")


def route(message: Message) -> Route:
    if len(message.text) > _LONGEST:
        return Route(intent=Intent.CHAT)
    text = normalise(message.text)
    if command := _COMMAND.fullmatch(text):
        known = _COMMANDS.get(command[1])
        return _with_slots(known, command[2]) if known else Route(intent=Intent.UNKNOWN_COMMAND, argument=command[1])
    for intent, phrase in _PHRASES.items():
        if re.fullmatch(phrase, text):
            return Route(intent=intent)
    words = _MOVE_WORDS.match(text)
    move = _with_slots(Intent.MOVE, text[words.end() :] if words else text.removeprefix("/"))
    return Route(intent=Intent.CHAT) if move.mistake and move.mistake.key == "not-a-point" else move


def _with_slots(intent: Intent, argument: str) -> Route:
    try:
        if intent in (Intent.NEW_GAME, Intent.BEGIN):
            return Route(intent=intent, options=read_options(argument))
        if intent is Intent.MOVE and re.fullmatch(_PHRASES[Intent.PASS], argument):
            return Route(intent=Intent.PASS)
        if intent in (Intent.MOVE, Intent.PREVIEW, Intent.DISPUTE):
            if not (point := read_point(argument)):
                raise SlotError("not-a-point", argument)
            return Route(intent=intent, point=point)
    except SlotError as mistake:
        return Route(intent=intent, mistake=mistake)
    return Route(intent=intent, argument=argument)
