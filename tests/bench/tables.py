"""Endgame tables that `plyboard tables make` has left in DIR. Run nothing else meanwhile, and set
PLYBOARD_REFERENCE_DATA. The first needs python-chess and the plyboard package on PYTHONPATH.

  tables.py syzygy DIR [COUNT]        chess against Syzygy, in COUNT positions of each ending
  tables.py gain DIR [GAMES [MS]]     checkers with the tables against checkers without
  tables.py endings DIR [GAMES [MS]]  the same, from random positions of four pieces a side
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from strength import BUILD, DATA, match


def random_boards(ending, count):
    import chess
    white, black = ending.split("v")
    chance = random.Random(1)
    while count > 0:
        board = chess.Board.empty()
        for square, letter in zip(chance.sample(chess.SQUARES, len(ending)), white + black.lower()):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = chance.random() < 0.5
        # After a pawn's double step, where there is one, to try en passant.
        steps = [move for move in board.legal_moves if board.is_zeroing(move)
                 and abs(move.to_square - move.from_square) == 16] if board.is_valid() else []
        if steps and not board.is_capture(steps[0]):
            board.push(steps[0])
        # Most random double checks could not have come about, and such a FEN is refused.
        if board.is_valid() and not board.is_game_over() and len(board.checkers()) < 2:
            count -= 1
            yield board.mirror() if chance.random() < 0.5 else board


def syzygy(folder, count=2000):
    """The value must be the same, and the move must keep it and be as quick, give or take the ply
    by which Syzygy rounds."""
    import chess.syzygy
    reference = DATA / "chess" / "syzygy"
    boards = [board for file in sorted(reference.glob("*.rtbw"))
              if file.stem not in ("KBvK", "KNvK")
              for board in random_boards(file.stem, int(count))]
    with tempfile.NamedTemporaryFile("w", suffix=".epd") as suite:
        print(*(board.fen() for board in boards), sep="\n", file=suite, flush=True)
        done = subprocess.run([BUILD / "bin" / "plyboard", "analyze", "chess",
                               "--suite", suite.name,
                               "--tablebases", folder, "--depth", "1", "--hash", "1", "--json"],
                              stdout=subprocess.PIPE, check=True)
    wrong = 0
    with chess.syzygy.open_tablebase(str(reference)) as tables:
        for board, found in zip(boards, json.loads(done.stdout)["problems"], strict=True):
            value, distance = tables.probe_wdl(board), tables.probe_dtz(board)
            move = chess.Move.from_uci(found["token"])
            is_zeroing = board.is_zeroing(move)
            board.push(move)
            taken = 1 if is_zeroing or board.is_checkmate() else abs(tables.probe_dtz(board)) + 1
            if (found["table"] != {2: "win", 0: "draw", -2: "loss"}[value]
                    or tables.probe_wdl(board) != -value
                    or value != 0 and abs(taken - abs(distance)) > 1):
                wrong += 1
                print(found["position"], found["table"], found["move"], value, distance)
    print(f"{len(boards) - wrong} of {len(boards)} agree")
    sys.exit(1 if wrong else 0)


def gain(folder, games=400, movetime=20, **settings):
    player = {"type": "computer", "movetime": int(movetime)}
    match([{**player, "name": "tables", "tablebases": str(Path(folder).resolve())},
           {**player, "name": "none"}], "checkers", "untimed", games=int(games), **settings)


def endings(folder, games=400, movetime=20):
    """Each side has two kings and two men, and no man stands where it would be crowned."""
    chance = random.Random(1)
    file = BUILD / "checkers-endings.txt"
    with file.open("w") as out:
        for _ in range(int(games) // 2):
            men = chance.sample(range(5, 29), 4)
            kings = chance.sample(sorted(set(range(1, 33)) - set(men)), 4)
            print("B:W{},{},K{},K{}:B{},{},K{},K{}".format(
                *men[:2], *kings[:2], *men[2:], *kings[2:]), file=out)
    gain(folder, games, movetime, openings={"file": str(file)})


if __name__ == "__main__":
    known = {bench.__name__: bench for bench in (syzygy, gain, endings)}
    if len(sys.argv) < 3 or sys.argv[1] not in known or not (DATA / "chess").is_dir():
        sys.exit(__doc__)
    known[sys.argv[1]](*sys.argv[2:])
