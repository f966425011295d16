"""The base class of a game that is written in Python."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from ._core import BoardMove, Cells, Position
from ._equipment import Equipment, Graph, Lattice
from ._options import Option

FIRST = 0
SECOND = 1


class Direction(NamedTuple):
    """A step or a leap, which can be added, negated and multiplied. A plain pair will also do."""

    columns: int
    rows: int

    def __add__(self, other: tuple[int, int]) -> Direction:  # type: ignore[override]
        return Direction(self.columns + other[0], self.rows + other[1])

    def __mul__(self, times: int) -> Direction:  # type: ignore[override]
        return Direction(self.columns * times, self.rows * times)

    def __rmul__(self, times: int) -> Direction:  # type: ignore[override]
        return self * times

    def __neg__(self) -> Direction:
        return self * -1


def _ways_with(*lengths: set[int]) -> tuple[Direction, ...]:
    """In the order that the kit has in C++, so that a game lists its moves alike in both."""
    return tuple(Direction(columns, rows) for rows in range(-2, 3) for columns in range(-2, 3)
                 if {abs(columns), abs(rows)} in lengths)


ORTHOGONAL = _ways_with({0, 1})
DIAGONAL = _ways_with({1})
EIGHT_WAYS = _ways_with({0, 1}, {1})
KNIGHT_LEAPS = _ways_with({1, 2})
SIX_WAYS = tuple(way for way in EIGHT_WAYS if way.columns != way.rows)

_FORWARD, _LEFT, _RIGHT, _FORWARD_LEFT, _FORWARD_RIGHT = (
    (Direction(*way), -Direction(*way)) for way in [(0, 1), (-1, 0), (1, 0), (-1, 1), (1, 1)])


class Outcome(NamedTuple):
    """How the rules ended a game. `win()` and `draw()` make one."""

    winner: int | None
    reason: str
    points: int

    @staticmethod
    def win(side: int, reason: str, points: int = 1) -> Outcome:
        """A win for that side, which gains `points`."""
        return Outcome(side, reason, points)

    @staticmethod
    def draw(reason: str) -> Outcome:
        """A draw."""
        return Outcome(None, reason, 0)


class Repetition(NamedTuple):
    """An equal position lies at most `window` plies back, and ends the game on coming up so many
    `times`."""

    window: int
    times: int = 3
    outcome: Outcome = Outcome.draw("repetition")


class BoardGame(Position):
    """Derive from this, give `name` and `board`, and write `moves()`. The other methods are
    defaults. An instance is one position: its pieces, mover, hands and counters.

    `settings` has the values of the game's `options`. `set_up()` may add attributes that depend
    only on those, and all positions then share them."""

    name: ClassVar[str]
    board: ClassVar[Lattice | Graph]
    equipment: ClassVar[Equipment] = Equipment()
    title: ClassVar[str] = ""
    help: ClassVar[str] = ""
    how_to_move: ClassVar[str] = ""
    rules: ClassVar[str] = ""
    sides: ClassVar[tuple[str, str]] = ("White", "Black")
    first_is_dark: ClassVar[bool] = False
    options: ClassVar[Sequence[Option]] = ()
    art: ClassVar[Mapping[str, tuple[str, str]]] = {}
    network: ClassVar[str] = ""
    winning_lead: ClassVar[int] = 300
    max_plies: ClassVar[int] = 2000

    settings: Mapping[str, Any]

    def set_up(self) -> None:
        """Puts the pieces of the start on an empty board."""

    def moves(self, moves: list[BoardMove]) -> None:
        """Adds the legal moves to the list, in the same order each time."""
        raise NotImplementedError

    def play(self, move: BoardMove) -> None:
        """Makes a legal move."""
        self.apply(move)
        self.end_turn()

    def outcome(self) -> Outcome | None:
        """How the game has ended, if it has. It is asked after every turn."""
        return None

    def no_moves(self) -> Outcome:
        """What it means that the mover has no move."""
        return Outcome.win(self.waiting(), "no legal move")

    def repetition(self) -> Repetition:
        """A game whose positions can come back needs this."""
        return Repetition(0)

    def validate(self) -> None:
        """Raises InputError for a position from text that no game could reach."""

    def evaluate(self) -> float:
        """How well the mover stands, in hundredths. Without it, the computer uses playouts."""
        return 0

    def scores(self) -> tuple[float, float]:
        """Each side's score, in a game that ends with one."""
        return 0, 0

    def is_noisy(self, move: BoardMove) -> bool:
        """Whether a search must look past this move. Captures are, unless `play()` is written."""
        return False

    def highlights(self) -> Cells:
        """The cells to point out, such as a winning line."""
        return Cells.of()

    def chance_to_move(self) -> bool:
        """Whether the moves here are the results of a roll."""
        return False

    def chance_weight(self, move: BoardMove) -> int:
        """How likely a roll is beside the others."""
        return 1

    def dice(self) -> list[int]:
        """The dice to show."""
        return []

    def superko_key(self) -> int:
        """If this is written, no move but a pass may bring back a position with the same key."""
        return self.board_hash()

    def forward(self) -> Direction:
        """Away from the mover's end of the board."""
        return _FORWARD[self.to_move()]

    def left(self) -> Direction:
        """As the mover sees it."""
        return _LEFT[self.to_move()]

    def right(self) -> Direction:
        """As the mover sees it."""
        return _RIGHT[self.to_move()]

    def forward_left(self) -> Direction:
        """As the mover sees it."""
        return _FORWARD_LEFT[self.to_move()]

    def forward_right(self) -> Direction:
        """As the mover sees it."""
        return _FORWARD_RIGHT[self.to_move()]

    def __setattr__(self, name: str, value: object) -> None:
        if not self._is_setting_up:
            raise AttributeError(f"cannot set {name!r} outside set_up(): a position is only its "
                                 "pieces, mover, hands and counters, so declare a Counter")
        super().__setattr__(name, value)
