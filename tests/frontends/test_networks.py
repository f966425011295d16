"""`train` for a network, and what uses one."""

import lzma
import re
import signal
import subprocess
from pathlib import Path

import pytest

from batches import stop_training
from conftest import DATA, ROOT, TEST_PLUGINS, refusal, run, run_json, write_config

SAMPLE = DATA / "formats" / "network-1"


@pytest.fixture(autouse=True)
def with_test_plugins(in_scratch_folder, monkeypatch):
    monkeypatch.setenv("PLYBOARD_PLUGIN_PATH", str(TEST_PLUGINS))


def config(game="connect4", options=None, **train):
    return write_config("train.yaml", game=game, options=options or {}, seed=1, train={
        "weights": "none", "generations": 2, "games": 40, "nodes": 20, "width": 32,
        "concurrency": 2, **train})


def elo(game, games, *players):
    batch = write_config(game=game, seed=1, match={
        "games": games, "concurrency": 2, "openings": {"random_plies": 4}}, players=[
            {"name": name, "type": "computer", **player} for name, player in zip("ab", players)])
    return run_json("match", batch, "--out", f"match-{games}")["pairings"][0]["elo"]


def test_a_game_is_learnt_from_what_the_board_kit_derives():
    weights = run_json("train", config("breakthrough", generations=3, games=600), "--out", "run")[
        "weights"]
    assert b"features: board" in Path(weights).read_bytes()
    assert elo("breakthrough", 200, {"depth": 1, "weights": weights},
               {"depth": 1, "weights": "none", "variety": 1}) > 150


@pytest.mark.parametrize("game, option, name", [
    ("othello", "size=8", "network"), ("othello", "size=6", "network-small"),
    ("draughts", "variant=international", "network"),
    ("draughts", "variant=brazilian", "network-brazilian"),
    ("draughts", "variant=russian", "network-russian")])
def test_a_game_plays_with_the_network_for_its_options(game, option, name):
    def search(*flags):
        found = run_json("analyze", game, "--option", option, "--nodes", 5000, *flags)
        return found["score"], found["depth"], found["pv"]
    assert search() == search("--weights", ROOT / "games" / game / f"{name}.bin")
    assert search() != search("--weights", "none")


@pytest.mark.parametrize("weights", ["default", ROOT / "games" / "chess" / "network.bin"])
def test_chess960_shares_the_networks_of_chess(weights):
    def evaluation(*flags):
        return run_json("analyze", "chess", "--depth", 1, "--explain", "--weights", weights,
                        *flags)["evaluation"]
    shuffled = evaluation("--variant", "chess960", "--option", "start=518")
    assert shuffled["network"] and shuffled == evaluation()


def released_network(game):
    packed = DATA / "releases" / "0.1.0" / "files" / "weights" / f"{game}-network.txt.xz"
    Path("released.txt").write_bytes(lzma.decompress(packed.read_bytes()))
    return "released.txt"


def test_a_lower_rate_keeps_more_of_the_starting_network():
    def weights_of(file):
        return memoryview(Path(file).read_bytes().split(b"weights:\n", 1)[1]).cast("h")

    def distance_moved(rate):
        run("train", config(generations=1, weights="first/generation-1/weights", rate=rate),
            "--out", rate)
        return sum(abs(new - old) for new, old in zip(
            weights_of(f"{rate}/generation-1/weights"), weights_of("first/generation-1/weights")))
    run("train", config(generations=1), "--out", "first")
    assert distance_moved(0) == 0
    assert 0 < distance_moved(0.0003) < distance_moved(0.003)


def test_a_network_of_the_view_goes_on_with_the_view():
    released = released_network("othello")
    run("train", config("othello", generations=1, games=20, weights=released), "--out", "run")
    assert b"features: view" in Path("run/generation-1/weights").read_bytes()


def test_a_network_of_earlier_features_goes_on_with_them():
    released = released_network("chess")
    trained = run_json("train", config("chess", generations=1, games=40, width=128, nodes=100,
                                       weights=released), "--out", "run")
    assert b"features: pieces-and-passers 896" in Path("run/generation-1/weights").read_bytes()
    assert trained["generations"][0]["loss_before"] < 0.1


