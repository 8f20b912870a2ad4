"""/puzzle: setting a problem, and playing it out beside the chat's game.

Buttons send `/solve ID N CHOICE`, where N counts the moves on the board that they were under, and the choice is a
point, `hint`, `solution` or `again`.
"""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import reduce
from itertools import groupby

from agents import puzzle_setter
from agents.puzzle_setter import LAST_HINT, Posed, Stuck, Wish, posed_anyhow
from agents.router import Intent
from agents.runtime.reading.slots import read_point
from agents.runtime.voice import Voice
from board.pictures.charts import film
from board.pictures.diagram import Diagram
from board.position import Position
from board.puzzles.bank import bank
from board.puzzles.play import Verdict, respond, solution
from board.puzzles.puzzle import Puzzle
from board.values import PASS, Move, Point, Vertex
from bot.conversation.boards.legality import check_move
from bot.conversation.boards.side_board import hidden_moves, side_note
from bot.conversation.boards.views import in_rows
from bot.conversation.reviewing import lessons
from bot.conversation.training.practice import mistake_named, practice_of
from bot.conversation.turn import Turn
from bot.kept import Attempt, Practice
from bot.messages import Button, Pointing, Reply

_TYPED = {Intent.SUGGEST: "hint", Intent.EXPLAIN: "solution", Intent.RESIGN: "solution", Intent.UNDO: "again"}
_STEPS = {"easier": -250, "harder": 250}  # rating points


async def puzzle(turn: Turn) -> None:
    """What is due again and what is new take turns."""
    practice, now = await practice_of(turn), datetime.now(UTC)
    training, chat = practice.training, turn.incoming.chat
    due = [name for name in training.due(now) if name in bank() or mistake_named(name, chat)]
    name = due[0] if due and not training.revised_last and turn.route.argument not in _STEPS else None
    practice = practice.but(training=training.model_copy(update={"revised_last": bool(name)}))
    if name and (mistake := mistake_named(name, chat)):
        turn.kept.append(practice.but(training=practice.training.recalled(name, now)))
        return await lessons.try_again(turn, *mistake)
    posed = posed_anyhow(name, turn.incoming.key) if name else await chosen(turn, practice, turn.incoming.key)
    return pose(turn, practice, posed, turn.say("puzzle-again") if name else "")


async def chosen(turn: Turn, practice: Practice, seed: str) -> Posed:
    training = practice.training
    avoid = training.solved | training.cards.keys() | {one.posed.id for one in practice.open}
    wish = Wish(rating=training.rating.value + _STEPS.get(turn.route.argument, 0), avoid=avoid, seed=seed)
    return (await asyncio.to_thread(puzzle_setter.pick, wish)).posed or turn.refuse("puzzle-none-left")


def pose(turn: Turn, practice: Practice, posed: Posed, news: str, *, focus: bool = True) -> None:
    """As a new message. Without `focus`, typed moves go where they went before."""
    attempt = Attempt(posed=posed)
    text = turn.language.sentences([news, task(turn, posed.puzzle)])
    turn.replies.append(_in_play(turn, practice, attempt, text, focus=focus))


def task(turn: Turn, shown: Puzzle) -> str:
    facts = {"color": shown.to_play.name.lower(), "attacks": str(shown.attacks)}
    return turn.say("puzzle-task", goal=shown.goal, grade=shown.difficulty, **facts)


def picture(shown: Puzzle, position: Position) -> Diagram:
    return _cropped(shown, Diagram.of(position))


def point_rows(turn: Turn, shown: Puzzle, position: Position, command: str) -> list[list[Button]]:
    """The empty points where the fight is, laid out by the rows of the board."""
    free = sorted((point for point in shown.area if not position.grid[point]), key=lambda at: (-at.row, at.col))
    return [
        row
        for _, points in groupby(free, lambda at: at.row)
        for row in in_rows([turn.button(str(at), f"{command} {at}", lasting=True, touch_only=True) for at in points])
    ]


async def solve(turn: Turn) -> None:
    name, count, choice = [*turn.route.argument.split(), "", "", ""][:3]
    practice = await practice_of(turn)
    attempt = practice.attempt(name) or turn.refuse("puzzle-gone")
    if choice not in ("again", "solution") and (attempt.over or count != str(len(attempt.moves))):
        turn.refuse("puzzle-moved-on")
    await _act(turn, practice, attempt, choice)


def follow_up(turn: Turn) -> Awaitable[None] | None:
    """The handling of a typed message that is about the puzzle in view rather than the chat's game."""
    return _follow_up(turn) if turn.focus.puzzle and turn.route.intent in (Intent.MOVE, Intent.PASS, *_TYPED) else None


async def _follow_up(turn: Turn) -> None:
    practice = await practice_of(turn)
    attempt = practice.attempt(turn.focus.puzzle or "") or turn.refuse("puzzle-gone")
    choice = str(turn.route.point or _TYPED.get(turn.route.intent) or PASS).lower()
    if attempt.over and choice not in ("again", "solution"):
        turn.refuse("puzzle-over")
    await _act(turn, practice, attempt, choice)


