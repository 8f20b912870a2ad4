"""Going through a finished review: its summary, the key moves, their lines, second tries and questions.

Buttons send `/study N`, then one of `move M`, `line M`, `try M [point]`, `worst` and `sgf`.
"""

import asyncio
import re
from collections.abc import Awaitable
from dataclasses import replace

from agents import pipelines, reviewer
from agents.reviewer import Lesson
from agents.router import Intent
from agents.runtime.reading.slots import read_point
from agents.runtime.wording import Question
from board.pictures.charts import film
from board.pictures.diagram import Diagram
from board.position import Position
from board.values import PASS, Color, Move, Point, Vertex
from bot.conversation.boards.legality import check_move
from bot.conversation.boards.side_board import point_buttons, side_note
from bot.conversation.boards.views import explained
from bot.conversation.reviewing import ranking
from bot.conversation.training.practice import note_mistakes
from bot.conversation.turn import Turn
from bot.kept import Study
from bot.messages import Button, File, Placement, Pointing, Reply
from bot.review_pages import Pages

_REQUEST = re.compile(r"(\d+)(?: (ready|worded|sgf|open|worst)| (move|line|try) (\d{1,4})(?: (\w{1,4}))?)?")
_USUAL_KOMIS = (0.5, 6.5, 7.5)


async def study(turn: Turn) -> None:
    request = _REQUEST.fullmatch(turn.route.argument) or turn.refuse("review-gone")
    found = await study_named(turn, request[1])
    if request[2] == "ready" and not found.review:
        return turn.show(Reply(text=turn.say("review-failed")))
    if request[2] in ("ready", "worded"):
        focus = turn.focus  # the person may have turned to another board meanwhile
        await show_summary(turn, found, announce=request[2] == "ready")
        turn.focus = focus
        if request[2] == "ready":
            await note_mistakes(turn, found)
        return None
    pages = await _pages(turn, found)
    match request[2] or request[3]:
        case None:
            await show_summary(turn, found)
        case "sgf":
            text = (await asyncio.to_thread(pages.annotated)).decode()
            turn.replies.append(
                Reply(text=pages.review.verdict, file=File(name=f"review-{found.number}.sgf", text=text))
            )
        case "open":  # a new message, which leaves the graph in the chat
            turn.replies.append(_lesson_page(turn, found, pages, pages.review.lessons[0]))
        case "worst":
            losses = pages.review.figures.losses
            own = [i for i in range(len(losses)) if found.color in (None, pages.record.moves[i].color)]
            await _show_move(turn, found, pages, max(own, key=losses.__getitem__, default=0) + 1)
        case "move":
            await _show_move(turn, found, pages, int(request[4]))
        case kind:
            lesson = pages.review.lesson(int(request[4])) or turn.refuse("review-key-moves-only")
            if kind == "line":
                _show_line(turn, found, pages, lesson)
            elif not lesson.kind:
                turn.refuse("review-key-moves-only")
            else:
                await _try(turn, found, pages, lesson, request[5] or "")
    return None


async def study_named(turn: Turn, number: str) -> Study:
    known = number.isdecimal() and 0 < len(number) < 9 and int(number)
    return (known and await turn.services.library.study(turn.incoming.chat, known)) or turn.refuse("review-gone")


async def go_to(turn: Turn, number: int) -> None:
    found = await turn.services.library.study(turn.incoming.chat, turn.focus.study) or turn.refuse("review-no-review")
    await _show_move(turn, found, await _pages(turn, found), number)


async def try_again(turn: Turn, study: int, number: int) -> None:
    """Set an old mistake as a puzzle."""
    found = await study_named(turn, str(study))
    pages = await _pages(turn, found)
    await _try(turn, found, pages, pages.review.lesson(number) or turn.refuse("review-gone"), "")
    reply = turn.replies.pop()
    turn.replies.append(
        reply.model_copy(update={"text": turn.say("puzzle-own", task=reply.text), "placement": Placement.NEW})
    )