def test_a_run_from_a_network_of_squared_sums_goes_on_squaring_them():
    run("train", config(generations=1, activation="squared"), "--out", "first")
    run("train", config(generations=1, weights="first/generation-1/weights"), "--out", "second")
    assert b"activation: squared\n" in Path("second/generation-1/weights").read_bytes()


def test_a_run_goes_on_after_its_game_was_given_another_network():
    def train(**keys):
        return run_json("train", write_config(game="othello", seed=1, train={"games": 4, **keys}),
                        "--out", "run")["generations"]
    first, = train(generations=1, weights=released_network("othello"))
    assert train(generations=2)[0] == first
    assert b"features: view" in Path("run/generation-2/weights").read_bytes()


def test_a_run_from_a_network_of_margins_goes_on_learning_margins():
    run("train", config("othello", generations=1, games=4, margin_share=0.5), "--out", "first")
    run("train", config("othello", generations=1, games=4, weights="first/generation-1/weights"),
        "--out", "second")
    assert b"margin_share: 50\n" in Path("second/generation-1/weights").read_bytes()


# A network of a few seconds' training is no better than random playouts, so this one is shipped.
def test_mcts_is_stronger_with_a_network():
    mcts = {"searcher": "mcts", "nodes": 40}
    assert elo("othello", 100, {**mcts, "options": {"weights": "default"}},
               {**mcts, "options": {"weights": "none"}}) > 300


def test_a_game_with_dice_learns_that_a_gammon_counts_twice():
    run("train", config("backgammon", generations=3, games=600, nodes=1), "--out", "run")

    def equity(position):
        return run_json("analyze", "backgammon", "--position", f"{position} w 21", "--depth", 1,
                        "--weights", "run/generation-3/weights")["score"]
    # The opponent has three checkers left. The mover has borne off none, and then four.
    assert equity("CwAAgN1nMAIAAA") < -140 < equity("CwAAwO4OAAAAAA") < -60


def test_the_gate_keeps_a_better_network():
    done = run("train", config(weights="default"), "--out", "run")
    assert done.stdout.count("not accepted") == 2 and "No network beat" in done.stderr
    assert Path("run/weights").read_bytes() == Path("run/generation-0/weights").read_bytes()


def test_the_weights_are_the_last_accepted_and_the_page_shows_each_generation():
    trained = run_json("train", config("othello", generations=4, games=200), "--out", "run")
    accepted = [report for report in trained["generations"] if report["gate"]["accepted"]]
    assert Path("run/weights").read_bytes() == Path(
        f"run/generation-{accepted[-1]['generation']}/weights").read_bytes()
    page = Path(trained["report"]).read_text()
    assert page.count("<svg") == 2 and "<script" not in page
    assert all(f"{report['loss']:.5f}" in page for report in trained["generations"])


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_resumes_to_the_same_network(stop):
    settings = {"generations": 6, "games": 600}
    whole = run_json("train", config(**settings), "--out", "whole")
    stop_training(stop, Path("run/generation-4/results.sqlite").exists)
    assert not Path("run/generation-6/results.sqlite").exists(), "the signal came too late"
    resumed = run_json("train", config(**settings, concurrency=1), "--out", "run")
    assert resumed["generations"] == whole["generations"]
    assert Path("run/weights").read_bytes() == Path("whole/weights").read_bytes()


@pytest.mark.parametrize("game", ["hex", "kalah", "dicerace"])
def test_minutes_are_all_that_an_unknown_game_needs(game):
    done = run("train", write_config(game=game, train={"minutes": 0.01}), "--out", "run")
    assert done.stdout.count("Elo") == 4
    found = run_json("analyze", game, *(["1"] if game == "dicerace" else []), "--depth", 1,
                     "--explain", "--weights", "run/generation-4/weights")
    assert found["evaluation"]["network"]


def test_a_run_may_grow_but_not_change():
    run("train", config(generations=1), "--out", "run")
    assert len(run_json("train", config(), "--out", "run")["generations"]) == 2
    assert "width was '32'" in refusal("train", config(width=64), "--out", "run")


