"""Hosting over XBoard's protocol, GTP and USI: real engines, and scripted ones for what is rare."""

import re
from pathlib import Path

import pytest

from batches import config, play_batch, randoms, records, stored
from conftest import TEST_PLUGINS, refusal, run, write_config
from hosted import (FEATURES, GAMES, against_random, comments, engine, heard, no_faults, scripted,
                    scripted_arguments)

GNUGO = engine("gnugo", "gtp", args=["--mode", "gtp", "--seed", "1", "--positional-superko"],
               options={"level": 1})
RHINO = engine("gtp-rhino", "gtp", args=["-b", "0", "-m", "2", "-e", "4", "-w", "4"])
FAIRYMAX = engine("fairymax", "xboard", depth=2, options={"memory": 1})
SMALL_GO = {"game": "go", "top": {"options": {"size": 5, "komi": 0.5}}}


def fairy_stockfish(protocol):
    return engine("fairy-stockfish", protocol, depth=3)


def play_live(player, typed, **settings):
    write_config("live.yaml", players=[{"type": "human"}, player], clock="untimed", **settings)
    return run("play", "--config", "live.yaml", stdin=typed).stdout


@pytest.mark.parametrize("player, settings", [
    (FAIRYMAX, {}), (fairy_stockfish("xboard"), {}),
    (fairy_stockfish("xboard"), {"game": "breakthrough"}),
    (fairy_stockfish("usi"), {"game": "minishogi"}),
    (GNUGO, {"game": "go", "top": {"options": {"size": 7}}}), (RHINO, {"game": "othello"})])
def test_real_engines_beat_a_random_mover_with_either_side(player, settings):
    result = against_random(player, games=2, openings={"random_plies": 3}, **settings)
    assert no_faults(result) and result["players"][0]["wins"] == 2


@pytest.mark.parametrize("player, game, position, moves", [
    (FAIRYMAX, "chess", "r7/8/8/8/8/6k1/8/6K1 b - - 0 1", ["Ra1#"]),
    (fairy_stockfish("xboard"), "breakthrough", "8/8/b7/8/8/8/6b1/w5w1 b", ["g2f1", "g2h1"]),
    (fairy_stockfish("usi"), "minishogi", "k4/5/2g2/5/2K2 w g 1", ["G*3d"]),
    (RHINO, "othello", "8/8/8/3ox3/3oo3/8/8/8 o", ["e3", "f3", "f4"]),
    (GNUGO, "go", "4o4/oooo1oooo/4o4/9/9/9/xxxxxxx2/ooooooox1/xxxxxx1x1 o", ["g1"])])
def test_real_engines_are_given_a_position(player, game, position, moves):
    play_batch([randoms()[0], player], game=game, games=1, top={"position": position},
               adjudication={"max_moves": 1})
    text = Path("out/games.pgn").read_text()
    assert stored("ending")[0][0] in ("rules", "adjudication")
    assert any(move in text for move in moves), text


def test_an_othello_engine_is_neither_told_of_a_pass_nor_asked_for_one():
    overheard = {**RHINO, "command": "python3",
                 "args": scripted_arguments(GAMES / "gtp-rhino", *RHINO["args"])}
    assert no_faults(against_random(overheard, game="othello", games=6))
    assert "pass" in Path("out/games.pgn").read_text()
    assert not any("pass" in line for line in heard())


@pytest.mark.parametrize("player, settings, typed", [
    (FAIRYMAX, {"game": "chess"}, "e4\nundo\nd4\nNf3\n"),
    (GNUGO, {"game": "go"}, "a1\nundo\na1\nj9\n"),
    (RHINO, {"game": "othello"}, "d3\nundo\nf5\n")])
def test_a_move_can_be_taken_back(player, settings, typed):
    shown = play_live(player, typed + "resign\n", **settings)
    assert len(re.findall(r"\w+ plays ", shown)) == 2 * typed.count("\n") - 2
    assert "resigned" in shown


def test_what_an_xboard_engine_is_told():
    features = ('feature done=0 myname="An Engine" memory=1 smp=1 egt="syzygy" highlight=1\n'
                '@sleep 2.2\n'
                'feature option="Style -combo *Solid /// Very Risky" option="Own Book -check 1"\n'
                'feature option="Note -string " option="Forget -button"\n' + FEATURES)
    options = {"style": "very risky", "own book": False, "Note": "a\nquit", "Forget": "",
               "memory": 4, "egtpath syzygy": "/tables"}
    answers = {"protover 2": [features], "go": ["move e2e4"], "usermove .*": ["move Nf3", ""]}
    against_random(scripted("xboard", answers, options=options, depth=7), 2, clock="40/90+0.5")
    lines = [re.sub(r"^(time|otim|usermove) .*", r"\1", line) for line in heard()]
    assert lines[:2] == ["xboard", "protover 2"]
    assert {"accepted myname", "rejected highlight"} < set(lines)
    assert lines[lines.index("option Style=Very Risky"):] == [
        "option Style=Very Risky", "option Own Book=0", "option Note=a quit", "option Forget",
        "memory 4", "egtpath syzygy /tables", "cores 1", "ping 1",
        "new", "force", "post", "easy", "ping 2",
        "force", "level 40 1:30 0.5", "sd 7", "time", "otim", "go", "time", "otim", "usermove",
        "force", "usermove", "result 1/2-1/2 {adjudication}", "quit"]
    assert "time 9000" in heard()


