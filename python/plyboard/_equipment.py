"""What a game on the board kit declares: its board, and what stands on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal


@dataclass(frozen=True)
class Lattice:
    """A board of up to 26 columns and rows. Cell 0 is a1, and the numbers go along the rows.
    A `resizable` one takes any size up to that from the option `size`, or `width` and `height`."""

    columns: int
    rows: int
    resizable: bool = False
    lines: ClassVar[str] = ""


class Grid(Lattice):
    """A board of squares."""

    shape = "square"


class Intersections(Lattice):
    """A board on which pieces stand where lines cross, as in Go."""

    shape = "intersection"


class Hexagons(Lattice):
    """A rhombus of hexagons, as in Hex."""

    shape = "hexagon"


@dataclass(frozen=True)
class Graph:
    """Points joined by lines, as in `Graph("a1-b1-c1 a1-b2-c3")`. Each word is a straight line."""

    lines: str
    shape: ClassVar[str] = "intersection"
    columns: ClassVar[int] = 0
    rows: ClassVar[int] = 0
    resizable: ClassVar[bool] = False


@dataclass(frozen=True)
class PieceKind:
    """`letters` are the first side's and the second's, or one for a piece that belongs to nobody.
    Each side starts with `in_hand` off the board; raise `most_in_hand` if a hand can grow."""

    name: str
    letters: str = "wb"
    glyph: str = "●"
    in_hand: int = 0
    most_in_hand: int = 0


@dataclass(frozen=True)
class Counter:
    """A number from 0 to `most` that belongs to the position. One that `is_clock` only counts
    towards a draw, so hashes and networks ignore it."""

    name: str
    most: int = 1
    is_clock: bool = False


@dataclass(frozen=True)
class Equipment:
    """All that a game declares besides its board, as docs/board-kit.md describes it. Kinds of
    piece, counters, steps and named moves are known by their places in these lists."""

    pieces: Sequence[PieceKind] = (PieceKind("piece"),)
    counters: Sequence[Counter] = ()
    steps: Sequence[str] = ()
    named_moves: Sequence[str] = ()
    symmetry: Literal["in_no_way", "left_to_right", "by_half_turn", "fully"] = "in_no_way"
    facing: Literal["unrelated", "opposite", "crosswise"] = "unrelated"
    outline: str = ""
    column_letters: str = "abcdefghijklmnopqrstuvwxyz"
    numbered_from_top: bool = False
    separator: str = "-"
    checkered: bool = False
    background: Literal["plain", "wood", "felt"] = "plain"