def test_a_run_names_the_model_that_it_needs():
    terms = {"games": 4, "generations": 1, "nodes": 100}
    run("train", write_config(game="checkers", train={**terms, "model": "terms"}), "--out", "run")
    assert "needs 'model: terms'" in refusal(
        "train", write_config(game="checkers", train=terms), "--out", "run")


def test_fewer_generations_undo_none():
    whole = run_json("train", config("othello", generations=3, games=1000), "--out", "run")
    assert any(report["gate"]["accepted"] for report in whole["generations"][1:])
    weights = Path("run/weights").read_bytes()
    assert run_json("train", config("othello", generations=1, games=1000), "--out", "run") == whole
    assert Path("run/weights").read_bytes() == weights


def test_more_minutes_add_generations():
    def generations(minutes):
        timed = write_config(game="tictactoe", train={"minutes": minutes})
        return run_json("train", timed, "--out", "run")["generations"]
    first = generations(0.005)
    # A slow machine overruns so short a run, which would leave the longer one no time.
    for ledger in Path("run").glob("*/ledger"):
        ledger.write_text(re.sub(r"seconds: .*", "seconds: 0.06", ledger.read_text()))
    assert generations(0.005) == first
    longer = generations(0.02)
    assert longer[:4] == first and len(longer) == 7


def test_it_learns_from_the_records_of_a_batch():
    elo("connect4", 200, {"nodes": 50}, {"nodes": 80})
    records = {"records": "match-200/games.pgn", "generations": 1, "games": 4}
    assert "games.pgn:8: " in refusal("train", config("othello", **records), "--out", "run")
    report, = run_json("train", config(**records), "--out", "run")["generations"]
    assert report["positions"] > 2000


def test_a_shipped_network_yields_to_other_options():
    def by_network(*args):
        return run_json("analyze", "connect4", "--depth", 1, "--explain", *args)[
            "evaluation"]["network"]
    assert by_network()
    assert not by_network("--option", "width=8") and not by_network("--weights", "classic")


@pytest.mark.parametrize("args, expected, other", [
    (["--option", "fault=trained"], "alphabeta", "mcts"),
    (["--option", "fault=trained", "--weights", "classic"], "mcts", "alphabeta"),
    ([], "mcts", "alphabeta")])
def test_a_game_with_only_a_network_samples_where_that_is_not_used(args, expected, other):
    def searched(*searcher):
        found = run_json("analyze", "faulty", "m1", "--nodes", 200, *args, *searcher)
        return found["pv"], found["score"], found["nodes"]
    assert searched() == searched("--searcher", expected) != searched("--searcher", other)


