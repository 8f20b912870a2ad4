"""The router: turns a message into an intent, by rule, then by the local matcher, and last by the small model."""

import re
from datetime import time
from enum import StrEnum
from typing import NamedTuple

from pydantic import BaseModel

from agents.runtime.agent import Input, Obtained, Output
from agents.runtime.catalogue import Language
from agents.runtime.context import Context
from agents.runtime.model.errors import ModelError
from agents.runtime.reading.matcher import chances
from agents.runtime.reading.slots import (
    POINT_IN_TEXT,
    GameOptions,
    SlotError,
    find_options,
    find_own_color,
    find_points,
    find_time,
    normalise,
    read_options,
    read_point,
)
from agents.runtime.reading.terms import term_defined
from board.values import Point

LONGEST = 1_000  # characters
_LONGEST_REQUEST = 250  # anything longer is talk
_CHAT_WEIGHT = 0.5  # the examples hold far more chat than a real game does
_SURE, _SURE_TO_ACT, _POSSIBLE = 0.45, 0.75, 0.12


class Intent(StrEnum):
    START = "start"
    BEGIN = "begin"
    HELP = "help"
    RULES = "rules"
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
    SUGGEST = "suggest"
    EVALUATE = "evaluate"
    EXPLAIN = "explain"
    JOSEKI = "joseki"
    LIFE_DEATH = "life_death"
    REVIEW = "review"
    STUDY = "study"
    REVISE = "revise"
    RANK = "rank"
    PUZZLE = "puzzle"
    SOLVE = "solve"
    DAILY = "daily"
    GUESS = "guess"
    EXPORT = "export"
    FORGET = "forget"
    WRONG = "wrong"
    UNKNOWN_COMMAND = "unknown_command"
    CHAT = "chat"


class Message(Input):
    text: str


class Mistake(NamedTuple):
    key: str
    text: str


class Route(Output):
    intent: Intent
    argument: str = ""  # what followed the command
    point: Point | None = None
    options: GameOptions = GameOptions()
    time_of_day: time | None = None
    mistake: Mistake | None = None  # the intent is clear, but not its details
    rivals: tuple[Intent, ...] = ()  # if the router is unsure, what the message may mean
    by_rule: bool = True


_RENAMED = {
    Intent.NEW_GAME: "new",
    Intent.MOVE: "play",
    Intent.DISPUTE: "dead",
    Intent.SHOW_BOARD: "board",
    Intent.SUGGEST: "hint",
    Intent.EVALUATE: "score",
    Intent.EXPLAIN: "why",
    Intent.LIFE_DEATH: "life",
    Intent.CHAT: "chat",
}
_MAY_NAME_A_POINT = (Intent.SUGGEST, Intent.EXPLAIN, Intent.JOSEKI, Intent.LIFE_DEATH)
_CHANGES_GAME = {Intent.MOVE, Intent.PASS, Intent.UNDO, Intent.RESIGN, Intent.NEW_GAME}
COMMAND_OF: dict[Intent, str] = {
    one: _RENAMED.get(one, one.value) for one in Intent if one is not Intent.UNKNOWN_COMMAND
}
_COMMANDS = {command: intent for intent, command in COMMAND_OF.items()}
_PHRASES = {
    Intent.PASS: r"(i )?pass|停一手|停着|虚手|弃权",
    Intent.UNDO: r"undo|take ?back|悔棋",
    Intent.RESIGN: r"(i )?resign|我?认输了?",
    Intent.YES: r"y|yes|ok|okay|sure|(i )?agreed?|好的?|是的?|确定|确认|同意",
    Intent.NO: r"n|no|cancel|不|否|取消|不同意",
    Intent.ACCEPT: r"accept|done|接受",
    Intent.RESUME: r"play on|resume|continue|继续下?",
    Intent.SHOW_BOARD: r"(show )?(the )?board|棋盘",
    Intent.NEW_GAME: r"new( game)?|新对局",
    Intent.HELP: r"help|\?|帮助",
}
_COMMAND = re.compile(r"/([a-z_]+(?=[@ ]|$)|play|new)(?:@\w+)? ?(.*)")
_MOVE_NUMBER = re.compile(
    r"(?:(?:what about|how about|and|show(?: me)?|go to|why|explain) )?move (?:number |no\.? ?|#)?(\d{1,4}) ?\??"
    r"|看?看?第 ?(\d{1,4}) ?[手步]棋?(?:呢|怎么样|如何)?\??"
)
_WHAT_ABOUT = re.compile(r"(?:what|how) about ([a-z] ?-?\d\d?) ?\??|[下走]?在? ?([a-z]\d\d?) ?(?:呢|怎么样|如何)\??")
_OVER_TIME = re.compile(r"progress|improv|getting|over time|trend|chart|graph|进步|涨棋|变化|曲线|提高")
GAME_LINK = re.compile(
    r"(?<![\w./@-])(?:https?://)?(?:www\.)?online-go\.com/(?:game(?:/view)?|api/v1/games)/(\d{1,12})", re.I
)
PASTED_GAME = re.compile(r"\(\s{0,4};\s{0,4}[A-Z]{1,2}\[")
_LINK = re.compile(r"https?://\S+")
_MOVE_WORDS = re.compile(r"((i )?(play|move)( at| on)? |我?[下走]在? ?|落子 ?)")


