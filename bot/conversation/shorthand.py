"""Words that are clear only from what is in view: "A" under a hint, "next" in a review, a button's own label.

Each stands for a command, which is then routed like any other.
"""

import re

from agents.router import Intent
from agents.runtime.reading.slots import find_own_color, normalise
from agents.runtime.reading.terms import term_in
from board.values import Point
from bot.conversation.turn import Turn
from bot.game import Phase

_LONGEST = 100  # characters
_FILLER = re.compile(
    r"^((ok|okay|so|then|well|please|let'?s|i'?ll|i|can you|好的?|那么?|请|我|就)(\b|(?![a-z]))[, ]*)+"
    r"|([, ]*(please|pls|then|[吧啊呀了呢?]))+$"
)
_CHOICE = re.compile(
    r"(?:(?:play|take|choose|pick|go with|try|选择?|[下走]在?) ?)?(?:the |option |move )?"
    r"(?:(a|first|1st|第[一1])|(b|second|2nd|第[二2])|(c|third|3rd|第[三3]))(?: one| move| option|[个手种点])?"
)
_NEXT = r"next( one| move| mistake| page)?|go on|continue|more|下一[个手步页]|继续"
_ANSWER = r"(show |what'?s |what is )?(me )?(the )?(answer|solution)|.{0,8}(答案|正解).{0,4}"
_AGAIN = r"(let me )?(try )?again|retry|restart|重[做来下]|再试一?[次下]"
# Other words for a button, by its label's key.
_BUTTONS = {
    "button-next": _NEXT,
    "button-key-moves": rf"{_NEXT}|show me|(show )?(me )?(the |my )?(key moves|mistakes)",
    "button-previous": r"prev(ious)?( one| move| page)?|(go )?back|上一[个手步页]",
    "button-answer": _ANSWER,
    "button-again": r"again|rematch|one more|再来",
    "button-i-am-new": r"(a )?(new|beginner)|never|新手|没下过",
}
_EASIER = (
    r"(this is |it'?s |you'?re |you are )?too (hard|strong|difficult|good)|(make it |play |an? )?(easier|weaker)( one)?"
    r"|go easy( on me)?|你?太(难|强|厉害)|(简单|容易|弱)一?[点些]的?"
)
_HARDER = (
    r"(this is |it'?s |you'?re |you are )?too (easy|weak)|(make it |play |an? )?(harder|stronger)( one)?"
    r"|你?太(简单|容易|弱|菜)|(难|强|厉害)一?[点些]的?"
)
_IN_A_PUZZLE = {
    "/puzzle": r"(next|another|one more|more|skip)( one)?|下一[题道个]|再来一?[题道个]?|换一[题道个]",
    "/why": _ANSWER,
    "/undo": _AGAIN,
    "/hint": r"(don'?t|do not) know|no idea|idk|stuck|what (do|should) i do|不会做?|不知道|想不出来?",
    "/puzzle easier": _EASIER,
    "/puzzle harder": _HARDER,
}
# What follows `/study N`, with the move in view for `{}`.
_IN_A_REVIEW = {
    "": r"((go )?back to |show )?(the )?(summary|overview|graph)|what should i (study|work on)|总[结评]",
    "line {}": r"show me|(show )?(me )?(the )?(line|variation|sequence|continuation)|看?(变化|参考)图?|摆一?[下摆]",
    "try {}": _AGAIN,
    "worst": r".*((biggest|worst|largest) (mistake|move|blunder|error)|败着|最(大|严重)的?(失误|错误|恶手|问题)).*",
}
_WHILE_WAITING = {"/join": r"me|join|in|play|来|加入"}
_ANYWHERE_ELSE = {"/settings easier": _EASIER, "/settings harder": _HARDER}
_MOVE_NUMBER = re.compile(r"\bmove #?(\d{1,4})\b|第 ?(\d{1,4}) ?[手步]")
_CENTRE = re.compile(
    r"(play )?((in|at|on) )?(the )?(cent(re|er)|middle|tengen)( point)?|([下走]在?)?(天元|正?中间|正?中央)"
)
_NEARLY_A_POINT = re.compile(r"\(?\d\d?([ ,-]+\d\d?| ?[a-z])\)?|[a-hj-t]")
_YES = re.compile(r"y|yes|yeah|yep|是的?|对的?")
# The router knows these in any words, and leaving them out spares a write at every move.
_UNDER_EVERY_BOARD = re.compile(r"/(hint|score|why|joseki|undo|pass|resign) #.*")