def follow_up(turn: Turn) -> Awaitable[None] | None:
    """The handling of a typed message that is about the review in view rather than the chat's game."""
    intent = turn.route.intent
    about_tries = Intent.MOVE, Intent.PASS, Intent.SUGGEST, Intent.EXPLAIN, Intent.RESIGN, Intent.UNDO
    asks = intent in (Intent.EXPLAIN, Intent.SUGGEST, Intent.MOVE, Intent.EVALUATE)
    if turn.is_playing:  # moves and hints stay with the game
        asks = intent is Intent.EXPLAIN and bool(turn.route.point or turn.focus.move)
    if turn.focus.bare:
        return None
    return _follow_up(turn) if turn.focus.study and (intent in about_tries if turn.focus.trying else asks) else None


async def _follow_up(turn: Turn) -> None:
    found = await study_named(turn, str(turn.focus.study))
    pages, point, number = await _pages(turn, found), turn.route.point, turn.focus.move
    lesson = pages.review.lesson(number or 0)
    if turn.focus.trying and lesson and (point or turn.route.intent in (Intent.PASS, Intent.UNDO)):
        return await _try(turn, found, pages, lesson, "" if turn.route.intent is Intent.UNDO else str(point or PASS))
    if turn.route.intent is Intent.EVALUATE:
        return turn.toast(pages.standing(number or len(pages.positions) - 1))
    if lesson and lesson.kind and lesson.best is not PASS and not (point or turn.focus.trying):
        point = lesson.best  # the page has said what was wrong, so a further "why?" is about the better move
    before = pages.positions[number - 1] if number else None
    if point and before and number and not (point.is_on(before.size) and before.grid[point]):
        check_move(turn, before, point)
        if point != pages.record.moves[number - 1].at:
            return await _explain(turn, found, pages, number, before.replay(Move(before.to_play, point)))
    elif point:  # the move that put a stone there
        there = [
            i for i, move in enumerate(pages.record.moves[: number or len(pages.positions) - 1], 1) if move.at == point
        ]
        number = there[-1] if there else None
    return await _show_move(turn, found, pages, number or turn.refuse("review-which-move"))


async def show_summary(turn: Turn, found: Study, *, in_place: bool = True, announce: bool = False) -> None:
    pages, notes = await _pages(turn, found), []
    first = [_button(turn, found, "button-key-moves", "open")] if pages.review.lessons else []
    buttons = [[*first, _button(turn, found, "button-annotated", "sgf")]]

    def revise(label: str, change: str) -> Button:
        return turn.button(label, f"/revise {found.number} {change}", lasting=True)

    if found.imported and not turn.incoming.in_group and found.color:
        buttons.append([revise(turn.say("button-not-me"), "nobody")])
        notes += await ranking.steer_auto_level(turn) if announce else []
    elif found.imported and not turn.incoming.in_group:
        notes.append(turn.say("review-which-side"))
        sides = ((color.name.lower(), pages.name(color)) for color in Color)
        buttons.append([revise(turn.say("button-i-was", color=side, name=name), side) for side, name in sides])
    if pages.record.komi_assumed:
        others = (komi for komi in _USUAL_KOMIS if komi != pages.record.setup.komi)
        buttons.append([revise(turn.say("button-komi", komi=komi), f"komi {komi}") for komi in others])
    graph = replace(await asyncio.to_thread(pages.graph), command=f"/study {found.number} move")
    reply = Reply(text="\n\n".join([pages.summary(), *notes]), chart=graph, buttons=buttons)
    turn.look_at(study=found.number)
    (turn.show if in_place else turn.replies.append)(reply)


async def _pages(turn: Turn, found: Study) -> Pages:
    def prepared(review: reviewer.Review) -> Pages:
        pages = Pages(found.source.record(), review, found.voice)
        assert pages.positions
        return pages

    return await asyncio.to_thread(prepared, found.review or turn.refuse("review-pending"))


async def _show_move(turn: Turn, found: Study, pages: Pages, number: int) -> None:
    if not 0 < number < len(pages.positions):
        turn.refuse("review-no-such-move", moves=len(pages.positions) - 1)
    if lesson := pages.review.lesson(number):
        return turn.show(_lesson_page(turn, found, pages, lesson))
    return await _explain(
        turn, found, pages, number, pages.positions[number - 1].replay(pages.record.moves[number - 1])
    )


