"""Batches, training runs and listed opponents, through the HTTP API."""

import shutil
import signal
from pathlib import Path

import pytest

from conftest import DATA, LAUNCHER, refusal, run, wait_until, write_config
from serving import PERSON, next_event


def level(number, **keys):
    return {"type": "computer", "level": number, **keys}


def state_of(server, run_id):
    return server.get("lab/" + run_id)["state"]


def games_of(server, run_id):
    key = server.get("lab/" + run_id)["batch"]
    return server.get("batches/" + key)["games"] if key else 0


def test_a_batch_is_stopped_and_resumed_even_after_a_kill(start):
    server = start()
    batch = {"kind": "batch", "game": "connect4", "players": [level(3), level(3), level(1)]}
    run_id = server.post("lab", 201, **batch, games=100_000)["id"]
    assert "stop it first" in server.post("lab", 409, **batch)["error"]
    wait_until(lambda: games_of(server, run_id) > 2)
    assert server.post(f"lab/{run_id}/stop")["state"] == "stopped"
    played = games_of(server, run_id)
    assert sorted(server.get(f"batches/lab.{run_id}/scores")["scores"])[-1].startswith("C3")
    number = server.get(f"batches/lab.{run_id}/games")["games"][0]["number"]
    assert server.get(f"boards/lab.{run_id}.{number}")["result"] != "*"

    assert server.post(f"lab/{run_id}/resume")["state"] == "running"
    wait_until(lambda: games_of(server, run_id) > played)
    server.stop(signal.SIGKILL)
    server = start()
    assert [one["state"] for one in server.get("lab")["runs"]] == ["stopped"]
    played = games_of(server, run_id)
    server.post(f"lab/{run_id}/resume")
    wait_until(lambda: games_of(server, run_id) > played)
    assert server.send("DELETE", "/api/lab/" + run_id)[0].status == 200
    assert server.get("lab") == {"runs": []}
    assert server.post("lab", 201, **batch, games=2)["id"] != run_id


def test_a_network_is_refused_for_other_options(server):
    run_id = server.post("lab", 201, kind="training", game="connect4", options={"width": 4},
                         minutes=0.05)["id"]
    wait_until(lambda: state_of(server, run_id) != "running")
    done = server.get("lab/" + run_id)
    # In so short a run, it may be that no network passes its gate.
    shutil.copy(Path(done["folder"], "generation-1", "weights"), done["folder"])
    players = [PERSON, level(1, opponent=done["network"])]
    assert "width" in server.post("boards", 400, game="connect4", players=players)["error"]
    server.board("connect4", options={"width": 4}, players=players)


def test_a_trained_network_can_be_played(server):
    run_id = server.post("lab", 201, kind="training", game="tictactoe", minutes=0.05)["id"]
    wait_until(lambda: state_of(server, run_id) != "running")
    done = server.get("lab/" + run_id)
    assert done["state"] == "finished" and done["generations"] and games_of(server, run_id) > 0
    server.post(f"lab/{run_id}/resume", 409)
    offered = {game["name"]: game["opponents"] for game in server.get("games")["games"]}
    assert offered["tictactoe"] == [{"name": done["network"], "takes_level": True}]
    assert offered["chess"] == []
    board = server.board("tictactoe", players=[level(3, opponent=done["network"]), PERSON])
    played = next_event(server.events(board), "board", lambda now: now["moves"])
    assert played["players"][0]["name"] == done["network"]


@pytest.mark.parametrize("body, cause", [
    ({"kind": "tune"}, "batch or training"), ({"players": [level(1), PERSON]}, "computers alone"),
    ({"players": [level(1), {"type": "engine", "command": "touch"}]}, "command"),
    ({"players": [level(1), level(1, opponent="/bin/sh")]}, "no opponent"),
    ({"out": "/tmp"}, "out"), ({"games": 0}, "games"), ({"options": {"variant": "x"}}, "variant"),
    ({"kind": "training", "players": None, "weights": "/etc/passwd"}, "weights")])
def test_a_bad_run_is_refused_and_leaves_nothing(server, body, cause):
    batch = {"kind": "batch", "game": "chess", "players": [level(1), level(2)]}
    assert cause in server.post("lab", 400, **{**batch, **body})["error"]
    assert server.get("lab") == {"runs": []}
    server.get("lab/..", 404)


def test_listed_opponents_are_chosen_by_name(start):
    Path("mine.pgn").write_text("1. a3 *")
    run("book", "make", "mine.pgn", "--out", "my, own.book")
    flags = ["--opponent", r"chess=computer:book=my\, own.book",
             "--opponent", f"chess=engine:command={LAUNCHER}-uci,depth=1,name=An engine"]
    server = start(*flags)
    players = [level(1, opponent="my, own.book"), level(1, opponent="An engine")]
    board = server.board(players=players)
    played = next_event(server.events(board), "board", lambda now: len(now["moves"]) > 1)
    assert played["moves"][0]["move"] == "a3"
    assert str(LAUNCHER.parent) not in server.send("GET", f"/api/{board}/record")[1].decode()
    assert "no opponent" in server.post("boards", 400, game="checkers", players=players)["error"]

    run_id = server.post("lab", 201, kind="batch", game="chess", players=players, games=2)["id"]
    wait_until(lambda: state_of(server, run_id) != "running")
    assert (state_of(server, run_id), games_of(server, run_id)) == ("finished", 2)
    server.stop()
    server = start()
    failed = next_event(server.events(board), "board", lambda now: now["reason"])
    assert "--opponent" in failed["reason"]


@pytest.mark.parametrize("flag, cause", [
    ("C3", "GAME=PLAYER"), ("ches=C3", "chess"), ("chess=U", "person"),
    ("chess=engine:command=no-such-program", "no-such-program"),
    ("chess=computer:weights=missing", "missing")])
def test_a_bad_opponent_stops_the_server_at_once(flag, cause):
    assert cause in refusal("serve", "--port", 0, "--state", ".", "--opponent", flag)


def test_results_are_awaited_and_followed_when_run_afresh(start):
    server = start("--results", "results")
    assert "no batch has begun" in server.get("batch", 404)["error"]
    for game in ("tictactoe", "connect4"):
        shutil.rmtree("results", ignore_errors=True)
        run("match", write_config(game=game, players=["random", "C1"], match={"games": 2}),
            "--out", "results")
        assert server.get("boards/batch.1")["game"] == game
    assert "copy" in server.post("boards/batch.1/edits/annotate", 409, at=[], comment="x")["error"]


def test_a_run_of_format_1_resumes(start):
    shutil.copytree(DATA / "formats" / "lab-run-1", "lab/1")
    server = start("--state", ".")
    server.post("lab/1/resume")
    wait_until(lambda: state_of(server, "1") != "running")
    assert (state_of(server, "1"), games_of(server, "1")) == ("finished", 4)
