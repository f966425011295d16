"""Arguments that may be given in more than one way."""

import operator

from . import _core
from ._core import Game


def as_game(game: Game | str) -> Game:
    if isinstance(game, str):
        return _core.choose_game(game, {})
    if not isinstance(game, Game):
        raise TypeError(f"a game is a name, or comes from plyboard.game(); {game!r} is neither")
    return game


def as_seed(seed: int) -> int:
    return operator.index(seed) % 2 ** 64
