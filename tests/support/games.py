"""Games for the tests of reviews."""

from functools import partial

from board.records.record import Record
from board.rules import Rules, Setup
from board.values import ByColor
from engine.levels.level import Level
from engine.levels.player import Player
from tools.matches import play_out

# On 9x9, Black answers the atari on three stones at move 15 in a far corner, and White takes them.
BLUNDER = (
    "(;GM[1]SZ[9]KM[6.5]PB[Kuro]PW[Shiro]DT[2026-05-04]"
    ";B[ee];W[ef];B[de];W[df];B[ce];W[cf];B[gg];W[be];B[gc];W[cd];B[gf];W[dd];B[hh];W[ed];B[ia];W[fe];B[ge];W[fg])"
)


async def self_play(engine, black, white, moves, seed=0):
    player = Player(engine, seed)
    movers = ByColor(*(partial(player.move, level=Level.parse(level)) for level in (black, white)))
    end = await play_out(movers, Setup.standard(19, Rules.JAPANESE), moves)
    return Record(end.setup, tuple(one.last for one in end.line()[1:]), ByColor("Kuro", "Shiro"))