@pytest.mark.parametrize("limit, lines", [
    ({"movetime": 2000}, ["st 2", "time 200"]), ({"movetime": 250}, ["level 1 0:01 0", "time 25"]),
    ({"nodes": 500}, ["st 1", "nps 500"]), ({"depth": 3, "ponder": True}, ["sd 3", "hard"])])
def test_limits_in_xboard(limit, lines):
    answers = {"protover 2": ["feature nps=1\n" + FEATURES], "go": ["move e2e4"]}
    against_random(scripted("xboard", answers, time_margin=60_000, **limit), 1)
    assert set(lines) < set(heard())


@pytest.mark.parametrize("feature, castling", [("", "O-O"), ("feature san=1\n", "O-O+")])
def test_chess960_is_fischerandom_and_castles_with_letters(feature, castling):
    Path("book.pgn").write_text(
        '[Variant "Chess960"]\n[FEN "5k2/8/8/8/8/8/8/1K5R w K - 0 1"]\n\n1. O-O Ke7 *\n')
    answers = {"protover 2": [feature + FEATURES], "go": ["move g1g2"]}
    assert no_faults(against_random(scripted("xboard", answers, depth=1), 1,
                                    top={"variant": "chess960"}, openings={"file": "book.pgn"}))
    assert {"variant fischerandom", "setboard 5k2/8/8/8/8/8/8/1K5R w K - 0 1",
            "usermove " + castling} < set(heard())


def test_an_xboard_engine_of_version_1_plays():
    answers = {"(protover|post|easy|otim|sd).*": ["Illegal move: \\1"], "protover 2": [""],
               "go": ["1. ... e2e4", "Illegal move: otim\n1. ... e7e5"]}
    assert no_faults(against_random(scripted("xboard", answers, depth=1), 1, games=2))
    assert not any(line.startswith(("ping", "usermove", "accepted")) for line in heard())


@pytest.mark.parametrize("thinking, comment", [
    ("9 156 108 48000 Nf3 Nc6", "+1.56/9 "), ("4& -20 1 50 e4", "-0.20/4 "),
    ("5 100003 0 10 12 900 0\te4", "+M5/5 "), ("5 -100002 0 10 e4", "-M4/5 "),
    ("6 30 0 10 e4!", ""), ("0 0 0 0 (e4 64%)", "")])
def test_xboards_thinking_output_is_recorded(thinking, comment):
    against_random(scripted("xboard", {"go": [thinking + "\nmove e2e4"]}, depth=1), 1)
    assert re.fullmatch(re.escape(comment) + r"\d+\.\d+s", comments()[0])


def test_xboard_engines_agree_a_draw_only_if_both_want_one():
    for out, answer, ending in (("no", "", "adjudication"), ("yes", "offer draw", "agreement")):
        play_batch([scripted("xboard", {"go": ["offer draw\nmove e2e4"]}, depth=1),
                    scripted("xboard", {"draw": [answer], "go": ["move e7e5"]}, name="b", depth=1)],
                   out=out, games=1, adjudication={"max_moves": 1})
        assert stored("ending", out) == [(ending,)]
    assert records("no")[0][1] == ["e4", "e5"]


def test_what_a_gtp_engine_is_told():
    answers = {"genmove black": ["banner\n= C3\n\n", "= PASS\n\n"]}
    player = scripted("gtp", answers, newline="\r\n", options={"level": 3}, init="seed 5")
    against_random(player, 2, clock="10/100", **SMALL_GO)
    lines = [re.sub(r"(play white|time_left black 9).*", r"\1", line) for line in heard()]
    assert lines == ["seed 5", "list_commands", "boardsize 5", "level 3", "clear_board", "komi 0.5",
                     "time_settings 0 100 10", "time_left black 100 10", "genmove black",
                     "play white", "time_left black 9", "genmove black", "quit"]


@pytest.mark.parametrize("game, said, move", [
    ("gomoku", "J8", "i8"), ("gomoku", "h8", "h8"), ("gomoku", "I8", None), ("go", "J8", "j8")])
def test_gtp_has_no_column_i(game, said, move):
    answers = {"genmove.*": [f"= {said}\n\n"]}
    against_random(scripted("gtp", answers), 1, game=game)
    assert move is None or f"1. {move} " in Path("out/games.pgn").read_text()
    assert stored("ending") == [("adjudication" if move else "illegal_move",)]


def test_hex_swaps_as_hexgui_does():
    write_config("live.yaml", game="hex", clock="untimed", players=[
        {"type": "human"}, scripted("gtp", {"genmove white": ["= swap-pieces\n\n"]})])
    assert "White plays swap" in run("play", "--config", "live.yaml", stdin="i3\nresign\n").stdout
    assert "play black i3" in heard()


