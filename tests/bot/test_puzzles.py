import re
from datetime import UTC, datetime, timedelta

from agents.runtime.rating.training import Card
from board.puzzles.play import solution
from bot.kept import Practice
from tests.support.games import BLUNDER

# Black's corner has three points in a row, A1 to C1, inside a white wall.
CORNER = "(;SZ[19]AB[ar][br][cr][dr][ds]AW[aq][bq][cq][dq][eq][er][es][cp][ep]PL[B])"


async def practice(bot, person):
    return await bot.store.one(Practice, person=f"telegram:{person.user['id']}")


async def in_view(bot, person):
    return (await practice(bot, person)).open[-1]


async def solve(bot, person, sent=None):
    """Along the main line, by taps if there is a message to tap, and otherwise by typing."""
    while not (attempt := await in_view(bot, person)).over:
        at = str(solution(attempt.posed.puzzle, attempt.moves)[0].at)
        last = await (person.tap(sent, at) if sent else person.say(at))
        sent = sent and last
    return last


async def fail(bot, person, sent):
    answer = str((await in_view(bot, person)).posed.puzzle.answer)
    return await person.tap(sent, next(label for label in sent.buttons if label != answer))


async def make_due(bot, person):
    kept = await practice(bot, person)
    cards = dict.fromkeys(kept.training.cards, Card(datetime.now(UTC) - timedelta(1)))
    await bot.store.keep([kept.but(training=kept.training.model_copy(update={"cards": cards}))])


async def test_puzzles_are_solved_by_tap_and_by_text_and_make_a_streak(ann, bot):
    first = await ann.say("/puzzle")
    assert re.match(r"(Black|White) to play and .* Grade \d", first.text)
    solved = await solve(bot, ann, first)
    assert re.match(r"Solved!.* rating is now \d+ \(\+\d+\)", solved.text)
    await ann.tap(solved, "Next puzzle")
    assert "2 in a row" in (await solve(bot, ann)).text
    assert len((await practice(bot, ann)).training.solved) == 2
    assert "moved on" in await ann.toast(first, "Hint")


async def test_a_wrong_move_is_refuted_rated_once_and_comes_back(ann, bot):
    refuted = await fail(bot, ann, await ann.say("give me a tsumego"))
    assert re.search(r"(Not \w+\.|only gets a ko).*\(-\d+\)\. This puzzle will come back", refuted.text)
    failed = await practice(bot, ann)
    assert "Solved" in (await solve(bot, ann, await ann.tap(refuted, "Try again"))).text
    assert (await practice(bot, ann)).training == failed.training
    await ann.say("/puzzle")
    assert (await in_view(bot, ann)).posed.id != failed.open[-1].posed.id
    await make_due(bot, ann)
    assert "got away from you" in (await ann.say("/puzzle")).text
    assert (await in_view(bot, ann)).posed.id == failed.open[-1].posed.id


async def test_hints_come_in_steps_and_cost_the_streak(ann, bot):
    sent = await ann.say("/puzzle")
    answer = str((await in_view(bot, ann)).posed.puzzle.answer)
    hints = [(await ann.tap(sent, "Hint")).text, (await ann.say("/hint")).text, (await ann.say("/hint")).text]
    assert [answer in text for text in hints] == [False, True, True]
    assert hints[2].startswith(f"Play {answer}.")
    await solve(bot, ann)
    assert (await practice(bot, ann)).training.streak == 0


async def test_a_game_in_progress_is_untouched_and_it_is_said_where_moves_go(ann, bot):
    await ann.say("/new 19 black 10k")
    game = await bot.game(ann)
    sent = await ann.say("/puzzle")
    assert "Points that you send now go to this board. /board returns to your game." in sent.text
    assert "outside this puzzle" in (await ann.say("K10")).text
    assert "The answer is" in (await ann.say("show me the answer")).text
    assert "to play and" in (await ann.say("next")).text
    assert "The answer is" in (await ann.say("/resign")).text
    assert "That puzzle is over" in (await ann.say("K10")).text
    assert await bot.game(ann) == game
    await ann.say("/board")
    assert "I play" in (await ann.say("K10")).text


async def test_a_mistake_from_a_review_comes_back_as_a_puzzle(ann, bot):
    ann.send_file(BLUNDER.encode(), "/review black")
    await ann.until("Key moves ›")
    await make_due(bot, ann)
    assert re.match(r"From one of your own games\. Move \d+: find a better move", (await ann.say("/puzzle")).text)
    assert "to play and" in (await ann.say("/puzzle")).text


async def test_life_for_a_position_sent_as_a_file_and_questions_about_it(ann):
    ann.send_file(CORNER.encode())
    sent = await ann.next()
    assert sent.photo
    assert re.match(
        r"Unsettled.*If Black plays first at B1, it lives.*If White plays first at B1, it dies.*proved", sent.text
    )
    assert "no stone on K10" in (await ann.say("/life K10")).text
    assert "no such group" in (await ann.say("is the top right corner alive?")).text


async def test_life_in_a_game_finds_the_group_that_was_described(ann, bot):
    assert "no game yet" in (await ann.say("/life")).text
    await ann.say("/new 9 black 10k")
    assert "no stones" in (await ann.say("/life")).text
    await bot.arrange(ann, "A2 A3 B2 B3 C2 C3 D2 D3 D1 E2 G7 E1 G5 E3 G3 B1")
    assert re.match(r"Dead: your group at [A-D][12] is lost", (await ann.say("is my bottom left corner alive?")).text)
    assert "my group" in (await ann.say("/life C3")).text
