"""Run by gnubg's own Python, for backgammon.py. For each [board, roll, move] in decisions.json,
writes to losses.json what that move and gnubg's 0-ply choice lose at 2 plies, cubeless.
"""

import json
from functools import lru_cache
from pathlib import Path

import gnubg
from gnubg_engine import SETTINGS, after, steps_of

for setting in SETTINGS:
    gnubg.command(setting)
# A centred cube in a money game, with no Jacoby rule, under which gammons would count for nothing.
MONEY = gnubg.cubeinfo(1, -1, 1, 0, (0, 0), 0, 0)


def looking(plies):
    return {"cubeful": 0, "plies": plies, "deterministic": 1, "prune": 1, "noise": 0.0}


def choice(board, roll, plies):
    points = gnubg.findbestmove(board, MONEY, looking(plies), tuple(map(int, roll)))
    return after(board, [step for step in zip(points[::2], points[1::2]) if step[0]])


@lru_cache
def equity(reached):
    """For the side that has just moved."""
    return -gnubg.evaluate(reached, MONEY, looking(2))[5]


def losses(board, roll, move):
    # gnubg's usual filter picks the candidates for best, but the judged moves always get 2 plies.
    best = choice(board, roll, 2)
    return [0 if reached == best else max(equity(best) - equity(reached), 0)
            for reached in (after(board, steps_of(move)), choice(board, roll, 0))]


decisions = json.loads(Path("decisions.json").read_text())
Path("losses.json").write_text(json.dumps([losses(*decision) for decision in decisions]))