def test_what_a_usi_engine_is_told():
    answers = {"usi": ["option name Book type filename default <empty>\nusiok"],
               "go .*": ["info depth 3 score mate 5\nbestmove 5d5c", "bestmove resign"]}
    player = scripted("usi", answers, options={"Book": "my book.bin", "USI_Hash": 8}, clock="60+1")
    play_batch([player, {**randoms()[1], "clock": "30+2"}], game="minishogi", games=1)
    assert heard()[:9] == [
        "usi", "setoption name USI_Ponder value false", "setoption name Book value my book.bin",
        "setoption name USI_Hash value 8", "isready", "isready", "usinewgame", "position startpos",
        "go btime 60000 wtime 30000 binc 1000 winc 2000"]
    assert heard()[-2:] == ["gameover lose", "quit"] and comments()[0].startswith("+M5/3 ")
    assert stored("ending") == [("resignation",)]


def test_a_movetime_is_byoyomi_in_usi():
    player = scripted("usi", {"go .*": ["bestmove 5d5c"]}, movetime=300, time_margin=60_000)
    against_random(player, 1, game="minishogi")
    assert "go btime 0 wtime 0 byoyomi 300" in heard()


# A game, and a first move for the second side.
ASKING = {"xboard": ("chess", "move e7e5"), "usi": ("minishogi", "bestmove 5a5b"),
          "gtp": ("go", "= pass\n\n")}


@pytest.mark.parametrize("protocol, trouble, ending", [
    *((protocol, trouble, ending) for protocol in ASKING for trouble, ending in
      (("@crash", "crash"), ("@flood", "flood"), ("@sleep 600", "stall"))),
    ("xboard", "move e2e5", "illegal_move"), ("gtp", "= z99\n\n", "illegal_move"),
    ("usi", "bestmove 1a1b", "illegal_move"), ("usi", "bestmove win", "illegal_move"),
    ("xboard", "1-0 {I win}", "illegal_move"), ("xboard", "1/2-1/2 {Dull}", "illegal_move"),
    ("xboard", "0-1 {White resigns}", "resignation"), ("xboard", "resign", "resignation"),
    ("gtp", "= resign\n\n", "resignation"), ("gtp", "? no\n\n", "abandoned")])
def test_a_fault_loses_one_game_and_the_next_is_played(protocol, trouble, ending):
    game, move = ASKING[protocol]
    # The engine cannot tell its second game from its first, so it goes by its side.
    answers = {"xboard": {"usermove .*": [move], "go": [trouble, ""]},
               "usi": {"position startpos": [trouble], "position .*": [move], "go .*": [""]},
               "gtp": {"genmove black": [trouble], "genmove white": [move]}}[protocol]
    result = against_random(scripted(protocol, answers), 1, game=game, games=2,
                            stall_timeout=2 if ending == "stall" else 60)
    assert stored("ending") == [(ending,), ("adjudication",)]
    assert result["players"][0]["losses"] == 1


@pytest.mark.parametrize("protocol, game, answers, cause", [
    ("xboard", "chess", {"usermove (.*)": ["Illegal move (why not): \\1"]}, "refused the legal"),
    ("gtp", "go", {"play .*": ["? illegal move\n\n"]}, "refused 'play black")])
def test_an_engine_that_refuses_a_legal_move_loses(protocol, game, answers, cause):
    result = play_batch([randoms()[0], scripted(protocol, answers)], game=game, games=1)
    assert result["players"][1]["faults"] == {"illegal_move": 1}
    assert cause in stored("reason")[0][0]


@pytest.mark.parametrize("player, settings, cause", [
    (GNUGO, {}, "chess cannot be played over gtp; use uci, ugi or xboard"),
    (FAIRYMAX, {"game": "go"}, "go cannot be played over xboard"),
    (FAIRYMAX, {"top": {"variant": "chess960"}}, "does not play the variant 'fischerandom'"),
    ({**FAIRYMAX, "nodes": 5}, {}, "lacks the feature 'nps'"),
    ({**FAIRYMAX, "options": {"Resing": 1}}, {}, "did you mean 'Resign'"),
    (engine("stockfish", "xboard"), {}, "does not speak XBoard's protocol"),
    (engine("sleep", "xboard", args=["600"], start_timeout=0.2), {}, "start_timeout"),
    ({**GNUGO, "depth": 5}, {"game": "go"}, "GTP cannot limit its depth"),
    ({**GNUGO, "options": {"levle": 1}}, {"game": "go"}, "did you mean 'level'"),
    (RHINO, {"game": "go"}, "refuses 'boardsize 9'"),
    (scripted("gtp", {}), {"game": "othello", "top": {"position": "8/8/8/3ox3/8/8/8/8 o"}},
     "cannot give this engine a position")])
def test_what_cannot_work_is_refused_before_the_first_game(player, settings, cause):
    message = refusal("match", config([randoms()[0], player], games=2, **settings), "--out", "out",
                      "--plugins", TEST_PLUGINS)
    assert cause in message and "batch.yaml:" in message and not Path("out").exists()
