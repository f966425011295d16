"""`train` for a game's terms, and files of their weights."""

import re
import signal
import subprocess
from pathlib import Path

import pytest

from batches import stop_training
from conftest import DATA, refusal, run, run_json, write_config

HEAD = "plyboard-weights: 1\ngame: chess\n"
PAWN_UP = ["--position", "r3k3/pp6/8/8/8/8/PPP5/R3K3 w - - 0 1"]


def config(game="checkers", **train):
    return write_config("train.yaml", game=game, seed=1, train={
        "model": "terms", "weights": "none", "generations": 2, "games": 60, "nodes": 300,
        "concurrency": 2, **train})


def evaluation(*args):
    return run_json("analyze", "chess", *PAWN_UP, "--depth", 1, "--explain", *args)["evaluation"]


def test_it_learns_from_nothing_that_men_matter():
    run("train", config(games=4, generations=1), "--out", "first")
    blank = re.sub(r"-?\d+/-?\d+", "0/0", Path("first/weights").read_text())
    Path("blank").write_text(blank)
    trained = run_json("train", config(weights="blank", games=400), "--out", "run")
    assert all(report["loss"] < report["loss_before"] for report in trained["generations"])
    players = [{"name": name, "type": "computer", "nodes": 300, "weights": weights}
               for name, weights in (("trained", trained["weights"]), ("blank", "blank"))]
    batch = write_config(game="checkers", seed=1, players=players,
                         match={"games": 40, "openings": {"random_plies": 4}})
    assert run_json("match", batch, "--out", "match")["pairings"][0]["wins"] >= 30


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_resumes_to_the_same_weights(stop):
    whole = run_json("train", config(games=300, nodes=50), "--out", "whole")
    games = Path("run/generation-2/games.pdn")
    stop_training(stop, lambda: games.exists() and games.stat().st_size > 0)
    assert not Path("run/generation-2/weights").exists(), "the signal came too late"
    resumed = run_json("train", config(games=300, nodes=50, concurrency=1), "--out", "run")
    assert resumed["generations"] == whole["generations"]
    assert Path("run/weights").read_text() == Path("whole/weights").read_text()


def test_minutes_are_all_that_it_needs():
    done = run("train", write_config(game="chess", train={"model": "terms", "minutes": 0.02}),
               "--out", "run")
    assert done.stdout.count("held-out loss") == 4
    run("bench", "chess", "--weights", "run/weights", "--depth", 3)


def test_a_run_may_grow_but_not_change():
    run("train", config(generations=1), "--out", "run")
    assert len(run_json("train", config(), "--out", "run")["generations"]) == 2
    assert "nodes was '300'" in refusal("train", config(nodes=400), "--out", "run")
    assert "other 'weights'" in refusal("train", config(weights="default"), "--out", "run")


@pytest.mark.parametrize("settings, cause", [
    ({"game": "tictactoe", "train": {"minutes": 1, "model": "terms"}}, "declares no terms"),
    ({"game": "chess", "train": {"minutes": 1, "model": "terms", "width": 32}}, "'model: network'"),
    ({"game": "othello", "train": {"minutes": 1, "width": 40}}, "a multiple of 32"),
    ({"game": "othello", "train": {"minutes": 1, "records": "absent.pgn"}}, "absent.pgn"),
    ({"game": "chess"}, "needs the key 'train'"),
    ({"game": "chess", "train": {"nodes": 5}}, "'minutes' or 'games'"),
    ({"game": "chess", "train": {"minuts": 5}}, "did you mean 'minutes'"),
])
def test_a_bad_config(settings, cause):
    assert cause in refusal("train", write_config(**settings), "--out", "run")
    assert not Path("run").exists()


def test_explain_adds_up_and_follows_the_weights():
    shown = evaluation("--weights", "classic")
    parts = {term["name"]: term["score"] for term in shown["terms"]}
    assert parts["material"] > 50
    assert abs(sum(parts.values()) * shown["scale"] - shown["score"]) < 15
    Path("dear").write_text(HEAD + "material: 500 325/310 335/330\n  470/550 980/1000\nend\n")
    assert evaluation("--weights", "dear")["terms"][0] == {
        "name": "material", "middle": 500, "end": 500, "score": 500}
    assert run_json("analyze", "chess", *PAWN_UP, "--depth", 4, "--weights", "dear")["score"] > 300
    assert "material" in run("analyze", "checkers", "11-15", "22-18", "15x22", "--explain",
                             "--depth", 1).stdout


@pytest.mark.parametrize("text, cause", [
    (HEAD + "tempo: 5/5\n", "cut off"),
    (HEAD + "material: 1 2\nend", "w:4: the term 'material' above lacks 3 weights"),
    (HEAD + "tempo: 1 2\nend", "w:3: this is one weight more"),
    (HEAD + "tempo: 1/x\nend", "w:3: a weight is"),
    (HEAD + "temp: 1\nend", "did you mean 'tempo'"),
    ("plyboard-weights: 1\ngame: checkers\nend", "weights for 'checkers'"),
    ("plyboard-weights: 2\n", "format '2'"),
    ("1. e4 e5 *", "starts with 'plyboard-weights: 1'"),
])
def test_bad_weights(text, cause):
    Path("w").write_text(text)
    assert cause in refusal("play", "chess", "computer:weights=w")


def test_a_run_and_weights_of_format_1_open():
    sample = DATA / "formats" / "training-1"
    subprocess.run(["cp", "-r", sample, "sample"], check=True)
    before = Path("sample/run/weights").read_text()
    resumed = run_json("train", "sample/train.yaml", "--out", "sample/run")
    assert resumed["generations"][0]["games"] == 4
    assert Path("sample/run/weights").read_text() == before
    assert evaluation("--weights", sample / "run" / "weights")["score"] > 0
