"""Searchers, evaluations and the solver."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from . import _core
from ._arguments import as_game, as_seed
from ._core import Game, Move, State


@dataclass(frozen=True)
class Line:
    """A move and the play that is expected to follow. `score` is in hundredths for the mover.
    `mate` is the plies to a forced end, and negative for a loss. `visits` is 0 unless the searcher
    samples. `probabilities` has the mover's `win`, `draw` and `loss`."""

    moves: list[Move]
    score: int
    mate: int | None
    visits: int
    probabilities: dict[str, float]

    @property
    def move(self) -> Move:
        """The first of its moves."""
        return self.moves[0]


@dataclass(frozen=True)
class Report:
    """What a search found. Its `lines` have the best first."""

    lines: list[Line]
    depth: int
    nodes: int
    seconds: float

    @property
    def move(self) -> Move:
        """The best move."""
        return self.lines[0].move

    @property
    def score(self) -> int:
        """The best line's score."""
        return self.lines[0].score

    @property
    def mate(self) -> int | None:
        """The best line's plies to a forced end."""
        return self.lines[0].mate


def _report_from(fields: dict[str, Any]) -> Report:
    lines = [Line(**line) for line in fields.pop("lines")]
    return Report(lines, **fields)


class Evaluation(Protocol):
    """Any object with this method, or a function like it, can guide `mcts`."""

    def evaluate(self, state: State) -> float | tuple[float, Any]:
        """The mover's expected result from -1 to 1, or its expected points in a game with dice.
        It may come in a tuple with priors: one for each of `state.legal_moves()`, or for each of
        the game's `step_count` numbers. They need not add up to 1. The state goes step by step."""


class Searcher:
    """Finds good moves in one game. `name` is one of `searchers()`, and the keywords are its
    options, such as `threads`, `hash` and `weights`. It keeps what it learns from search to
    search, and is for one thread at a time."""

    def __init__(self, game: Game | str, name: str | None = None, *,
                 evaluation: Evaluation | Callable[[State], object] | None = None, seed: int = 0,
                 **options: object) -> None:
        evaluate: Any = getattr(evaluation, "evaluate", evaluation)
        if evaluate is not None and not callable(evaluate):
            raise TypeError(f"{evaluation!r} is no function, and has no method evaluate(state)")
        usual = "" if evaluate is None else "mcts"
        self._native = _core.Searcher.of(as_game(game), name or usual, options, evaluate)
        self.reset(seed)

    def search(self, state: State, *, nodes: int | None = None, depth: int | None = None,
               movetime: int | None = None, level: int | None = None, lines: int = 1,
               only: Iterable[Move | str] | Move = (),
               progress: Callable[[Report], object] | None = None) -> Report:
        """Searches until the first limit is met, or for a second if there is none. `movetime` is
        in milliseconds, and `level` from 0 to 10. The best so many moves get `lines`. `only`
        restricts the choice of move. `progress` is called as the search deepens."""
        limits = {"nodes": nodes, "depth": depth, "movetime": movetime, "level": level,
                  "lines": lines}

        def tell(fields: dict[str, Any]) -> None:
            if progress is not None:
                progress(_report_from(fields))

        moves: list[Move | str] = [only] if isinstance(only, (Move, str)) else [*only]
        return _report_from(self._native.search(state, limits, moves, progress and tell))

    def reset(self, seed: int = 0) -> None:
        """Forgets all earlier searches."""
        self._native.reset(as_seed(seed))


class Evaluator:
    """A game's own judgement of positions, without search. `weights` is a file from `train()`,
    `default`, `classic` or `none`."""

    def __init__(self, game: Game | str, weights: str | os.PathLike[str] = "default") -> None:
        self._native = _core.Evaluator.of(as_game(game), os.fspath(weights))

    def value(self, state: State) -> float | None:
        """The mover's expected result from -1 to 1, or its expected points in a game with dice.
        None if the game has no evaluation and no network."""
        return self._native.value(state)

    def priors(self, state: State) -> list[float]:
        """How promising each of `state.legal_moves()` looks. They add up to 1."""
        return self._native.priors(state)


@dataclass(frozen=True)
class ExactValue:
    """The exact `value` of a `move` for the mover, the `plies` to the end of a win or a loss, and
    the mover's final `margin` in a game with a score."""

    value: Literal["win", "draw", "loss", "unknown"]
    plies: int | None
    margin: float | None
    move: Move | None


@dataclass(frozen=True)
class Solution(ExactValue):
    """The exact value of a position, with a best `move`. `table` is what endgame tables say of it,
    and `moves` has every move, best first, if those were asked for."""

    nodes: int
    seconds: float
    table: Literal["win", "draw", "loss"] | None
    moves: list[ExactValue]


def solve(state: State, *, seconds: float | None = None, hash: int | None = None,
          threads: int | None = None, tablebases: str | os.PathLike[str] | None = None,
          all: bool = False) -> Solution:
    """Solves a position of a game without dice, and with `all` each of its moves too. After
    `seconds`, the value is `unknown`. `hash` is the most memory to use, in MiB."""
    found = _core.solve(state, {"seconds": seconds, "hash": hash, "threads": threads,
                                "tablebases": tablebases, "all": all})
    found["moves"] = [ExactValue(**one) for one in found["moves"]]
    return Solution(**found)
