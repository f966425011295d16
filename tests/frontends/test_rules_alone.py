"""What the computer makes of a game that brings only its rules."""

import subprocess

import pytest

from batches import play_batch
from conftest import TEST_PLUGINS, run, run_json, write_config


@pytest.fixture(autouse=True)
def with_test_plugins(in_scratch_folder, monkeypatch):
    monkeypatch.setenv("PLYBOARD_PLUGIN_PATH", str(TEST_PLUGINS))


def wins(game, games, player, opponent, **settings):
    players = [{"name": "a", "type": "computer", **player}, {"name": "b", **opponent}]
    return play_batch(players, game=game, games=games, **settings)["pairings"][0]["wins"]


def test_the_minichess_counts_as_fairy_stockfish_does():
    counted = subprocess.run(
        ["/usr/games/fairy-stockfish"], text=True, check=True, stdout=subprocess.PIPE,
        input="uci\nsetoption name UCI_Variant value gardner\nposition startpos\ngo perft 6\n")
    assert f"Nodes searched: {run_json('perft', 'gardner', 6)['nodes']}\n" in counted.stdout


@pytest.mark.parametrize("game", ["gardner", "breakthrough", "gomoku", "amazons", "go"])
def test_a_low_level_beats_random_play(game):
    assert wins(game, 2, {"level": 1, "weights": "none"}, {"type": "random"}) == 2


def test_results_of_later_moves_make_it_stronger():
    mcts = {"searcher": "mcts", "nodes": 60, "weights": "none"}
    plain = {"type": "computer", **mcts, "options": {"rave": 0, "draws": 1, "replies": False}}
    assert wins("hex", 20, mcts, plain) >= 15


@pytest.mark.parametrize("threads", [1, 2])
def test_each_simulation_is_a_visit_to_one_move(threads):
    found = run_json("analyze", "breakthrough", "--nodes", 2000, "--lines", 30, "--weights", "none",
                     "--threads", threads)
    visits = [line["visits"] or 0 for line in found["lines"]]
    assert sum(visits) == found["nodes"] >= 2000 and visits == sorted(visits, reverse=True)


def test_a_playout_of_go_keeps_its_eyes():
    # Black owns the board unless it fills an eye, which random moves soon would.
    found = run_json("analyze", "go", "--option", "size=5", "--position",
                     "x.x.x/xxxxx/xxxxx/xxxxx/xxxxx o 0", "--nodes", 1)
    assert found["score"] == -100


def test_a_network_of_go_is_helped_by_playouts():
    def lines(*options):
        return run_json("analyze", "go", "e5", "--nodes", 200, *options)["lines"]
    assert lines() == lines("--searcher", "mcts", "--searcher-option", "playouts=0.5")
    assert lines() != lines("--searcher", "mcts", "--searcher-option", "playouts=0")


@pytest.mark.parametrize("game, moves", [("gomoku", "h8 a1 h9 a3"), ("connect4", "4 1 4 1")])
def test_both_searchers_give_a_large_lead_large_chances(game, moves):
    for searcher in ("alphabeta", "mcts"):
        found = run_json("analyze", game, *moves.split(), "--searcher", searcher, "--nodes", 2000)
        assert found["probabilities"]["win"] > 0.7


def test_captures_are_found_from_the_board():
    run("train", write_config(game="gardner", seed=1, train={
        "generations": 3, "games": 500, "width": 32, "nodes": 30}), "--out", "run")
    looks = {"depth": 1, "weights": "run/generation-3/weights"}
    blind = {"type": "computer", **looks, "options": {"infers_captures": 0}}
    result = play_batch([{"name": "a", "type": "computer", **looks}, {"name": "b", **blind}],
                        game="gardner", games=100, openings={"random_plies": 4})
    assert result["pairings"][0]["elo"] > 150
