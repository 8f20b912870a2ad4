"""/daily: subscribing, and the push itself. In a group everyone gets one problem, and answers it unseen."""

import asyncio
import re
from collections.abc import Awaitable
from dataclasses import replace
from datetime import UTC, datetime, time

from agents.puzzle_setter import Posed, Wish, pick
from agents.router import Intent
from agents.runtime.reading.slots import find_time, normalise, read_point
from agents.runtime.reading.zones import find_zone
from bot.conversation.training import puzzles
from bot.conversation.training.practice import practice_of
from bot.conversation.turn import Turn
from bot.kept import Posted, Subscription
from bot.messages import Reply

_USUAL_TIME = time(9)
_OFF = re.compile(r"\b(off|stop|unsub\w*|cancel|disable|pause|no more|don'?t|enough)\b|关|取消|停|退订|别|不要|不用")
_FILLER = re.compile(r"[\d:.]+ ?([ap]\.?m|h\d*|点半?)?|\b(on|at|in|time)\b|[早晚]上?|[上中下]午|开|[\W_]")
_GROUP_RATING = 1500  # about 10 kyu
_MOST_NAMED = 20


async def daily(turn: Turn) -> None:
    text = turn.route.argument
    known = await turn.services.library.one(Subscription, chat=turn.incoming.chat)
    if turn.incoming.pushed:
        return await _push(turn, text) if known and known.due else None
    if _OFF.search(text):
        turn.kept += [known.but(due=None)] if known else []
        return turn.show(Reply(text=turn.say("daily-off")))
    zone, at = await asyncio.to_thread(find_zone, text), _time_in(text)
    if turn.route.by_rule and not at and re.search(r"(?<![+\-\d:])\d+:\d", text):
        turn.refuse("daily-bad-time")
    if turn.route.by_rule and not zone and _FILLER.sub("", text):
        turn.refuse("daily-bad-zone", text=text[:40])
    at, zone = at or (known.at if known else _USUAL_TIME), zone or (known.zone if known else None)
    if zone:
        return _subscribe(turn, known, at, zone)
    turn.focus = turn.focus.but(zone_for=at)
    return turn.show(Reply(text=turn.say("daily-which-zone", group=str(turn.incoming.in_group), time=f"{at:%H:%M}")))


def follow_up(turn: Turn) -> Awaitable[None] | None:
    """The handling of an answer to the question of the time zone. Anything else withdraws the question."""
    at, turn.focus = turn.focus.zone_for, turn.focus.but(zone_for=None)
    answers = not turn.route.by_rule and len(turn.incoming.text) < 60
    return (
        _answered(turn, at) if at is not None and answers and turn.route.intent in (Intent.CHAT, Intent.DAILY) else None
    )


async def _answered(turn: Turn, at: time) -> None:
    if zone := await asyncio.to_thread(find_zone, normalise(turn.incoming.text)):
        _subscribe(turn, None, at, zone)
    else:
        turn.refuse("daily-bad-zone", text=turn.incoming.text[:40])


def _time_in(text: str) -> time | None:
    text = re.sub(r"[+\-−] ?\d[\d:]*", "", text)  # an offset
    hour = re.match(r"([01]?\d|2[0-3])(?: |$)", text)
    return find_time(text) or (time(int(hour[1])) if hour else None)


def _subscribe(turn: Turn, known: Subscription | None, at: time, zone: str) -> None:
    asked = turn.incoming.model_copy(update={"text": "", "tapped": False, "tapped_message": "", "pushed": True})
    wish = Subscription(
        chat=asked.chat, person=turn.profile.id, asked=asked, at=at, zone=zone, sent=known and known.sent
    )
    turn.kept.append(wish := wish.scheduled(now := datetime.now(UTC)))
    assert wish.due
    today = wish.day_at(wish.due) == wish.day_at(now)
    text = turn.say("daily-on", time=f"{at:%H:%M}", zone=zone, today=str(today))
    buttons = [
        turn.button(turn.say(f"button-{label}"), command, lasting=True)
        for label, command in (("one-now", "/puzzle"), ("daily-off", "/daily off"))
    ]
    turn.show(Reply(text=text, buttons=[buttons]))


async def _push(turn: Turn, day: str) -> None:
    if turn.incoming.in_group:
        last = await turn.services.library.one(Posted, chat=turn.incoming.chat)
        earlier = (last.earlier | {last.posed.id}) if last else frozenset()
        posed = (await asyncio.to_thread(pick, Wish(rating=_GROUP_RATING, avoid=earlier, seed=day))).posed
        turn.kept.append(
            posted := Posted(chat=turn.incoming.chat, posed=posed or turn.refuse("puzzle-none-left"), earlier=earlier)
        )
        return turn.replies.append(_for_all(turn, posted))
    practice = await practice_of(turn)
    busy = turn.focus.trying or turn.is_playing or practice.is_solving(turn.focus.puzzle)
    return puzzles.pose(
        turn, practice, await puzzles.chosen(turn, practice, day), turn.say("daily-here"), focus=not busy
    )


async def guess(turn: Turn) -> None:
    """A group's buttons send `/guess ID POINT`. Each person has one, for the first move."""
    name, _, choice = turn.route.argument.partition(" ")
    posted, person = await turn.services.library.one(Posted, chat=turn.incoming.chat), turn.incoming.sender
    if not posted or posted.posed.id != name:
        turn.refuse("daily-past")
    if person.id in posted.guessed:
        turn.refuse("daily-guessed")
    right = read_point(choice) == posted.posed.puzzle.answer
    posted = posted.but(
        guessed=posted.guessed | {person.id}, solvers=posted.solvers | ({person.id: person.name} if right else {})
    )
    turn.kept.append(posted)
    turn.toast(turn.say("daily-right" if right else "daily-wrong"))
    if right:
        turn.show(_for_all(turn, posted))


def _for_all(turn: Turn, posted: Posted) -> Reply:
    posed: Posed = posted.posed
    shown, solvers = posed.puzzle, list(posted.solvers.values())
    lines = [turn.language.sentences([turn.say("daily-here"), puzzles.task(turn, shown), turn.say("daily-one-guess")])]
    if solvers:
        lines.append(turn.say("daily-solvers", count=len(solvers), names=turn.language.listing(solvers[:_MOST_NAMED])))
    picture = replace(puzzles.picture(shown, position := shown.position()), marked=(shown.target,))
    return Reply(
        text="\n\n".join(lines),
        diagram=picture,
        buttons=puzzles.point_rows(turn, shown, position, f"/guess {posed.id}"),
    )