# Signs that a message speaks of an action without asking for it now.
_NOT_NOW = re.compile(
    r"\b(won'?t|never|don'?t (want to |you |ever )?(pass|resign|undo|play|give|start|take)|not (going to|gonna"
    r"|resign\w*|pass\w*|giving)"
    r"|should (i|we)|what if|yesterday|wish|last (week|year|night|time))\b|(不|别|没|绝不|不会|不想|不要"
    r"|不能)(认输|悔棋|投降|放弃|停)|该不该|要不要|昨天|如果"
)
_NOT_MINE = re.compile(
    r"\b(tomorrow|later|next time|hard pass|pass on|give up on|you (should |can |must )?(pass|resign|give up))\b"
    r"|明天|下次|改天|你.{0,2}(认输|投降)"
)
# Without one of these, even a sure guess is put to the player before it changes the game.
_PLAIN_WORDS = {
    Intent.PASS: r"pass|skip|停|虚|弃权|跳过",
    Intent.UNDO: r"undo|back|revert|rewind|retract|悔|撤|退",
    Intent.NEW_GAME: r"play|game|start|match|\d|[盘局路]|让.{1,2}子|再来|重新",
}
_SETTINGS = {
    "commentary off": r"(stop|no|off|disable|mute|without).*comment|comment.*off|(关|别|不要).*解说|解说.*关",
    "commentary on": r"(on|enable|start).*comment|comment.*\bon\b|开.*解说|解说.*开",
    "language zh": r"chinese(?! rules)|中文|汉语",
    "language en": r"english|英[文语]",
}
_YOUR_MOVE = re.compile(r"\b(did|do|would) (you|u) (?!think|say|like|mean)|你(为什么|为啥|干嘛)")
_OWN_MOVE = re.compile(r"\b(my|i|mine)\b(?! (don'?t|do not|want|can'?t))|我(?!想|看不|不)")


def route(message: Message) -> Route:
    """No model is asked here; see `consult`."""
    if PASTED_GAME.search(message.text) or GAME_LINK.search(message.text):
        return Route(intent=Intent.LIFE_DEATH if message.text.startswith("/life") else Intent.REVIEW)
    if len(message.text) > _LONGEST_REQUEST:
        return Route(intent=Intent.CHAT, by_rule=False)
    text = normalise(message.text)
    return _by_rule(text) or _by_matcher(text)


class Doubt(Message):
    language: Language
    route: Route


class _Choice(BaseModel):
    intent: str


async def consult(context: Context, doubt: Doubt) -> Route:
    """The model chooses among the matcher's guesses. It never has the last word on changing a game."""
    assert context.desk
    choices = {*doubt.route.rivals, Intent.CHAT}
    try:
        brief = await context.desk.brief("router", doubt.language, context.person, intents=sorted(map(str, choices)))
        chosen = (await context.desk.ask(brief, [{"role": "user", "content": doubt.text}], _Choice)).intent
    except ModelError:
        chosen = ""
    if chosen not in choices - _CHANGES_GAME:
        return doubt.route.model_copy(update={"obtained": Obtained.FELL_BACK})
    return in_sentence(Intent(chosen), doubt.text).model_copy(update={"obtained": Obtained.WORDED})


