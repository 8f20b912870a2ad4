"""Comparisons with GNU Go and KataGo, which the tests run small and the benchmarks large."""

import numpy as np

from board.kernel import KO, LEGAL, SUPERKO
from board.position import Position, points_of
from board.rules import Rules, Setup, max_handicap
from board.values import PASS, Color, Move, Point
from engine.embedded.features import features

GNUGO_RULES = {
    Rules.JAPANESE: ["--simple-ko"],
    Rules.CHINESE: ["--positional-superko"],
    Rules.AGA: ["--situational-superko"],
    Rules.NEW_ZEALAND: ["--situational-superko", "--allow-suicide"],
}


def random_game_against_gnugo(ask, rules, random):
    """Compare legal moves, stones and captures after every move. Returns the moves, and the bans by ko seen."""
    size = random.choice([5, 5, 6, 7, 9, 9, 13, 19])
    position, bans = Position.start(Setup.standard(size, rules)), 0
    ask(f"boardsize {size}")
    ask("clear_board")
    while position.number < 3 * size * size and position.passes < 2:
        color, verdicts = position.to_play.name, position.verdicts()
        legal = sorted(points_of(verdicts == LEGAL))
        if (position.grid != position.to_play).sum() == 1:
            break  # GNU Go's superko forgets the empty board, which this colour's suicide would bring back
        for point in set(map(Point.parse, ask(f"all_legal {color}").split())) ^ set(legal):
            assert point not in legal, _story(position)
            assert _repeats_by_suicide(position, point), _story(position)
            print(f"GNU Go allows a suicide that repeats a position, at move {position.number + 1}")
        bans += int(np.isin(verdicts, (KO, SUPERKO)).sum())
        at = random.choice(legal) if legal and random.random() > 0.02 else PASS
        ask(f"play {color} {at}")
        position = position.play(at)
        for side in Color:
            assert set(map(Point.parse, ask(f"list_stones {side.name}").split())) == points_of(position.grid == side)
            assert int(ask(f"captures {side.name}")) == position.captures.of(side), _story(position)
    return position.number, bans


def _repeats_by_suicide(position, point):
    """By the stones themselves, with no hash."""
    after = position.replay(Move(position.to_play, point))
    same = (one.to_play is after.to_play and (one.grid == after.grid).all() for one in position.line())
    return not after.grid[point] and any(same)


def _story(position):
    return f"{position.setup}: " + " ".join(str(one.last.at) for one in position.line()[1:])


def raw_outputs_against_katago(ask, network, random, games, each):
    """Play lively games, and yield for `each` of their positions the errors of policy, lead and ownership, and tags."""
    for game in range(games):
        size, rules = (9, 19, 13, 7, 12)[game % 5], list(Rules)[(0, 1, 0, 1, 3, 4, 2)[game % 7]]
        handicap = random.randint(2, max_handicap(size)) if game % 3 == 2 else 0
        position = Position.start(Setup.standard(size, rules, handicap, random.choice([None, None, 7.0, -3.5])))
        for line in (f"boardsize {size}", "clear_board", f"komi {position.setup.komi}"):
            ask(line)
        ask(f"kata-set-rules {'chinese-kgs' if rules is Rules.CHINESE else rules}")
        if handicap:
            ask("set_free_handicap " + " ".join(map(str, position.setup.black)))
        length = size * size * 9 // 10
        chosen = set(random.sample(range(length), each))
        for number in range(length):
            (ours,) = network.evaluate([features(position)])
            if number in chosen or ((position.ko_point or position.passes) and random.random() < 0.5):
                yield *_errors(ask("kata-raw-nn 0"), position, ours), _tags(position)
            weights = ours.policy[:-1].astype(float) ** 0.5
            passing = not weights.any() or (not position.passes and random.random() < 0.02)
            if passing and position.passes:
                break
            at = PASS if passing else Point(*divmod(random.choices(range(size * size), weights)[0], size))
            ask(f"play {position.to_play.name} {at}")
            position = position.play(at)


def _errors(answer, position, ours):
    words, size, sign = answer.split(), position.size, position.to_play.sign

    def values(name, count=1):
        return np.array(words[words.index(name) + 1 :][:count], float)

    policy = values("policy", size * size).reshape(size, size)[::-1].ravel()
    ownership = -values("whiteOwnership", size * size).reshape(size, size)[::-1]
    assert (np.isnan(policy) == (position.verdicts() != LEGAL).ravel()).all(), _story(position)
    policy = np.append(np.nan_to_num(policy), values("policyPass"))
    lead = -values("whiteLead")[0]
    return abs(policy - ours.policy).max(), abs(lead - sign * ours.lead), abs(ownership - sign * ours.ownership).max()


def _tags(position):
    setup = position.setup
    marks = {"ladder": position.ladders().any(), "ko": position.ko_point, "pass": position.passes}
    return {f"{setup.size}x{setup.size}", setup.rules.value} | {
        name for name, present in (marks | {"handicap": setup.handicap}).items() if present
    }
