"""The solver's game by plain retrograde analysis on the rules kernel: no zones, no static tests, no search order."""

import numpy as np

from board import benson, kernel
from board.life.bitboard import ATTACKER, DEFENDER


def brute_force(position, part, presser, threats):
    """Whether the side to play wins. The slice must be sealed by stones with liberties outside it."""
    stride = position.size + 2
    area = [(row + 1) * stride + col + 1 for row, col in np.argwhere(part.area).tolist()]
    target = (part.target.row + 1) * stride + part.target.col + 1
    colors = {DEFENDER: int(part.defender), ATTACKER: int(part.defender.other)}

    def successors(board, turn, ban, threats):
        cells = np.frombuffer(board, np.int8)
        own = threats if turn == ATTACKER else -threats
        yield board, 1 - turn, kernel.NO_KO, 0 if own > 0 and turn != presser and not ban else threats
        for at in area:
            if not cells[at] and (at != ban or own > 0):
                after = cells.copy()
                _, lost, ko, _ = kernel.play(after, stride, at, colors[turn])
                if not lost:
                    yield after.tobytes(), 1 - turn, ko, threats - (at == ban) * np.sign(threats)

    def has_two_eyes(board):
        cells = np.frombuffer(board, np.int8).copy()
        inside = (cells != colors[DEFENDER]) & (cells != kernel.EDGE)
        chain, region = kernel.chains(cells, stride)[0], kernel.regions(inside, stride)
        return not benson._unsafe(cells, stride, colors[DEFENDER], chain, region, False)[chain[target]]

    root = position.cells.tobytes(), DEFENDER if position.to_play is part.defender else ATTACKER, position.ko, threats
    parents, needs, reached, waiting = {root: []}, {}, [], [root]
    while waiting:
        state = waiting.pop()
        if state[0][target] != colors[DEFENDER]:
            reached += [state] * (presser == ATTACKER)
        elif presser == DEFENDER and has_two_eyes(state[0]):
            reached.append(state)
        else:
            children = set(successors(*state))
            needs[state] = 1 if state[1] == presser else len(children)
            for child in children:
                if child not in parents:
                    waiting.append(child)
                parents.setdefault(child, []).append(state)
    for state in reached:  # grows into every state from which the presser can force its goal
        for parent in parents[state]:
            needs[parent] -= 1
            if needs[parent] == 0:
                reached.append(parent)
    return (root in reached) == (root[1] == presser)
