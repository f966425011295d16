"""NumPy arrays of many positions, for training in another framework."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from . import _core
from ._arguments import as_game, as_seed
from ._core import Game, State

# NumPy is slow to import, and the launcher's processes never need it.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class States:
    """Many games of one kind, each with a row in every array: `States([game.start()] * 256)`.
    They are copies, they go step by step, and their dice are rolled from `seed`."""

    def __init__(self, states: Iterable[State], seed: int = 0) -> None:
        self._native = _core.ManyStates.of(list(states), as_seed(seed))

    def __len__(self) -> int:
        return len(self._native)

    def __getitem__(self, index: int) -> State:
        """A copy of one of them."""
        return self._native.copy_of(range(len(self))[operator.index(index)])

    def features(self) -> NDArray[np.float32]:
        """What a network sees of each, from its mover's seat."""
        return self._native.features()

    def legal_masks(self) -> NDArray[np.bool_]:
        """The legal steps of each. A game that is over has none."""
        return self._native.legal_masks()

    def to_move(self) -> NDArray[np.int8]:
        """The side to move in each."""
        return self._native.to_move()

    def finished(self) -> NDArray[np.bool_]:
        """Which games are over."""
        return self._native.finished()

    def points(self) -> NDArray[np.int32]:
        """What side 0 has won in each. It is negative for a loss, and 0 until the end."""
        return self._native.points()

    def values(self, weights: str | os.PathLike[str] = "default") -> NDArray[np.float32]:
        """What `Evaluator.value()` says of each."""
        return self._native.values(os.fspath(weights))

    def push(self, numbers: Iterable[int]) -> None:
        """Plays the step with that number in each game that is not over. If one is illegal, none
        is played."""
        self._native.push(list(numbers))

    def restart_finished(self) -> None:
        """Puts each game that is over back to the state that it began from."""
        self._native.restart_finished()


@dataclass(frozen=True, eq=False)
class TrainingGame:
    """One game of self-play. Each array has a row for each step that a side chose.

    `steps` are the numbers of those that were played, and the first `opening` of them were random.
    `scores` are the search's, in hundredths for the mover. `values` and `visits` are what it found
    of the position and of each step. Where the run kept none, they are NaN and 0. `points` and
    `margin` are side 0's."""

    features: NDArray[np.float32]
    legal_masks: NDArray[np.bool_]
    to_move: NDArray[np.int8]
    steps: NDArray[np.int32]
    scores: NDArray[np.float32]
    values: NDArray[np.float32]
    visits: NDArray[np.uint16]
    opening: int
    points: int
    margin: float | None


def read_packed(path: str | os.PathLike[str], game: Game | str) -> Iterator[TrainingGame]:
    """The games of a training run, one at a time. `path` is its folder, that of one generation, or
    a `games.packed`. `game` needs the run's options."""
    generations = sorted(Path(path).glob("generation-*[0-9]"),
                         key=lambda folder: int(folder.name.rpartition("-")[2]))
    played = [folder for folder in generations
              if (folder / "games.packed").exists() or (folder / "results.sqlite").exists()]
    files = [_core.PackedFile.open(source, as_game(game)) for source in played or [Path(path)]]
    return (TrainingGame(**fields) for file in files
            for block in range(len(file)) for fields in file.read_block(block))
