"""Games that can only repeat are no evidence. Games that coincide by chance are."""

import json
import shutil
from pathlib import Path

import pytest

from batches import config, play_batch, randoms, stored
from conftest import DATA, run, run_json, write_config

SPRT = {"elo0": 0, "elo1": 10}
EIGHT = ["e4 e5", "d4 d5", "c4 c5", "Nf3 Nf6", "e4 c5", "d4 Nf6", "e4 e6", "g3 d5"]
SHORT = {"max_moves": 40, "resign": {"score": 150, "moves": 1}}


def unvarying(*nodes):
    return [{"name": f"n{count}", "type": "computer", "searcher": "alphabeta", "nodes": count,
             "hash": 1} for count in nodes or (500, 520)]


def book(lines):
    Path("book.pgn").write_text("".join(f"1. {line} *\n\n" for line in lines))
    return {"file": "book.pgn"}


def stopped_batch(players, **settings):
    done = run("match", config(players, **settings), "--out", "out", "--json", status=2)
    assert "no new games" in done.stderr and "'openings'" in done.stderr
    return json.loads(done.stdout)


def evidence(result):
    return [[{key: row[key] for key in row if "elo" in key or key in ("pairs", "los")}
             for row in result[table]] for table in ("players", "pairings")]


@pytest.mark.parametrize("order", ["sequential", "random"])
def test_an_sprt_on_eight_openings_stops_without_a_verdict(order):
    settings = {"openings": {**book(EIGHT), "order": order}, "adjudication": SHORT}
    once = play_batch(unvarying(), out="once", games=16, **settings)
    result = stopped_batch(unvarying(), sprt=SPRT, concurrency=2, **settings)
    assert (result["sprt"]["pairs"], result["sprt"]["verdict"]) == (8, None)
    assert result["games"] - result["uncounted"] == 16 and result["games"] < 100
    assert evidence(result) == evidence(once)
    assert run_json("report", "out") == result == stopped_batch(unvarying(), sprt=SPRT, **settings)


@pytest.mark.parametrize("format", ["round-robin", "gauntlet"])
@pytest.mark.parametrize("games", [7, 100])
def test_without_openings_only_the_first_pair_counts(format, games):
    settings = {"game": "connect4", "format": format}
    players = unvarying(20, 60, 200)
    once = play_batch(players, out="once", games=2, **settings)
    result = play_batch(players, games=games, **settings)
    assert evidence(result) == evidence(once)
    assert sum(player["wins"] + player["draws"] / 2 for player in result["players"]) == len(
        stored("id"))


def test_the_report_says_how_many_games_repeat():
    done = run("match", config(unvarying(), game="tictactoe", games=6), "--out", "out")
    assert "4 of 6 games repeat" in done.stderr
    assert "4 of 6 games repeat" in run("report", "out", "--html", "page.html").stderr
    assert "4 of 6 games repeat" in Path("page.html").read_text()


def test_few_random_plies_run_out():
    result = stopped_batch(unvarying(20, 60), game="connect4", sprt=SPRT,
                           openings={"random_plies": 1})
    assert 2 * result["sprt"]["pairs"] == len(set(stored("first, moves_hash"))) <= 14


def test_another_order_of_moves_makes_no_new_opening():
    result = play_batch(unvarying(), games=4, openings=book(["d4 d5 2. c4", "c4 d5 2. d4"]),
                        adjudication=SHORT)
    assert (result["repeated"], result["uncounted"]) == (0, 2)


def test_a_long_run_of_equal_openings_does_not_end_the_file():
    result = stopped_batch(unvarying(20, 30), sprt=SPRT, openings=book(EIGHT[:1] * 30 + EIGHT),
                           adjudication={"max_moves": 3})
    assert result["sprt"]["pairs"] == 8


def test_a_pairing_that_varies_keeps_a_round_robin_going():
    result = play_batch([*unvarying(20, 60), *randoms("r")], game="connect4", games=100)
    assert [sum(pairing["pairs"]) for pairing in result["pairings"]] == [1, 50, 50]


@pytest.mark.parametrize("game, players", [
    ("tictactoe", randoms()),
    ("tictactoe", [*unvarying(5000), *randoms("r")]),
    ("dicerace", unvarying(20, 60))])
def test_games_that_coincide_by_chance_all_count(game, players):
    result = play_batch(players, game=game, games=2000)
    assert result["repeated"] > 0 == result["uncounted"]
    assert sum(result["pairings"][0]["pairs"]) == 1000


def test_a_random_player_with_its_own_seed_only_repeats():
    players = [{**player, "seed": 5} for player in randoms()]
    assert stopped_batch(players, sprt=SPRT)["sprt"]["pairs"] == 1


def test_a_verdict_that_version_1_took_from_repeats_is_withdrawn():
    shutil.copytree(DATA / "formats" / "store-1-repeats", "out")
    report = run_json("report", "out")
    assert (report["sprt"]["pairs"], report["sprt"]["verdict"]) == (2, None)
    done = run("match", "out/batch.yaml", "--out", "out", "--json", status=2)
    assert json.loads(done.stdout)["sprt"] == report["sprt"]


def test_training_plays_on_but_its_gate_ignores_repeats():
    write_config(game="tictactoe", seed=1, train={
        "generations": 1, "games": 200, "nodes": 5000, "random_plies": 0, "model": "network"})
    generation = run_json("train", "batch.yaml", "--out", "run")["generations"][0]
    batch = run_json("report", "run/generation-1")
    assert generation["games"] == batch["games"] == 200
    assert generation["gate"]["error"] == pytest.approx(batch["pairings"][0]["elo_error"])
