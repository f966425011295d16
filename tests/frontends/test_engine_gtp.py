"""`plyboard engine` as a GTP host sees it."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from conftest import LAUNCHER, run
from test_gnugo import GNUGO, RULES, GnuGo

RHINO = shutil.which("gtp-rhino") or "/usr/games/gtp-rhino"
REQUIRED = ("protocol_version name version known_command list_commands quit boardsize clear_board "
            "komi play genmove").split()


def gtp(commands, game="go", flags=("--nodes", 200)):
    """The responses to commands that have semicolons between them."""
    output = run("engine", game, *flags, stdin=commands.replace(";", "\n") + "\n").stdout
    assert output.endswith("\n\n")
    return [response.rstrip() for response in output[:-2].split("\n\n")]


def stones(commands):
    return set(gtp(commands + ";final_status_list alive")[-1][1:].split())


@contextmanager
def opened(*command):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as process:
        try:
            yield GnuGo(process)
        finally:
            process.kill()


@pytest.mark.parametrize("first, response", [
    ("protocol_version", "= 2"), ("12 name", "=12 Plyboard"), ("quit", "="),
    ("# hello\n\n\tna\x01me\r # position go", "= Plyboard"), ("known_command go", "= false"),
    ("kgs-rules chinese", "? unknown command"), ("3", "?3 unknown command")])
def test_a_host_may_start_with_anything(first, response):
    assert gtp(first) == [response]


@pytest.mark.parametrize("game", ["go", "othello", "hex", "gomoku"])
def test_each_game_lists_what_it_knows_and_plays(game):
    listed, move, board, _ = gtp("list_commands;genmove b;showboard;quit;name", game)
    assert set(listed.split()) >= set(REQUIRED) and ("fixed_handicap" in listed) == (game == "go")
    assert gtp(f"play B {move[2:]};showboard", game) == ["=", board]
    assert gtp("showboard", game) != [board]


@pytest.mark.parametrize("commands, error", [
    ("boardsize 4", "unacceptable size"), ("boardsize 25", "unacceptable size"),
    ("boardsize x", "syntax error"), ("komi", "syntax error"), ("genmove red", "syntax error"),
    ("play b i3", "syntax error"), ("play b d4;play w D4", "illegal move"),
    ("play b a2;play b b1;play w a1", "illegal move"), ("undo", "cannot undo"),
    ("fixed_handicap 2;undo", "cannot undo"), ("final_score", "cannot score"),
    ("fixed_handicap 10", "invalid number of stones"), ("loadsgf absent", "cannot load file"),
    ("place_free_handicap 81", "invalid number of stones"),
    ("play b d4;fixed_handicap 2", "board not empty"),
    ("set_free_handicap d4 d4", "bad vertex list"),
    ("set_free_handicap d4 pass", "bad vertex list"),
    ("play b " + "x" * 5_000_000, "the line is longer than 4 MiB")], ids=lambda text: text[:30])
def test_errors(commands, error):
    assert gtp(commands + ";name")[-2:] == [f"? {error}", "= Plyboard"]


def test_either_colour_moves_at_any_time_and_each_move_is_undone_alone():
    moves = "play w a1;play w b2;play b pass;play w pass;play b pass;play b c3"
    assert set(gtp(moves)) == {"="} and stones(moves) == {"A1", "B2", "C3"}
    assert stones(moves + ";undo" * 4) == {"A1", "B2"} and stones(moves + ";undo" * 5) == {"A1"}
    assert stones("reg_genmove b") == set() and len(stones("genmove b;genmove b")) == 2


def test_ko_is_enforced_and_survives_a_change_of_komi():
    ko = ("play b a2;play w b2;play b b1;play w c1;play b e5;play w a1;komi 1;play b b1")
    assert gtp(ko)[-2:] == ["=", "? illegal move"]


def test_the_score_follows_the_komi():
    assert gtp("boardsize 5;komi 0.5;play b c3;play w pass;play b pass;final_score;genmove w;"
               "komi 25;final_score;komi 1e9;final_score")[5:] == [
                   "= B+24.5", "= pass", "=", "= 0", "=", "= W+336"]
    assert gtp("boardsize 2;play b a1;play b a2;final_score", "hex")[-1] == "= B+"


def test_gomoku_skips_the_column_i():
    row = ";".join(f"play b {column}1" for column in "FGHJK")
    assert gtp(f"{row};final_score", "gomoku")[-1] == "= B+"


def test_fixed_handicaps_are_those_of_gnu_go():
    with opened(GNUGO, "--mode", "gtp") as theirs, opened(LAUNCHER, "engine", "go") as ours:
        for size, most in [(7, 4), (8, 4), (9, 9), (13, 9), (14, 4), (19, 9)]:
            for count in range(2, most + 1):
                for engine in (ours, theirs):
                    engine.ask("boardsize", size)
                assert sorted(ours.ask("fixed_handicap", count)) == \
                    sorted(theirs.ask("fixed_handicap", count))
    assert len(stones("boardsize 7;place_free_handicap 6")) == 6
    assert stones("set_free_handicap a1 j9") == {"A1", "J9"}


def test_a_record_is_loaded_with_its_size_and_komi():
    Path("a.sgf").write_text("(;GM[1]SZ[5]KM[2]AB[aa];W[cc];B[ee];W[];B[])")
    assert stones("loadsgf a.sgf 1") == {"A5"} and stones("loadsgf a.sgf 2") == {"A5", "C3"}
    assert stones("loadsgf a.sgf 99;undo;undo;undo") == {"A5", "C3"}
    assert gtp("loadsgf a.sgf;final_score") == ["=", "= W+1"]


@pytest.mark.parametrize("time", [
    "time_settings 0 0.02 1", "time_settings 100000000 0 0;time_left b 0 0",
    "time_settings 100000000 100000000 1;time_left b 1 100", "plyboard-set Skill Level=1"])
def test_it_keeps_to_its_time_or_level(time):
    assert gtp(f"{time};genmove b", "othello", ("--movetime", 10**9))[-1][0] == "="


def test_othello_has_one_size_and_no_move_out_of_turn():
    assert gtp("set_game Othello;set_game Go;boardsize 8;boardsize 9;komi 0;play w e3;genmove w",
               "othello") == ["=", "? unsupported game", "=", "? unacceptable size", "=",
                              "? illegal move", "? it is not white's turn"]


def relay(engines, is_told_of_passes):
    passes = 0
    for ply in range(1000):
        colour, mover, other = "bw"[ply % 2], engines[ply % 2], engines[1 - ply % 2]
        move, = mover.ask("genmove", colour)
        if move != "pass" or is_told_of_passes:
            other.ask("play", colour, move)
        passes = passes + 1 if move == "pass" else 0
        if passes == 2:
            return
    raise AssertionError("the game did not end")


def test_a_game_against_gnu_go_leaves_both_with_the_same_board():
    with opened(LAUNCHER, "engine", "go", "--nodes", "200") as ours, \
            opened(GNUGO, "--mode", "gtp", "--level", "0", "--seed", "1", "--never-resign",
                   *RULES) as theirs:
        for engine in (ours, theirs):
            engine.begin(5, 0.5)
        relay([ours, theirs], is_told_of_passes=True)
        assert sorted(ours.ask("final_status_list alive")) == \
            sorted(theirs.ask("list_stones b") + theirs.ask("list_stones w"))


def test_a_forced_pass_may_be_sent_or_left_out():
    start = f"grhino-setup_board XO{'-' * 6}XO{'-' * 54} O"
    for passing in ("", "play w pass;", "genmove w;"):
        responses = gtp(f"{start};{passing}play b c1;play b c2;final_score", "othello")
        assert responses[-3:] == ["=", "=", "= B+64"]


def test_a_game_against_grhino_gets_the_same_score_from_both():
    with opened(LAUNCHER, "engine", "othello", "--depth", "1") as ours, \
            opened(RHINO, "--mid=1", "--end=1", "--win=1", "--book=0") as theirs:
        relay([ours, theirs], is_told_of_passes=False)
        assert ours.ask("final_score") == theirs.ask("final_score")
