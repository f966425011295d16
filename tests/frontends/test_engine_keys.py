"""The keys that tune how an engine is hosted, and what the log and the records say of it."""

import re
from pathlib import Path

import pytest

from batches import config, play_batch, randoms, records, stored
from conftest import refusal, run, run_json
from hosted import against_random, comments, engine, heard, no_faults, scripted

ONE_MOVE = {"position startpos": ["bestmove e2e4"], "position .*": ["bestmove e7e5"]}


def logged(players, level, **match):
    run("match", config(players, games=1, adjudication={"max_moves": 1}, **match), "--out", level,
        "--log-level", level, "--log-file", f"{level}.log")
    return Path(f"{level}.log").read_text()


@pytest.mark.parametrize("margin, ending", [(0, "time"), (600_000, "adjudication")])
def test_a_time_margin_forgives_an_overrun(margin, ending):
    slow = scripted("uci", {"go .*": ["@sleep 0.2\nbestmove e2e4"]}, clock="0.05+2",
                    time_margin=margin)
    against_random(slow, 1)
    assert stored("ending") == [(ending,)]
    assert margin == 0 or comments()[0].endswith("[%clk 0:00:02.0]")


def test_any_player_may_have_a_time_margin():
    player = "random:clock=0.000001,time_margin=600000"
    assert run_json("play", "tictactoe", player, player)["ending"] == "rules"
    assert "did you mean 'time_margin'" in refusal("play", "chess", "C1:timemargin=5", "random")


def test_pondering_hits_misses_and_ends_with_the_game():
    thinker = scripted("uci", {"go depth 1": ["bestmove e2e4 ponder e7e5",
                                              "bestmove d2d3 ponder a7a6"],
                               "go ponder .*": ["@chatter 50000", ""],
                               "ponderhit": ["bestmove g1f3 ponder b8c6"],
                               "stop": ["bestmove a2a3"]}, ponder=True, depth=1)
    # It answers only once the other has written far more than a pipe holds.
    opponent = scripted("uci", {"go .*": ["@await ../chattered\nbestmove e7e5", "bestmove d7d6",
                                          "bestmove h7h6"]}, name="b", folder="b", depth=1)
    Path("b").mkdir()
    play_batch([thinker, opponent], games=1, adjudication={"max_moves": 3})
    assert records()[0][1] == ["e4", "e5", "Nf3", "d6", "d3", "h6"]
    assert heard()[1] == "setoption name Ponder value true"
    assert heard()[6:] == [
        "go depth 1", "position startpos moves e2e4 e7e5", "go ponder depth 1", "ponderhit",
        "position startpos moves e2e4 e7e5 g1f3 b8c6", "go ponder depth 1", "stop",
        "position startpos moves e2e4 e7e5 g1f3 d7d6", "go depth 1",
        "position startpos moves e2e4 e7e5 g1f3 d7d6 d2d3 a7a6", "go ponder depth 1", "stop",
        "quit"]


@pytest.mark.parametrize("game, protocol", [("chess", "uci"), ("minishogi", "usi")])
def test_real_engines_ponder(game, protocol):
    players = [engine("fairy-stockfish", protocol, name=name, depth=3, ponder=True)
               for name in "ab"]
    assert no_faults(play_batch(players, game=game, games=2, adjudication={"max_moves": 15}))


@pytest.mark.parametrize("restart, starts", [(False, 1), (True, 4)])
def test_an_engine_is_restarted_on_request(restart, starts):
    against_random(scripted("uci", ONE_MOVE, restart=restart, depth=1), 1, games=4)
    assert heard().count("uci") == heard().count("quit") == starts


def test_an_engine_runs_in_its_folder_and_hears_its_init_first():
    Path("home").mkdir()
    against_random(scripted("uci", ONE_MOVE, folder="home", init="one 1\ntwo\\nthree", depth=1), 1)
    assert Path("home/heard.txt").read_text().startswith("one 1\ntwo\nthree\nuci\n")
    assert "folder 'nowhere' does not exist" in refusal(
        "play", "chess", "engine:command=stockfish,folder=nowhere", "random")


@pytest.mark.parametrize("command, protocol", [("fairy-stockfish", "uci"), ("fairymax", "xboard")])
def test_engines_play_from_a_book_as_deep_as_it_is_allowed(command, protocol):
    players = [engine(command, protocol, name=name, depth=1, book="default", book_depth=depth)
               for name, depth in (("a", 3), ("b", 2))]
    assert no_faults(play_batch(players, games=1, adjudication={"max_moves": 3}))
    assert [text.startswith("book ") for text in comments()[:6]] == [True] * 3 + [False] * 3


def test_scores_from_whites_side_are_turned_round_for_black():
    answers = {command: ["info depth 2 score cp 50\n" + said[0]]
               for command, said in ONE_MOVE.items()}
    against_random(scripted("uci", answers, white_pov=True, depth=1), 1, games=2)
    assert [text.split("/")[0] for text in comments() if "/" in text] == ["+0.50", "-0.50"]


def test_the_log_tells_two_copies_apart():
    text = logged([scripted("uci", ONE_MOVE, name=name, depth=1) for name in ("left", "right")],
                  "trace")
    assert "left: -> bestmove e2e4" in text and "right: <- position startpos moves e2e4" in text
    assert re.search(r"game 1: Black plays e5 after .* \(right\)", text)


def test_standard_error_is_logged_within_bounds_and_never_blocks():
    def players(**more):
        answers = {"go .*": ["@complain 100000\nbestmove e2e4"]}
        return [scripted("uci", answers, depth=1, **more), randoms()[1]]
    text = logged(players(log_stderr=True), "info")
    assert 1000 <= text.count("odd: stderr: trouble in  here") <= 3000 and "dropped" in text
    assert "odd: stderr: trouble" in logged(players(), "debug")
    assert stored("ending", "info") == [("adjudication",)]


@pytest.mark.parametrize("keys, extra", [
    ({}, ""), ({"nodes": True}, ", n=5000"),
    ({"nodes": True, "speed": True, "selective_depth": True}, r", n=5000, sd=9, nps=\d+")])
def test_comments_carry_nodes_speed_and_selective_depth_on_request(keys, extra):
    answers = {"go .*": ["info depth 4 seldepth 9 score cp 35 nodes 70\ninfo nodes 5000\n"
                         "bestmove e2e4"]}
    against_random(scripted("uci", answers), 1, clock="600", records=keys)
    assert re.fullmatch(rf"\+0\.35/4 \d+\.\d+s{extra} \[%clk .*\]", comments()[0])
