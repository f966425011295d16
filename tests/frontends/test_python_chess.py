"""Chess through the package, beside python-chess."""

import io
import random

import pytest

import plyboard

chess = pytest.importorskip("chess")
pgn = pytest.importorskip("chess.pgn")


@pytest.mark.parametrize("seed", range(12))
def test_random_games_have_the_same_moves_positions_and_ends(seed):
    chooser = random.Random(seed)
    is_960 = seed % 2 == 1
    state = plyboard.game("chess", variant="chess960" if is_960 else "standard").start(seed)
    board = chess.Board(state.text(), chess960=is_960)
    while moves := state.legal_moves():
        assert {(move.token, move.notation) for move in moves} == {
            (move.uci(), board.san(move)) for move in board.legal_moves}
        assert state.to_move == (0 if board.turn else 1)
        move = chooser.choice(moves)
        state.push(move.notation)
        board.push_uci(move.token)
        assert chess.Board(state.text(), chess960=is_960).fen() == board.fen()
    assert state.result == board.result(claim_draw=True) != "*"

    read = pgn.read_game(io.StringIO(str(plyboard.Record(state))))
    assert (read.errors, read.end().board().fen()) == ([], board.fen())
    with open("theirs.pgn", "w") as file:
        print(pgn.Game.from_board(board), file=file)
    assert next(plyboard.read("theirs.pgn")).moves == state.history()
