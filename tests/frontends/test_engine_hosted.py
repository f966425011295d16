"""Both ends of each protocol together: `plyboard match` hosts `plyboard engine`."""

import sqlite3
from contextlib import closing

import pytest

from batches import config
from conftest import LAUNCHER, PATIENCE, TEST_PLUGINS, run

PLUGIN = ["--plugins", str(TEST_PLUGINS / "minishogi.so")]


def ourselves(name, game, protocol, nodes):
    return {"name": name, "type": "engine", "command": str(LAUNCHER), "protocol": protocol,
            "start_timeout": PATIENCE,
            "args": ["engine", game, "--nodes", str(nodes), *PLUGIN]}


@pytest.mark.parametrize("game, protocol, top", [
    ("chess", "xboard", {"variant": "chess960"}), ("breakthrough", "xboard", {}),
    ("go", "gtp", {"options": {"size": 5, "komi": 0.5}}), ("othello", "gtp", {}),
    ("hex", "gtp", {"options": {"size": 4}}), ("gomoku", "gtp", {"options": {"size": 9}}),
    ("minishogi", "usi", {})])
def test_games_end_by_the_rules(game, protocol, top):
    players = [ourselves("a", game, protocol, 100), ourselves("b", game, protocol, 20)]
    run("match", config(players, game=game, top=top, games=2, clock="100000+100",
                        openings={"random_plies": 2}), "--out", "out", *PLUGIN)
    with closing(sqlite3.connect("out/results.sqlite")) as store:
        assert store.execute("SELECT ending FROM games").fetchall() == [("rules",)] * 2
