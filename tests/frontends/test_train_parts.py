"""What a run may learn besides a value for each position played, and a run without an end."""

import signal
from pathlib import Path

import pytest

from batches import stop_training
from conftest import refusal, run, run_json, write_config
from test_networks import config, elo, with_test_plugins  # noqa: F401

SMALL_BOARD = {"size": 9}


def header(run_folder, generation=1):
    weights = Path(run_folder, f"generation-{generation}", "weights").read_bytes()
    return weights.partition(b"\nweights:")[0].decode()


def test_a_wide_game_gets_shapes_and_a_policy_and_a_narrow_one_neither():
    run("train", config("gomoku", SMALL_BOARD, generations=1, games=4), "--out", "wide")
    run("train", config("tictactoe", generations=1, games=4), "--out", "narrow")
    assert "shapes: all\npolicy: 1\n" in header("wide") and "policy" not in header("narrow")


def test_shapes_learn_what_cells_alone_do_not():
    for shapes in ("lines", "none"):
        run("train", config("gomoku", shapes=shapes, policy=0, games=200), "--out", shapes)
    assert elo("gomoku", 40, *({"depth": 1, "weights": f"{shapes}/generation-2/weights"}
                               for shapes in ("lines", "none"))) > 150


@pytest.mark.parametrize("game, searcher", [("othello", "alphabeta"), ("morris", "alphabeta"),
                                            ("morris", "mcts")])
def test_findings_add_positions_from_inside_the_searches(game, searcher):
    def positions(findings):
        keys = {"searcher": searcher, "findings": findings, "nodes": 150, "games": 8,
                "generations": 1, "policy": 0.05 if game == "morris" else 0}
        trained = run_json("train", config(game, **keys), "--out", f"run-{findings}")
        return trained["generations"][0]["positions"]
    assert positions(6) > 1.2 * positions(0) > 0


@pytest.mark.parametrize("game", ["connect4", "breakthrough"])
def test_a_network_agrees_with_the_values_of_its_own_sampling(game):
    keys = {"weights": "default", "width": 64 if game == "connect4" else 128, "lambda": 0,
            "searcher": "mcts", "generations": 1, "games": 100}
    trained = run_json("train", config(game, **keys), "--out", "run")
    assert trained["generations"][0]["loss_before"] < 0.05


def test_old_games_lose_only_their_inner_findings():
    keys = {"findings": 6, "nodes": 150, "games": 8}
    packed = Path("run/generation-0/games.packed")
    run("train", config("othello", generations=1, **keys), "--out", "run")
    size = packed.stat().st_size
    run("train", config("othello", generations=4, **keys), "--out", "run")
    assert size / 30 < packed.stat().st_size < size / 2


def test_an_unlimited_run_goes_on_until_it_is_stopped():
    write_config("train.yaml", game="tictactoe", seed=1, train={
        "minutes": "unlimited", "games": 40, "width": 32, "match_share": 0})
    stop_training(signal.SIGINT, Path("run/generation-6/ledger").exists)
    run("analyze", "tictactoe", "--weights", "run/weights", "--depth", 1)
    first = Path("run/generation-3/weights").stat().st_mtime_ns
    stop_training(signal.SIGINT, Path("run/generation-45/ledger").exists)
    assert Path("run/generation-3/weights").stat().st_mtime_ns == first


def test_a_run_keeps_the_defaults_that_it_started_with():
    keys = {"game": "gomoku", "options": SMALL_BOARD}
    run("train", write_config(**keys, train={"games": 4, "generations": 1, "width": 96,
                                             "lambda": 0.5, "nodes": 30}), "--out", "run")
    run("train", write_config(**keys, train={"games": 4, "generations": 2}), "--out", "run")
    assert "width: 96" in header("run", 2)


@pytest.mark.parametrize("game, keys, cause", [
    ("chess", {"shapes": "all"}, "'shapes' cannot be used, as chess has features of its own"),
    ("checkers", {"policy": 1}, "'policy' cannot be used"),
    ("hex", {"shapes": "line"}, "must be none, lines, blocks or all"),
    ("backgammon", {"findings": 4}, "'findings' cannot be used, as backgammon has dice"),
    ("hex", {"minutes": "unlimited"}, "has no number of 'generations'"),
    ("hex", {"minutes": "forever"}, "unlimited")])
def test_a_key_that_cannot_work_leaves_no_folder(game, keys, cause):
    assert cause in refusal("train", config(game, **keys), "--out", "run")
    assert not Path("run").exists()


def test_the_options_of_a_runs_search_are_checked_before_it_starts():
    write_config("train.yaml", game="hex", train={"games": 4, "options": {"reduction_scal": 1}})
    assert "did you mean 'reduction_scale'" in refusal("train", "train.yaml", "--out", "run")
    assert not Path("run").exists()
