"""/rules: the rules of Go for someone who has never played, a picture and a few sentences a page."""

from dataclasses import replace
from typing import NamedTuple

from board.pictures.diagram import Diagram
from board.position import Position
from board.rules import Rules, Setup
from board.scoring import count
from board.values import BLACK, Point
from bot.conversation.turn import Turn
from bot.messages import Reply

_SIZE = 7


class Page(NamedTuple):
    topic: str
    black: str
    white: str
    lettered: str = ""

    @property
    def position(self) -> Position:
        return Position.start(Setup(_SIZE, Rules.CHINESE, 0, 0, _points(self.black), _points(self.white), BLACK))

    @property
    def diagram(self) -> Diagram:
        plain = replace(Diagram.of(self.position), captures=None).lettered(_points(self.lettered))
        return plain.counted(count(self.position)) if self.topic == "counting" else plain


PAGES = (
    Page("stones", "C3", "E5"),
    Page("liberties", "", "D4", "D5 E4 D3 C4"),
    Page("capture", "B4 C5 D5 C3 D3", "C4 D4", "E4"),
    Page("ko", "B4 C5 C3", "C4 D5 D3 E4", "D4"),
    Page("eyes", "A3 B3 C3 D3 E3 E2 E1", "A2 B2 C2 D2 B1 D1", "A1 C1"),
    Page("counting", "D1 D2 D3 D4 D5 C5 C6 C7", "E1 E2 E3 E4 E5 E6 D6 D7"),
)


async def rules(turn: Turn) -> None:
    numbers = [str(number) for number in range(1, len(PAGES) + 1)]
    number = int(turn.route.argument) if turn.route.argument in numbers else 1
    paging = [
        turn.button(turn.say(label), f"/rules {other}", lasting=True)
        for label, other in (("button-previous", number - 1), ("button-next", number + 1))
        if str(other) in numbers
    ]
    if turn.is_playing:
        onward = [turn.button(turn.say("button-board"), "/board", lasting=True)]
    else:
        onward = [turn.button(turn.say("button-first-game"), "/begin 25k")] * (number == len(PAGES))
    page = PAGES[number - 1]
    text = turn.say("primer-page", number=number, pages=len(PAGES), text=turn.say(f"primer-{page.topic}"))
    turn.look_at()
    turn.show(Reply(text=text, diagram=page.diagram, buttons=[row for row in (paging, onward) if row]))


def _points(names: str) -> tuple[Point, ...]:
    return tuple(map(Point.parse, names.split()))
