"""The joseki guide: names the corner being played, and says which of the book's branches suits this board."""

import asyncio

from agents.runtime.context import Context
from agents.runtime.wording import Question, Told, told
from board.joseki.book import Corner, corners
from board.places import Place, corner_of
from board.position import Position
from board.values import PASS, Move, Point

_BRANCHES, _VISITS = 4, 10
_CLEARLY_MORE = 1.5  # points


class Request(Question):
    near: Point | None = None


class Lesson(Told):
    moves: tuple[Move, ...] = ()  # the corner so far, then the branch
    unplayed: int = 0  # how many of them are the branch
    choice: Point | None = None


def corner_in_play(position: Position, near: Point | None = None) -> Corner | None:
    """The one played in last, of those that the book can continue, or else of those that it can name."""
    known = [corner for corner in corners(position) if corner.in_book and (corner.name or corner.branches)]
    known = [corner for corner in known if not near or corner.place == corner_of(near, position.size)]
    return max(known, key=lambda corner: (bool(corner.branches), corner.last_number), default=None)


async def teach(context: Context, question: Request) -> Lesson:
    position, voice, color = question.position, question.voice, question.position.to_play
    if not (corner := corner_in_play(position, question.near)):
        return Lesson(
            wording=told(
                "joseki_guide",
                voice,
                voice.say("joseki-none" if position.size > 11 else "joseki-small-board"),
                position,
            )
        )
    place = voice.place(Place(corner.place))
    sentences = [
        voice.say("joseki-named", place=place, name=voice.say(corner.name))
        if corner.name
        else voice.say("joseki-unnamed", place=place)
    ]
    if not corner.branches:
        left = corner.moves[corner.in_book :]
        sentences.append(
            voice.say("joseki-left", number=corner.in_book + 1, point=str(left[0].at))
            if left
            else voice.say("joseki-complete")
        )
        return Lesson(
            moves=corner.moves[: corner.in_book + 1],
            wording=told("joseki_guide", voice, voice.join(*sentences), position),
        )

    branches = {at: branch for branch in corner.branches[:_BRANCHES] if (at := branch.line[0].at) is not PASS}
    free = (await context.engine.analyze(position, _VISITS)).best
    tries = [*branches, free]
    looks = await asyncio.gather(*(context.engine.analyze(position.play(at), _VISITS) for at in tries))
    leads = {at: look.score.lead(color) for at, look in zip(tries, looks, strict=True)}
    best, *others = sorted(branches, key=lambda at: -leads[at])
    sentences.append(voice.say("joseki-choice", point=str(best), number=len(corner.moves) + 1))
    if (name := branches[best].name) and name != corner.name:
        sentences.append(voice.say("joseki-branch-name", name=voice.say(name)))
    if equals := [at for at in others if leads[best] - leads[at] < _CLEARLY_MORE]:
        sentences.append(voice.say("joseki-others", points=voice.language.listing(equals)))
    if worse := [at for at in others if at not in equals]:
        sentences.append(voice.say("joseki-worse", point=str(worse[0]), points=round(leads[best] - leads[worse[0]])))
    if free is not PASS and leads[free] - leads[best] >= _CLEARLY_MORE:
        sentences.append(voice.say("joseki-elsewhere", point=str(free), points=round(leads[free] - leads[best])))
    moves = {at: color for at in tries if at is not PASS}
    wording = told("joseki_guide", voice, voice.join(*sentences), position, moves)
    return Lesson(
        moves=corner.moves + branches[best].line, unplayed=len(branches[best].line), choice=best, wording=wording
    )
