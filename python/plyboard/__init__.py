"""Two-player board games: rules, searchers, records, batches and training.

    import plyboard
    game = plyboard.game("chess")
    state = game.start()
    state.push("e4")
    print(plyboard.Searcher(game).search(state, nodes=1000).move)

docs/python.md describes the package, and docs/python-games.md how to write a game with it.
"""

from . import _core, _install
from ._arrays import States, TrainingGame, read_packed
from ._core import PASS, BoardMove, Cells, Game, InputError, Move, State, named_move
from ._equipment import Counter, Equipment, Graph, Grid, Hexagons, Intersections, PieceKind
from ._games import game, games, load, players, searchers
from ._kit import (DIAGONAL, EIGHT_WAYS, FIRST, KNIGHT_LEAPS, ORTHOGONAL, SECOND, SIX_WAYS,
                   BoardGame, Direction, Outcome, Repetition)
from ._options import Option
from ._players import RESIGN, Player, play
from ._records import Record, read, write
from ._runs import match, report, train, tune
from ._search import Evaluation, Evaluator, ExactValue, Line, Report, Searcher, Solution, solve

__version__ = _core.version

__all__ = [
    "DIAGONAL", "EIGHT_WAYS", "FIRST", "KNIGHT_LEAPS", "ORTHOGONAL", "PASS", "RESIGN", "SECOND",
    "SIX_WAYS", "BoardGame", "BoardMove", "Cells", "Counter", "Direction", "Equipment",
    "Evaluation", "Evaluator", "ExactValue", "Game", "Graph", "Grid", "Hexagons", "InputError",
    "Intersections", "Line", "Move", "Option", "Outcome", "PieceKind", "Player", "Record",
    "Repetition", "Report", "Searcher", "Solution", "State", "States", "TrainingGame", "game",
    "games", "load", "match", "named_move", "play", "players", "read", "read_packed", "report",
    "searchers", "solve", "train", "tune", "write",
]

_core.set_own_program(_install.LAUNCHER, [], _install.PREFIX)
