from playwright.async_api import expect
from sqlalchemy import select

from board.puzzles.play import solution
from bot.kept import Practice
from bot.store.database import open_database
from bot.store.store import Store
from bot.store.tables import transcripts
from tests.support.database import sql


async def test_a_puzzle_is_solved_by_tapping_its_cropped_board(visit, site, screen):
    ann = await visit(site, screen)
    await ann.press("Puzzle")
    async with open_database(f"sqlite:///{site.home}/shoutan.sqlite3") as database:
        (person,), *_ = await sql(database, select(transcripts.c.chat).order_by(transcripts.c.written.desc()))
        while not (attempt := (await Store(database).one(Practice, person=person)).open[-1]).over:
            puzzle = attempt.posed.puzzle
            ann.size, ann.view = puzzle.size, puzzle.crop()
            await ann.play(str(solution(puzzle, attempt.moves)[0].at))
    await expect(ann.last).to_contain_text("Solved!")
    await ann.press("Next puzzle")
    await expect(ann.last).to_contain_text("to play")
