"""Players that are written in Python, and single games between any players."""

import enum
import secrets
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from . import _core
from ._arguments import as_game, as_seed
from ._core import Game, Move, State
from ._options import Option
from ._records import Record


class Resignation(enum.Enum):
    RESIGN = "resign"


RESIGN = Resignation.RESIGN


class Player(ABC):
    """Derive from this, and write `take_turn()`. With a `name`, the class is a plugin, and its
    constructor is given its `options` as keywords."""

    name: ClassVar[str]
    help: ClassVar[str] = ""
    options: ClassVar[Sequence[Option]] = ()

    def begin_game(self, state: State, side: int, seed: int) -> None:
        """Called before each game. For repeatable games, take all randomness from `seed`."""

    @abstractmethod
    def take_turn(self, state: State, seconds: float | None) -> Move | str | Resignation:
        """Returns a move or RESIGN. `state` is a copy, and `seconds` is what is left on any clock.
        An illegal move loses the game."""

    def __str__(self) -> str:
        """Its name in a record."""
        return getattr(self, "name", type(self).__name__)


Entrant = Player | type[Player] | str | Mapping[str, object]


def _seated(player: Entrant) -> object:
    if isinstance(player, type) and issubclass(player, Player):
        return player(**{option.name: option.default for option in player.options})
    if isinstance(player, Mapping):
        return dict(player)
    if not isinstance(player, (Player, str)):
        raise TypeError(f"a player is a Player, a str such as 'C3' or a dict, not {player!r}")
    return player


def play(start: Game | State | str, first: Entrant, second: Entrant, *, seed: int | None = None,
         clock: str | None = None) -> Record:
    """Plays one game in this process, and returns its record. A player is a Player, or is given as
    on the command line (`"C3"`) or in a config. `first` plays side 0. `clock` is like `"60+1"`."""
    seed = secrets.randbits(32) if seed is None else as_seed(seed)
    state = start if isinstance(start, State) else as_game(start).start(seed)
    return Record(_core.play(state, _seated(first), _seated(second), seed, clock))
