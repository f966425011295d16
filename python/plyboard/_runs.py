"""Batches, tuning and training. Each runs in the launcher, so that it can resume, use every core
and survive a player that crashes."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from . import _games, _scripts
from ._core import Game, InputError
from ._install import LAUNCHER, launcher_environment
from ._kit import BoardGame
from ._players import Player

PathLike = str | os.PathLike[str]
Config = Mapping[str, Any] | PathLike

_ERROR = "plyboard: error: "
_BAD_INPUT = 2


class _Arguments:
    """A config as flags, with the files of all the plugins that it needs."""

    def __init__(self, config: Config) -> None:
        self.plugins = list(_games.loaded_paths)
        if not isinstance(config, Mapping):
            self.words = [os.path.abspath(config)]
            return
        keys = dict(config)
        if isinstance(game := keys.get("game"), Game):
            keys.update(game=game.name, options={**game.options, **keys.get("options", {})})
        if isinstance(keys.get("game"), str):
            keys["game"] = _games.game_classes.get(keys["game"], keys["game"])
        self.words = [f"--set={key}={json.dumps(value, ensure_ascii=False, default=self._plain)}"
                      for key, value in keys.items() if value is not None]

    def _plain(self, value: Any) -> object:
        if isinstance(value, type) and issubclass(value, (BoardGame, Player)):
            return self._name_of(value)
        if isinstance(value, Player):
            raise InputError("a batch makes its players in other processes, so give the class "
                             f"{type(value).__name__} and not an instance")
        if hasattr(value, "tolist"):
            return value.tolist()
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        raise TypeError(f"a config cannot hold {value!r}")

    def _name_of(self, plugin: _scripts.PluginClass) -> str:
        _scripts.define(plugin)
        file = _scripts.file_of(plugin)
        if file is None or plugin.__qualname__ != plugin.__name__:
            raise InputError(f"a batch runs in other processes, so {plugin.__name__} must be at "
                             "the top level of a .py file; plyboard.play() takes any class")
        self.plugins.append(file)
        return plugin.name


def _launch(words: Iterable[str], plugins: Iterable[Path], quiet: bool) -> dict[str, Any]:
    if _scripts.being_loaded:
        raise InputError(f"{_scripts.being_loaded[-1]}: it starts a run whenever it is loaded; put "
                         "that under: if __name__ == '__main__':")
    command = [str(LAUNCHER), "--json", *(f"--plugins={file}" for file in plugins), *words]
    said = ""
    with tempfile.TemporaryFile() as output, subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE,
            encoding="utf-8", errors="replace", env=launcher_environment()) as launcher:
        assert launcher.stderr is not None
        try:
            for said in launcher.stderr:
                if not quiet and not said.startswith(_ERROR):
                    sys.stderr.write(said)
            status = launcher.wait()
        except BaseException:
            launcher.send_signal(signal.SIGINT)  # it keeps what is finished
            launcher.communicate()
            raise
        if status == 0:
            output.seek(0)
            return dict(json.load(output))
    message = re.sub(r"^--set(?: '(\w+)=.*?')?: ", lambda flag: f"{flag[1] or 'config'}: ",
                     said.strip().removeprefix(_ERROR))
    raise (InputError if status == _BAD_INPUT else RuntimeError)(
        message or f"the launcher ended with status {status}")


def _run(command: str, config: Config, out: PathLike, accept_changes: bool,
         quiet: bool) -> dict[str, Any]:
    arguments = _Arguments(config)
    flags = [f"--out={os.fspath(out)}", *(["--accept-changes"] if accept_changes else [])]
    return _launch([command, *arguments.words, *flags], arguments.plugins, quiet)


def match(config: Config, out: PathLike, *, accept_changes: bool = False,
          quiet: bool = False) -> dict[str, Any]:
    """Plays a batch, as `plyboard match` does, and returns its JSON. `config` has the keys of the
    YAML, or is a path to that. A Game or a class may stand for a name. Called again with the same
    `out`, it resumes. Progress goes to standard error unless it is `quiet`."""
    return _run("match", config, out, accept_changes, quiet)


def tune(config: Config, out: PathLike, *, accept_changes: bool = False,
         quiet: bool = False) -> dict[str, Any]:
    """As `match()`, for `plyboard tune`. The values found are under `parameters`."""
    return _run("tune", config, out, accept_changes, quiet)


def train(config: Config, out: PathLike, *, accept_changes: bool = False,
          quiet: bool = False) -> dict[str, Any]:
    """As `match()`, for `plyboard train`. The path of the result is under `weights`."""
    return _run("train", config, out, accept_changes, quiet)


def report(*sources: PathLike) -> dict[str, Any]:
    """Rates the games of result folders and record files together, as `plyboard report` does."""
    paths = [os.path.abspath(source) for source in sources]
    return _launch(["report", *paths], _games.loaded_paths, quiet=False)