@pytest.mark.parametrize("change, args, cause", [
    (str, ["othello"], "w:2: this is a network for 'connect4', not othello"),
    (str, ["connect4"], "the option 'height' at '4', and here it is '6'"),
    (lambda text: text[:len(text) // 2], ["connect4"], "cut off"),
    (lambda text: text.replace("scale: ", "scale: 1"), ["connect4"], "does not match its checksum"),
    (lambda text: text.replace("network: 1", "network: 3"), ["connect4"], "w:1: the network has"),
    (lambda text: text.replace("network: 1", "network: 2\r"), ["connect4"], "is a binary file"),
])
def test_a_wrong_or_damaged_network(change, args, cause):
    Path("w").write_text(change((SAMPLE / "run" / "weights").read_text()))
    assert cause in refusal("analyze", *args, "--depth", 1, "--weights", "w")


def test_a_run_and_a_network_of_format_1_open():
    subprocess.run(["cp", "-r", SAMPLE, "sample"], check=True)
    resumed = run_json("train", "sample/train.yaml", "--out", "sample/run")
    assert resumed["generations"][0]["gate"]["accepted"]
    assert Path("sample/run/weights").read_bytes() == (SAMPLE / "run" / "weights").read_bytes()
    shown = run_json("analyze", "connect4", "--option", "width=4", "--option", "height=4", 2, 3, 2,
                     "--depth", 1, "--explain", "--weights", "sample/run/weights")
    assert shown["evaluation"]["score"] == 17


def test_a_run_of_packed_games_and_a_network_of_format_2_open():
    sample = DATA / "formats" / "network-2"
    subprocess.run(["cp", "-r", sample, "sample"], check=True)
    Path("sample/train.yaml").write_text(
        (sample / "train.yaml").read_text().replace("generations: 1", "generations: 2"))
    first, second = run_json("train", "sample/train.yaml", "--out", "sample/run")["generations"]
    assert second["positions"] > 1.5 * first["positions"] > 0
    run("analyze", "tictactoe", "--depth", 1, "--weights", sample / "run" / "weights")


def test_it_keeps_its_games_and_streams_more_than_it_may_hold():
    few = {"game": "othello", "generations": 4, "games": 200, "positions": 3000}
    trained = run_json("train", config(**few), "--out", "run")
    assert trained["generations"][-1]["positions"] > 3 * 3000
    assert any(report["gate"]["accepted"] for report in trained["generations"])
    assert not list(Path("run/generation-0").glob("games.p?n"))
    assert Path("run/generation-0/games.packed").exists()
    run("train", config(**few, concurrency=1), "--out", "alone")
    assert Path("alone/weights").read_bytes() == Path("run/weights").read_bytes()


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: data[:-1] + b"?"])
def test_damaged_packed_games_are_named(damage):
    run("train", config(generations=1), "--out", "run")
    packed = Path("run/generation-0/games.packed")
    packed.write_bytes(damage(packed.read_bytes()))
    assert "games.packed: these packed games are damaged" in refusal(
        "train", config(), "--out", "run")
    packed.unlink()
    run("train", config(), "--out", "run")


def test_a_game_in_steps_is_learnt_from():
    report, = run_json("train", config("morris", generations=1, games=8), "--out", "run")[
        "generations"]
    assert report["positions"] > 100


def test_no_match_tries_what_cannot_change_the_search():
    timed = write_config(game="xiangqi", seed=1, train={
        "minutes": 0.02, "match_share": 0.9, "movetime": 1, "generations": 1, "games": 4})
    names = {match["name"] for match in run_json("train", timed, "--out", "run")["matches"]}
    assert "more-reductions" in names and "lookahead" not in names


def test_closing_matches_settle_the_search_that_travels_with_the_weights():
    timed = write_config(game="othello", seed=1, train={
        "weights": released_network("othello"),
        "minutes": 0.02, "match_share": 0.9, "movetime": 1, "generations": 1, "games": 4})
    trained = run_json("train", timed, "--out", "run")
    assert [trained["matches"][at]["name"] for at in (0, -1)] == ["pruning", "start"]
    assert "against the first weights" in Path(trained["report"]).read_text()

    def nodes(*args):
        return run_json("analyze", "othello", "--depth", 8, "--weights", "run/weights", *args)[
            "nodes"]

    def decide(**verdicts):
        """So few games could go either way."""
        for name in ("pruning", "probcut", "lookahead", "narrower-margins", "wider-margins",
                     "more-reductions", "other-searcher", "playouts", "less-exploration",
                     "more-exploration"):
            ledger = Path("run/generation-1", name, "ledger")
            ledger.parent.mkdir(exist_ok=True)
            ledger.write_text(f"games: 4\naccepted: {verdicts.get(name.split('-')[0], 0)}\n")
        run("train", timed, "--out", "run")
        return Path("run/weights").read_bytes()

    assert b"search:" not in decide()
    plain = nodes()
    assert b"search: reduction_scale 45\n" in decide(pruning=1)
    pruned = nodes()
    assert pruned < plain and pruned != nodes("--searcher-option", "reduction_scale=0")
    assert b"search: probcut_margin 75\n" in decide(probcut=1, narrower=1)
    assert nodes() < plain
    assert b"search: lookahead_depth 3\n" in decide(lookahead=1)
    assert b"sampling: exploration 50\nsampling: playouts 50\n" in decide(playouts=1, less=1)
    assert b"searcher: mcts\n" in decide(other=1)
    assert run_json("analyze", "othello", "--nodes", 50, "--weights", "run/weights")["visits"]