def command_meant(turn: Turn) -> str | None:
    text = _bare(turn.incoming.text)
    if not text or turn.incoming.text.startswith("/"):
        return None
    return _pressed(turn, text) or (None if turn.route.by_rule else _about_the_view(turn, text))


def may_press_a_button(text: str) -> bool:
    """Whatever is in view."""
    return bool(_CHOICE.fullmatch(bare := _bare(text)) or _first(_BUTTONS | _IN_A_PUZZLE | _WHILE_WAITING, bare))


def note_buttons(turn: Turn) -> None:
    """Keep the last that were shown. A question's lapse with the next reply; a board's outlast talk beside it."""
    if turn.forgotten or turn.incoming.pushed:
        return
    if shown := [reply for reply in turn.replies if reply.buttons]:
        buttons = [one for row in shown[-1].buttons for one in row if not (one.touch_only or "/wrong" in one.data)]
        on_board = shown[-1].diagram or not shown[-1].text
        offered = [one for one in buttons if not (on_board and _UNDER_EVERY_BOARD.fullmatch(one.data))]
        turn.focus = turn.focus.but(offered=tuple((one.label, one.data) for one in offered))
    elif _is_asked_which(turn):
        turn.focus = turn.focus.but(offered=())


def _pressed(turn: Turn, text: str) -> str | None:
    stamped = ((label, *data.partition(" #")[::2]) for label, data in turn.focus.offered)
    offered = {label: command for label, command, stamp in stamped if stamp in ("", turn.stamp)}
    choices = [command for label, command in offered.items() if _is_asked_which(turn) or re.match("[ABC]: ", label)]
    if choices and (chosen := _CHOICE.fullmatch(text)):
        return next(iter(choices[(chosen.lastindex or 1) - 1 :]), None) or turn.refuse("no-such-choice")
    if _is_asked_which(turn) and len(choices) == 2 and _YES.fullmatch(text):
        return choices[0]
    labels = [label for label in offered if _bare(label.strip("‹› ")) == text]
    labels += [turn.say(key) for key, words in _BUTTONS.items() if re.fullmatch(words, text)]
    return next((offered[label] for label in labels if label in offered), None)


def _about_the_view(turn: Turn, text: str) -> str | None:
    if turn.game and turn.game.phase is Phase.WAITING and (joining := _first(_WHILE_WAITING, text)):
        return joining
    if turn.focus.puzzle:
        return _first(_IN_A_PUZZLE, text)
    if turn.focus.study and not turn.focus.bare and turn.route.intent is not Intent.LIFE_DEATH:
        if (request := _first(_IN_A_REVIEW, text)) is not None:
            move = (turn.focus.move or turn.refuse("review-which-move")) if "{}" in request else None
            return f"/study {turn.focus.study} {request.format(move)}"
        if number := _MOVE_NUMBER.search(text):
            return f"/review move {number[1] or number[2]}"
        if (color := find_own_color(turn.incoming.text)) and not re.search(r"new|let'?s|again|再|来", text):
            return f"/review {color.name.lower()}"
    elif turn.game and turn.game.phase is Phase.PLAYING:
        if _CENTRE.fullmatch(text):
            return f"/play {Point(turn.game.size // 2, turn.game.size // 2)}"
        if _NEARLY_A_POINT.fullmatch(text) and not term_in(text) and not text.endswith(("k", "d")):
            return "/play"  # whose refusal says how points are written
    return _first(_ANYWHERE_ELSE, text)


def _is_asked_which(turn: Turn) -> bool:
    return any(data == "/chat" for _, data in turn.focus.offered)


def _bare(text: str) -> str:
    return _FILLER.sub("", normalise(text).replace("’", "'").replace("i'm ", "")) if len(text) <= _LONGEST else ""


def _first(phrases: dict[str, str], text: str) -> str | None:
    return next((name for name, words in phrases.items() if re.fullmatch(words, text)), None)
