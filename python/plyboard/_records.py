"""Records of games, and files of them."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from . import _core
from ._arguments import as_game
from ._core import Game, InputError, Move, State


class Record:
    """One recorded game. `Record(state)` makes one of a state's history. `tags` may be changed."""

    def __init__(self, state: State | _core.Record, tags: Mapping[str, str] | None = None) -> None:
        if not isinstance(state, (State, _core.Record)):
            raise TypeError(f"a Record is made of a State, not of {state!r}")
        self._native = state if isinstance(state, _core.Record) else _core.Record.of(state)
        self.tags: dict[str, str] = {**self._native.tags(), **(tags or {})}

    @staticmethod
    def parse(text: str, game: Game | str | None = None) -> Record:
        """The first game in a text, as `read()` would give it from a file."""
        file = _core.RecordFile.of_text(text, None if game is None else as_game(game))
        return next(_records_in(file, skip_bad=False))

    @cached_property
    def moves(self) -> list[Move]:
        """The main line, with any rolls."""
        return self.end().history()

    @cached_property
    def notes(self) -> list[dict[str, Any]]:
        """What the record says of each move, with the keys of `plyboard replay --json`."""
        return self._native.notes()

    @property
    def game(self) -> Game:
        """The game that was played, with its options."""
        return self.end().game

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2` or `*`, as recorded. The rules need not have ended the game."""
        tagged = self.tags.get("Result", "")
        return tagged if tagged in ("1-0", "0-1", "1/2-1/2", "*") else self._native.result()

    def start(self) -> State:
        """A new state at the position before the first move."""
        state = self.end()
        for _ in self.moves:
            state.pop()
        return state

    def end(self) -> State:
        """A new state at the position after the last move."""
        return self._native.end()

    def __str__(self) -> str:
        """The record in PGN, PDN or the same form for another game."""
        return self._native.text(self.tags)

    def __reduce__(self) -> tuple[object, ...]:
        return Record.parse, (str(self), self.game), {"tags": self.tags}

    def __repr__(self) -> str:
        return f"<Record {self.game.name}: {len(self.moves)} plies, {self.result}>"


def _records_in(file: _core.RecordFile, skip_bad: bool) -> Iterator[Record]:
    while (found := file.next()) is not None:
        if not isinstance(found, str):
            yield Record(found)
        elif skip_bad:
            logging.getLogger("plyboard").warning("%s", found)
        else:
            raise InputError(found)


def read(path: str | os.PathLike[str], game: Game | str | None = None, *,
         skip_bad: bool = False) -> Iterator[Record]:
    """The games of a file, one at a time, in any form that `plyboard replay` reads. `game` is
    needed only where the records do not tell it. A game that is bad raises InputError, or with
    `skip_bad` is logged and left out."""
    file = _core.RecordFile.open(path, None if game is None else as_game(game))
    return _records_in(file, skip_bad)


def write(path: str | os.PathLike[str], records: Record | State | Iterable[Record | State]) -> None:
    """Adds games to a file, after any that it has, in the form that its extension asks for. If
    that fails, the file stays as it was."""
    several = [records] if isinstance(records, (Record, State)) else records
    made = (each if isinstance(each, Record) else Record(each) for each in several)
    _core.append_records(path, ((record._native, record.tags) for record in made))
