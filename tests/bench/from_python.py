"""Random chess games, move by move from Python, beside python-chess; and the speed of many states
at once and of a game that is written in Python. Run it after scripts/test, with nothing else:

  PYTHONPATH=build/release/lib/python:build/python-tools/peers /usr/bin/python3 \\
      tests/bench/from_python.py
"""

import random
import statistics
import time
from pathlib import Path

import chess

import plyboard

ROUNDS = 5
# Both stop here, so that neither's rules for draws decide how long its games are.
MOST_PLIES = 200


def with_plyboard(chooser):
    state, plies = plyboard.game("chess").start(), 0
    while plies < MOST_PLIES and (moves := state.legal_moves()):
        state.push(chooser.choice(moves))
        plies += 1
    return plies


def with_python_chess(chooser):
    """It is not even asked about draws, which Plyboard's legal_moves() does look for."""
    board, plies = chess.Board(), 0
    while plies < MOST_PLIES and (moves := list(board.legal_moves)):
        board.push(chooser.choice(moves))
        plies += 1
    return plies


def rate(work):
    """For a second. `work` returns how much it has done."""
    done, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < 1:
        done += work()
    return done / spent


def many_states(name):
    states = plyboard.States([plyboard.game(name).start()] * 256)

    def step():
        states.features()
        states.push(states.legal_masks().argmax(axis=1))
        states.restart_finished()
        return len(states)

    return rate(step)


def search(name):
    game = plyboard.game(name)
    searcher = plyboard.Searcher(game, "alphabeta", weights="none")
    report = searcher.search(game.start(), movetime=1000)
    return report.nodes / report.seconds


def main():
    chooser = random.Random(1)
    rates = [[rate(lambda: play(chooser)) for play in (with_plyboard, with_python_chess)]
             for _ in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rates))
    print(f"random chess: {ours:,.0f} plies a second, python-chess {chess.__version__} "
          f"{theirs:,.0f}; ratio {ours / theirs:.1f}")
    for name in ("chess", "connect4"):
        print(f"256 states of {name}, with their arrays: {many_states(name):,.0f} steps a second")
    plyboard.load(Path(__file__).parents[1] / "plugins" / "kit_games.py")
    print(f"alpha-beta in Breakthrough: {search('py-breakthrough'):,.0f} nodes a second in Python, "
          f"{search('breakthrough'):,.0f} in C++")


if __name__ == "__main__":
    main()