def in_sentence(intent: Intent, text: str) -> Route:
    """The route of free text whose intent is known."""
    text = normalise(text)
    try:
        points = find_points(text) if intent in (Intent.MOVE, *_MAY_NAME_A_POINT) else []
        options = find_options(text) if intent is Intent.NEW_GAME else GameOptions()
    except SlotError as mistake:
        return Route(intent=intent, mistake=Mistake(mistake.key, mistake.text), by_rule=False)
    return Route(
        intent=intent,
        argument=_argument(intent, text),
        point=points[0] if points else None,
        options=options,
        time_of_day=find_time(text) if intent is Intent.DAILY else None,
        by_rule=False,
    )


def _argument(intent: Intent, text: str) -> str:
    """As it would follow the intent's command."""
    if intent is Intent.SETTINGS:
        return next((change for change, words in _SETTINGS.items() if re.search(words, text)), "")
    if intent in (Intent.LIFE_DEATH, Intent.DAILY):
        return text  # their handlers find the group, or the time and the zone, in it
    if intent is Intent.REVIEW:
        return color.name.lower() if (color := find_own_color(text)) else ""
    if intent is Intent.RANK:
        return "progress" if _OVER_TIME.search(text) else ""
    return "mine" if intent is Intent.EXPLAIN and _OWN_MOVE.search(text) and not _YOUR_MOVE.search(text) else ""


def _by_matcher(text: str) -> Route:
    if not text or term_defined(text):
        return Route(intent=Intent.CHAT, by_rule=False)
    found = {Intent(name): chance for name, chance in chances(text).items()}
    found[Intent.CHAT] *= _CHAT_WEIGHT
    ruled_out = (
        _CHANGES_GAME
        if _NOT_NOW.search(text) or _NOT_MINE.search(text)
        else {Intent.MOVE}
        if len(POINT_IN_TEXT.findall(text)) != 1
        else set()
    )
    found[Intent.CHAT] += 0.1 * sum(found.pop(intent) for intent in ruled_out)
    total, ranked = sum(found.values()), sorted(found, key=lambda intent: -found[intent])
    best = in_sentence(ranked[0], text)
    plain = re.search(_PLAIN_WORDS.get(best.intent, ""), text)
    if plain and found[best.intent] / total >= (_SURE_TO_ACT if best.intent in _CHANGES_GAME else _SURE):
        return best
    rivals = [intent for intent in ranked[:3] if intent is best.intent or found[intent] / total > _POSSIBLE]
    return best if rivals == [Intent.CHAT] else best.model_copy(update={"rivals": tuple(rivals)})


def _by_rule(text: str) -> Route | None:
    if command := _COMMAND.fullmatch(text):
        if command[1] == "progress":
            return Route(intent=Intent.RANK, argument="progress")
        known = _COMMANDS.get(command[1])
        return _with_slots(known, command[2]) if known else Route(intent=Intent.UNKNOWN_COMMAND, argument=command[1])
    for intent, phrase in _PHRASES.items():
        if re.fullmatch(phrase, text):
            return Route(intent=intent)
    if _LINK.fullmatch(text):
        return Route(intent=Intent.REVIEW, argument=text)
    if number := _MOVE_NUMBER.fullmatch(text):
        return Route(intent=Intent.REVIEW, argument=f"move {number[1] or number[2]}")
    if wondering := _WHAT_ABOUT.fullmatch(text):
        return _with_slots(Intent.EXPLAIN, wondering[1] or wondering[2])
    words = _MOVE_WORDS.match(text)
    move = _with_slots(Intent.MOVE, text[words.end() :] if words else text.removeprefix("/"))
    return None if move.mistake and move.mistake.key == "not-a-point" else move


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
        if intent in _MAY_NAME_A_POINT:
            return Route(intent=intent, point=read_point(argument), argument=argument)
    except SlotError as mistake:
        return Route(intent=intent, mistake=Mistake(mistake.key, mistake.text))
    return Route(intent=intent, argument=argument)