def _lesson_page(turn: Turn, found: Study, pages: Pages, lesson: Lesson) -> Reply:
    number, last = lesson.number, lesson is pages.review.lessons[-1]
    closer = [_button(turn, found, "button-line", f"line {number}")]
    closer += [_button(turn, found, "button-try", f"try {number}")] if lesson.kind else []
    turn.look_at(study=found.number, move=number)
    return Reply(
        text="\n\n".join([pages.caption(lesson), *[turn.say("lesson-more")] * last]),
        diagram=pages.diagram(lesson),
        buttons=[closer, _paging(turn, found, pages, number)],
    )


async def _explain(turn: Turn, found: Study, pages: Pages, number: int, after: Position) -> None:
    """A move that is no key move, or was never played."""
    told = await pipelines.why(turn.context, Question(position=after, voice=replace(found.voice, turn=number)))
    assert told.wording
    turn.look_at(study=found.number, move=number)
    buttons = [_paging(turn, found, pages, number), [turn.report_button()]]
    played = after.last == pages.record.moves[number - 1]
    where = pages.standing(number) if played else turn.say("lesson-where", number=number)
    turn.tell(told.wording, Reply(text=where, diagram=explained(after, told), buttons=buttons))


def _show_line(turn: Turn, found: Study, pages: Pages, lesson: Lesson) -> None:
    *frames, last = film(pages.positions[lesson.number - 1], lesson.line)
    moves = turn.language.listing(f"{i} {'●○'[color - 1]} {at}" for i, (color, at) in enumerate(lesson.line, 1))
    back = _button(turn, found, "button-lesson", f"move {lesson.number}")
    text, buttons = (
        turn.say("lesson-line", number=lesson.number, moves=moves),
        [[back], _paging(turn, found, pages, lesson.number)],
    )
    turn.look_at(study=found.number, move=lesson.number)
    turn.show(Reply(text=text, diagram=last, lead_in=tuple(frames), buttons=buttons))


async def _try(turn: Turn, found: Study, pages: Pages, lesson: Lesson, chosen: str) -> None:
    """`chosen` is a point, a column or nothing."""
    before, command = pages.positions[lesson.number - 1], f"/study {found.number} try {lesson.number}"
    at: Vertex | None = PASS if chosen == str(PASS) else read_point(chosen.lower())
    color, picture = lesson.move.color, Diagram.of(before)
    text = turn.say("try-prompt", number=lesson.number, color=color.name.lower(), played=str(lesson.move.at))
    if at:
        check_move(turn, before, at)
        voice = replace(found.voice, turn=lesson.number)
        attempt = reviewer.Try(
            position=before, at=at, played=lesson.move.at, best=lesson.best, loss=lesson.loss, voice=voice
        )
        verdict = await turn.context.run(reviewer.judge, attempt)
        if verdict.right:
            turn.look_at(study=found.number, move=lesson.number)
            buttons = [
                [_button(turn, found, "button-line", f"line {lesson.number}")],
                _paging(turn, found, pages, lesson.number),
            ]
            return turn.show(Reply(text=verdict.text, diagram=Diagram.of(before.play(at)), buttons=buttons))
        await note_mistakes(turn, found, lesson.number)
        text, picture = verdict.text, replace(picture, marked=(at,) if isinstance(at, Point) else ())
    answer = _button(turn, found, "button-answer", f"move {lesson.number}")
    buttons = [*point_buttons(turn, picture, command, "" if at else chosen), [answer]]
    turn.look_at(study=found.number, move=lesson.number, trying=True)
    if chosen and not at and turn.incoming.tapped:
        return turn.show(Reply(buttons=buttons))
    pointing = Pointing(data=f"{command} {{}}", color=color)
    return turn.show(Reply(text=f"{text}\n\n{side_note(turn)}", diagram=picture, pointing=pointing, buttons=buttons))


def _paging(turn: Turn, found: Study, pages: Pages, number: int) -> list[Button]:
    numbers = [lesson.number for lesson in pages.review.lessons]
    earlier, later = [one for one in numbers if one < number][-1:], [one for one in numbers if one > number][:1]
    return [
        *(_button(turn, found, "button-previous", f"move {one}") for one in earlier),
        _button(turn, found, "button-summary", ""),
        *(_button(turn, found, "button-next", f"move {one}") for one in later),
    ]


def _button(turn: Turn, found: Study, label: str, request: str) -> Button:
    return turn.button(turn.say(label), f"/study {found.number} {request}".strip(), lasting=True)
