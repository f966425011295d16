"""Seeded random games, compared move list by move list with Fairy-Stockfish's."""

import os
import shutil
import subprocess
from random import Random

import conftest  # noqa: F401 (it puts the built package on the path)
import plyboard


def differences(game, protocol, games, plies, start=None):
    """Yields each state with the moves that only Fairy-Stockfish lists, and those that it lacks."""
    program = shutil.which("fairy-stockfish", path=os.environ["PATH"] + ":/usr/games")
    with subprocess.Popen([program or "fairy-stockfish"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True, bufsize=1) as engine:
        print(f"{protocol}\nsetoption name UCI_Variant value {game}", file=engine.stdin)
        for seed in range(games):
            random = Random(seed)
            state = plyboard.game(game).parse(start) if start else plyboard.game(game).start()
            for _ in range(plies):
                label = "sfen" if protocol == "usi" else "fen"
                print(f"position {label} {state.text()}\ngo perft 1", file=engine.stdin)
                theirs = set()
                while not (line := engine.stdout.readline()).startswith("Nodes searched"):
                    assert line, "it has ended"
                    theirs |= {line.split(":")[0]} if line.endswith(": 1\n") else set()
                ours = {move.token for move in state.legal_moves()}
                yield state, theirs - ours, ours - theirs
                if state.result != "*" or not ours:
                    break
                state.push(random.choice(sorted(ours)))
                if state.result in ("1-0", "0-1") and state.reason.startswith("perpetual"):
                    break
        print("quit", file=engine.stdin)
