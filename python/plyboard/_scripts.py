"""Turns Python classes, and files of them, into plugins."""

import inspect
import linecache
import re
import sys
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType

from . import _core, _errors
from ._core import InputError
from ._equipment import Counter, Equipment, Graph, Grid, Hexagons, Intersections, PieceKind
from ._kit import BoardGame
from ._options import Option
from ._players import Player

PluginClass = type[BoardGame] | type[Player]

# The files that are being run, for an error if one of them starts a batch as it loads.
being_loaded: list[Path] = []
_defined: dict[PluginClass, _core.Plugin] = {}
_loaded_copies: dict[Path, list[_core.Plugin]] = {}


def file_of(plugin: PluginClass) -> Path | None:
    """None for a class that was typed in, or is in a notebook."""
    file = getattr(sys.modules.get(plugin.__module__), "__file__", None)
    return Path(file).absolute() if file and Path(file).is_file() else None


def _require_list(name: str, items: object, kind: type) -> None:
    if not isinstance(items, (list, tuple)) or not all(isinstance(item, kind) for item in items):
        raise InputError(f"{name!r} must be a list of {kind.__name__}(...), not {items!r}")


def _define_game(game: type[BoardGame]) -> _core.Plugin:
    if not isinstance(getattr(game, "board", None), (Grid, Intersections, Hexagons, Graph)):
        raise InputError("a game needs a board, such as: board = Grid(8, 8)")
    if not isinstance(game.equipment, Equipment):
        raise InputError("'equipment' must be an Equipment")
    _require_list("pieces", game.equipment.pieces, PieceKind)
    _require_list("counters", game.equipment.counters, Counter)
    if "__init__" in vars(game):
        raise InputError("__init__() is never called; use set_up(), where self.settings has the "
                         "options")
    folder = (file_of(game) or Path("here")).parent
    return _core.define_game(game, (folder / game.network).read_bytes() if game.network else b"")


def _define_player(player: type[Player]) -> _core.Plugin:
    if inspect.isabstract(player):
        raise InputError("a player needs the method take_turn(self, state, seconds)")
    return _core.define_player(player)


def define(plugin: PluginClass) -> _core.Plugin:
    if plugin not in _defined:
        try:
            name = getattr(plugin, "name", None)
            if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9_-]+", name):
                raise InputError("it needs a name in lower-case letters, digits, - and _")
            _require_list("options", plugin.options, Option)
            _defined[plugin] = (_define_game(plugin) if issubclass(plugin, BoardGame)
                                else _define_player(plugin))
        except (InputError, OSError) as error:
            file = file_of(plugin)
            raise InputError(f"{f'{file}: ' if file else ''}{plugin.__name__}: {error}") from None
    return _defined[plugin]


def run_file(source: Path, code: bytes) -> list[PluginClass]:
    """The classes with a name of their own that the file defines."""
    module = ModuleType(f"plyboard_plugin_{source.stem}")
    module.__file__ = str(source)
    if b"\0" in code:
        raise InputError(f"{source}: it is not UTF-8 text; save it in that encoding")
    compiled = compile(code, source, "exec", dont_inherit=True)
    # A traceback then shows these lines, even if the file has been edited since.
    linecache.cache[str(source)] = (len(code), None, decode_source(code).splitlines(True),
                                    str(source))
    sys.modules[module.__name__] = module
    if str(source.parent) not in sys.path:
        sys.path.append(str(source.parent))
    being_loaded.append(source)
    try:
        exec(compiled, vars(module))
    finally:
        being_loaded.pop()
    found = [each for each in vars(module).values()
             if isinstance(each, type) and issubclass(each, (BoardGame, Player))
             and each.__module__ == module.__name__ and "name" in vars(each)]
    if not found:
        raise InputError(f"{source}: it defines no BoardGame or Player with a name")
    return list(dict.fromkeys(found))


def load_copy(copy: Path, source: Path) -> list[_core.Plugin] | str:
    """For the launcher, which runs the copy of a file that is in its cache. A str is an error."""
    try:
        if copy not in _loaded_copies:
            _loaded_copies[copy] = [define(each) for each in run_file(source, copy.read_bytes())]
        return _loaded_copies[copy]
    except InputError as error:
        return str(error)
    except BaseException as error:
        return _errors.traceback_text(error, error.__traceback__)
