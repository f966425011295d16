"""Finding and loading plugins."""

import os
from pathlib import Path
from typing import Any

from . import _core, _scripts
from ._core import Game, InputError, Move, State
from ._kit import BoardGame

# What load() has been given, for the processes of a batch to load too.
loaded_paths: list[Path] = []
# By name, the class that a game was last made from.
game_classes: dict[str, type[BoardGame]] = {}


def _add(plugin: _scripts.PluginClass) -> None:
    _core.add_scripted(_scripts.define(plugin))
    if issubclass(plugin, BoardGame):
        game_classes[plugin.name] = plugin


def game(name: str | type[BoardGame], /, **options: object) -> Game:
    """A game by its name or its class, with options as keywords: `game("go", size=13)`."""
    if isinstance(name, type) and issubclass(name, BoardGame):
        if game_classes.get(getattr(name, "name", "")) is not name:
            _add(name)
        name = name.name
    if not isinstance(name, str):
        raise TypeError(f"a game is named by a str or a BoardGame class, not {name!r}")
    return _core.choose_game(name, options)


def games() -> list[str]:
    """The names of the games."""
    return _core.plugin_names()["games"]


def players() -> list[str]:
    """The names of the kinds of player."""
    return _core.plugin_names()["players"]


def searchers() -> list[str]:
    """The names of the searchers."""
    return _core.plugin_names()["searchers"]


def load(path: str | os.PathLike[str]) -> None:
    """Adds the plugins of a .py, .cpp or .so file, or of a folder, as `--plugins` does. Loading a
    source file again takes up any changes."""
    file = Path(path).absolute()
    if not file.exists():
        raise InputError(f"there is no file {os.fspath(path)!r}")
    if file.suffix == ".py":
        for plugin in _scripts.run_file(file, file.read_bytes()):
            _add(plugin)
    else:
        _core.load_compiled(file)
    if file not in loaded_paths:
        loaded_paths.append(file)


def unpickle_game(name: str, options: dict[str, Any]) -> Game:
    return game(name, **options)


def unpickle_state(of: Game, start: str, in_steps: bool, tokens: list[str]) -> State:
    state = of.parse(start).in_steps() if in_steps else of.parse(start)
    for token in tokens:
        state.push(token)
    return state


def unpickle_move(state: State, token: str) -> Move:
    after = state.copy()
    after.push(token)
    return after.pop()