async def _act(turn: Turn, practice: Practice, attempt: Attempt, choice: str) -> None:
    shown = attempt.posed.puzzle
    if choice == "again":
        return turn.show(_in_play(turn, practice, attempt.but(moves=(), over=False), task(turn, shown)))
    if choice == "solution":
        practice, news = _rated(turn, practice, attempt, 0)
        line = await asyncio.to_thread(solution, shown)
        text = turn.say("puzzle-solution", point=str(shown.answer))
        return _finish(turn, practice, attempt.but(moves=(), over=True), line, [text, news], ["again"])
    if choice == "hint":
        attempt = attempt.but(hints=min(LAST_HINT, attempt.hints + 1), helped=True)
        stuck = Stuck(posed=attempt.posed, moves=attempt.moves, step=attempt.hints, voice=Voice(turn.language))
        found = await turn.context.run(puzzle_setter.hint, stuck)
        assert found.wording
        return turn.tell(found.wording, _in_play(turn, practice, attempt, "", found.points))
    at = PASS if choice == str(PASS) else read_point(choice) or turn.refuse("not-a-point")
    return await _play(turn, practice, attempt, at)


async def _play(turn: Turn, practice: Practice, attempt: Attempt, at: Vertex) -> None:
    shown = attempt.posed.puzzle
    low, high = shown.crop()
    if at is not PASS and not (low.row <= at.row <= high.row and low.col <= at.col <= high.col):
        turn.refuse("puzzle-outside", point=str(at))  # most likely meant for the game
    check_move(turn, _position(attempt), at)
    response = await asyncio.to_thread(respond, shown, (*attempt.moves, at))
    line = (Move(shown.to_play, at), *response.line)
    if response.verdict is Verdict.GOES_ON:
        attempt = attempt.but(moves=(*attempt.moves, *(move.at for move in line)), hints=min(attempt.hints, 1))
        text = turn.say("puzzle-goes-on", point=str(at), reply=str(response.line[0].at))
        return turn.show(_in_play(turn, practice, attempt, text))
    practice, news = _rated(turn, practice, attempt, 0 if response.failed else 0.5 if attempt.helped else 1)
    if not response.failed:
        text = turn.say("puzzle-solved", goal=shown.goal, attacks=str(shown.attacks))
        return _finish(turn, practice, attempt.but(over=True), line, [text, news], [])
    facts = {
        "point": turn.say("button-pass") if at is PASS else str(at),
        "reply": str(response.line[0].at) if response.line else "none",
        "attacks": str(shown.attacks),
    }
    text = turn.say("puzzle-only-ko" if response.verdict is Verdict.ONLY_KO else "puzzle-failed", **facts)
    return _finish(turn, practice, attempt.but(over=True), line, [text, news], ["again", "solution"])


def _rated(turn: Turn, practice: Practice, attempt: Attempt, score: float) -> tuple[Practice, str]:
    """Only an attempt's first ending counts."""
    if attempt.rated:
        return practice, ""
    before = practice.training
    after = before.after(attempt.posed.puzzle, score, datetime.now(UTC))
    rating, change = round(after.rating.value), round(after.rating.value) - round(before.rating.value)
    news = [turn.say("puzzle-rating", rating=str(rating), change=f"{change:+}")] * bool(change)
    news += [turn.say("puzzle-streak", streak=after.streak, best=after.best_streak)] * (after.streak > 1)
    return practice.but(training=after), turn.language.sentences(news + [turn.say("puzzle-returns")] * (score < 1))


def _in_play(
    turn: Turn, practice: Practice, attempt: Attempt, text: str, marked: tuple[Point, ...] = (), *, focus: bool = True
) -> Reply:
    shown, position, command = attempt.posed.puzzle, _position(attempt), _command(attempt)
    turn.kept.append(practice.holding(attempt))
    if focus:
        turn.look_at(puzzle=shown.id)
    at_stake = (shown.target,) if not attempt.moves else ()
    return Reply(
        text="\n\n".join(filter(None, [text, side_note(turn) if focus else turn.say("puzzle-tap-only")])),
        diagram=replace(picture(shown, position), marked=at_stake + marked),
        pointing=Pointing(data=f"{command} {{}}", color=shown.to_play),
        buttons=[*point_rows(turn, shown, position, command), _choices(turn, attempt, ["hint", "solution"])],
    )


def _finish(
    turn: Turn, practice: Practice, attempt: Attempt, line: Sequence[Move], sentences: list[str], choices: list[str]
) -> None:
    """The last moves are numbered, as a book would print them."""
    shown, position = attempt.posed.puzzle, _position(attempt)
    turn.kept.append(practice.holding(attempt.but(rated=True)))
    turn.look_at(puzzle=shown.id)
    more = [*_choices(turn, attempt, choices), turn.button(turn.say("button-next-puzzle"), "/puzzle", lasting=True)]
    diagram = film(position, line)[-1] if len(line) == 1 else Diagram.of(position).numbered(line)
    text = "\n".join(filter(None, [turn.language.sentences(sentences), hidden_moves(turn, line)]))
    turn.show(Reply(text=text, diagram=_cropped(shown, diagram), buttons=[more]))


def _cropped(shown: Puzzle, diagram: Diagram) -> Diagram:
    return replace(diagram, view=shown.crop(), captures=None)


def _position(attempt: Attempt) -> Position:
    return reduce(Position.play, attempt.moves, attempt.posed.puzzle.position())


def _command(attempt: Attempt) -> str:
    return f"/solve {attempt.posed.id} {len(attempt.moves)}"


def _choices(turn: Turn, attempt: Attempt, choices: list[str]) -> list[Button]:
    return [
        turn.button(turn.say(f"button-puzzle-{one}"), f"{_command(attempt)} {one}", lasting=True) for one in choices
    ]
