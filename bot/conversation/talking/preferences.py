"""/settings: a button for each preference, which a tap moves to its next value."""

from dataclasses import replace
from typing import Any

from agents.runtime.catalogue import Language
from agents.runtime.reading.slots import AUTO, SlotError, read_options
from bot.conversation.boards.views import level_name
from bot.conversation.turn import Turn
from bot.messages import Reply
from engine.levels.auto import AutoLevel
from engine.levels.level import STRONGEST, Level

_SWITCHES = ("commentary", "teaching", "confirm")
_WORDS: dict[str, dict[str, Any]] = {
    "language auto": {"language": None},
    "language en": {"language": Language.EN},
    "english": {"language": Language.EN},
    "中文": {"language": Language.ZH},
    "language zh": {"language": Language.ZH},
    **{f"{name} {state}": {name: state == "on"} for name in _SWITCHES for state in ("on", "off")},
}
_LEVELS = ("auto", "25k", "20k", "15k", "10k", "5k", "1d", "5d", "max")
_STEPS = {"easier": -4, "harder": 4}  # ranks


async def settings(turn: Turn) -> None:
    if turn.route.argument in _STEPS:
        return _shift_level(turn, _STEPS[turn.route.argument])
    if turn.route.argument:
        turn.profile = replace(turn.profile, **(_WORDS.get(turn.route.argument) or _game_defaults(turn)))
    profile = turn.profile
    language = profile.language or "auto"
    states = {name: "on" if getattr(profile, name) else "off" for name in _SWITCHES}
    level = level_name(turn, profile.level or profile.auto.level)
    choices = [
        (turn.say("setting-size", size=profile.size), _next(("9", "13", "19"), profile.size)),
        (turn.say("setting-level", level=level, auto=str(not profile.level)), _next(_LEVELS, profile.level or AUTO)),
        (turn.say("setting-rules", rules=profile.rules), _next(("chinese", "japanese"), profile.rules)),
        *(
            (turn.say(f"setting-{name}", state=state), f"{name} {_next(('on', 'off'), state)}")
            for name, state in states.items()
        ),
        (turn.say("setting-language", language=language), f"language {_next(('auto', *Language), language)}"),
    ]
    buttons = [[turn.button(label, f"/settings {change}", lasting=True)] for label, change in choices]
    saved = turn.say("settings-saved") if turn.route.argument and not turn.incoming.tapped else ""
    return turn.show(Reply(text=turn.language.sentences([saved, turn.say("settings")]), buttons=buttons))


def _shift_level(turn: Turn, steps: int) -> None:
    """For later games, and for one under way, whose result then no longer moves the `auto` level."""
    profile = turn.profile
    game = turn.game if turn.is_playing and turn.game and turn.game.level and turn.game.color_of(profile.id) else None
    old = (game and game.level) or profile.level or profile.auto.level
    new = Level.nearest(old.rank.steps + steps) if old.rank else Level(STRONGEST) if steps < 0 else old
    if new == old:
        turn.refuse("level-weakest" if steps < 0 else "level-strongest")
    turn.profile = replace(profile, level=new) if profile.level else replace(profile, auto=AutoLevel(new))
    if game:
        turn.save(replace(game, level=new, auto=False))
    turn.toast(turn.say("level-shifted", level=level_name(turn, new)))


def _game_defaults(turn: Turn) -> dict[str, Any]:
    try:
        options = read_options(turn.route.argument)
    except SlotError as mistake:
        turn.refuse("setting-unknown" if mistake.key == "option-unknown" else mistake.key, text=mistake.text)
    given = {name: value for name, value in vars(options).items() if value is not None}
    if not given or given.keys() - {"size", "rules", "level"}:
        turn.refuse("setting-unknown", text=turn.route.argument[:30])
    return given | {"level": None} if options.level == AUTO else given


def _next(values: tuple[str, ...], present: object) -> str:
    return values[(values.index(str(present)) + 1) % len(values)] if str(present) in values else values[0]
