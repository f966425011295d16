"""The commands that look at a position, and what all commands share."""

import re
from pathlib import Path

import pytest

from conftest import TEST_PLUGINS, refusal, run, run_json

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
# Later versions may add to these, and may drop none.
RELEASED_COMMANDS = {"play", "serve", "match", "report", "list", "show", "perft", "analyze",
                     "solve", "replay", "book", "engine", "new", "check", "train", "bench"}


def commands_in(help_text):
    section = re.search(r"^(?:sub)?commands:\n((?:  .*\n)+)", help_text, re.M | re.I)
    return re.findall(r"^  (\S+)", section[1], re.M)


COMMANDS = commands_in(run("--help").stdout)


def test_list_names_everything_with_its_options():
    listed = run_json("list")
    names = {kind: {entry["name"] for entry in entries} for kind, entries in listed.items()}
    assert names["games"] >= {"chess", "checkers", "tictactoe"}
    assert names["players"] >= {"human", "computer", "file", "random"}
    assert "alphabeta" in names["searchers"]
    text = run("list").stdout
    for word in [*names["games"], *names["players"], "level=", "chess960"]:
        assert word in text


@pytest.mark.parametrize("args", [[], ["--help"], ["help"]])
def test_help_names_every_command(args):
    assert commands_in(run(*args).stdout) == COMMANDS
    assert set(COMMANDS) >= RELEASED_COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command):
    text = run(command, "--help").stdout
    assert f"plyboard {command} [OPTIONS]" in text and "--json" in text
    assert run("help", command).stdout == text


def test_show_gives_each_legal_move_with_its_position():
    shown = run_json("show", "chess")
    assert (shown["position"], shown["result"], len(shown["legal"])) == (START, "*", 20)
    knight = next(entry for entry in shown["legal"] if entry["move"] == "Nf3")
    assert knight["token"] == "g1f3"
    assert f"Position: {knight['position']}\n" in run("show", "chess", "--", "Nf3").stdout


def test_show_draws_ascii_with_the_last_move_marked():
    text = run("show", "chess", "e4").stdout
    assert text.isascii() and "\x1b" not in text
    assert "[WP]" in text and " BK " in text and "Black to move" in text


def test_show_pronounces_a_finished_game():
    moves = ["f3", "e5", "g4", "Qh4"]
    shown = run_json("show", "chess", *moves)
    assert (shown["result"], shown["legal"]) == ("0-1", [])
    assert "Black wins: checkmate" in run("show", "chess", *moves).stdout


@pytest.mark.parametrize("game, depth, nodes", [
    ("chess", 0, 1), ("chess", 4, 197281), ("checkers", 6, 36768), ("tictactoe", 9, 127872),
    ("dicerace", 1, 3)])
def test_perft(game, depth, nodes):
    counted = run_json("perft", game, depth, "--plugins", TEST_PLUGINS)
    assert counted["nodes"] == nodes and isinstance(counted["seconds"], float)


def test_perft_divides_by_first_move():
    *branches, total = run("perft", "chess", 3, "--divide").stdout.splitlines()
    assert len(branches) == 20 and "e2e4: 600" in branches
    assert total.startswith("8902 nodes")


def test_analyze_finds_a_mate():
    found = run_json("analyze", "chess", "f3", "e5", "g4", "--depth", 3)
    assert found.keys() >= {"move", "score", "mate", "depth", "nodes", "seconds", "pv"}
    assert (found["move"], found["mate"], found["pv"]) == ("Qh4#", 1, ["Qh4#"])


def test_analyze_scores_for_the_mover():
    found = run_json("analyze", "chess", "--position", "4k3/8/8/8/8/8/8/Q3K3 b - -", "--depth", 2)
    assert found["score"] < -500 and found["mate"] is None and found["depth"] == 2


def test_analyze_is_repeatable_under_a_node_limit():
    first, second = (run_json("analyze", "checkers", "--nodes", 5000) for _ in range(2))
    assert {**first, "seconds": 0} == {**second, "seconds": 0}


def test_analyze_shows_several_lines():
    lines = run_json("analyze", "chess", "--depth", 3, "--lines", 3)["lines"]
    assert len({line["move"] for line in lines}) == 3


@pytest.mark.parametrize("args", [["--depth", 4], ["checkers", "--depth", 6], ["tictactoe"]])
def test_bench_has_a_fixed_node_count(args):
    first, second = (run_json("bench", *args) for _ in range(2))
    assert first["nodes"] == second["nodes"] > 0 and "seconds" in first


def test_the_log_goes_to_stderr_and_is_quiet_by_default():
    game = ["play", "tictactoe", "random", "random", "--seed", 1, "--json"]
    quiet, loud = run(*game), run(*game, "--log-level", "debug")
    assert quiet.stderr == "" and quiet.stdout == loud.stdout
    assert "debug: tictactoe: X plays" in loud.stderr


def test_the_log_file_grows():
    for _ in range(2):
        assert run("play", "tictactoe", "random", "random", "--log-file", "log").stderr == ""
    assert Path("log").read_text().count("random against random") == 2


@pytest.mark.parametrize("args, words", [
    (["ply"], "unknown command 'ply'; did you mean 'play'?"),
    (["show"], "GAME is required"),
    (["show", "chss"], "unknown game 'chss'; did you mean 'chess'?"),
    (["show", "chess", "e4", "e4"], "move 2: 'e4' is not a legal move"),
    (["show", "chess", "f3", "e5", "g4", "Qh4", "a3"], "move 5: 'a3' cannot be played"),
    (["show", "chess", "--position", "8/8/8/8/8/8/8/8 w - -"], "--position: impossible position"),
    (["show", "checkers", "--position", "B:W33:B1"], "--position: "),
    (["show", "chess", "--variant", "atomic"], "--variant: 'variant' must be standard or chess960"),
    (["show", "chess", "--option", "strat=1"], "did you mean 'start'?"),
    (["show", "chess", "--option", "start"], "--option: 'start' must read KEY=VALUE"),
    (["perft", "chess", "deep"], "DEPTH: 'depth' must be a whole number"),
    (["perft", "chess", "1", "2"], "unexpected argument '2'"),
    (["perft", "chess", "1", "--divid"], "did you mean '--divide'?"),
    (["analyze", "chess", "--depth", "0"], "--depth: "),
    (["analyze", "chess", "--depth", "1", "--depth", "2"], "--depth: it is given more than once"),
    (["analyze", "chess", "--searcher", "alfabeta"], "--searcher: unknown searcher 'alfabeta'"),
    (["analyze", "chess", "f3", "e5", "g4", "Qh4"], "the game is over"),
    (["analyze", "dicerace", "--plugins", TEST_PLUGINS], "until the dice are rolled"),
    (["play", "chess", "C11"], "player 'C11': 'level' must be a whole number from 0 to 10"),
    (["play", "chess", "robot"], "unknown player 'robot'"),
    (["play", "chess", "computer:levl=3"], "did you mean 'level'?"),
    (["play", "chess", "file"], "file needs the key 'path'"),
    (["play", "chess", "file:path=gone.txt"], "gone.txt: cannot read"),
    (["play", "--clock", "5m"], "--clock: '5m' is not a clock"),
    (["play", "--clock", "40/7200:3600"], "--clock: '40/7200:3600' is not a clock"),
    (["play", "--seed", "-1"], "--seed: "),
    (["play", "--save", "gone/game.pgn"], "gone/game.pgn: cannot write"),
    (["play", "--resume", "gone.pgn"], "gone.pgn: cannot read"),
    (["list", "--log-level", "loud"], "--log-level: "),
    (["list", "--log-file", "."], "--log-file: "),
    (["list", "--plugins", "gone"], "--plugins: 'gone' is not a folder")])
def test_bad_input_gets_one_line_with_cause_and_place(args, words):
    assert words in refusal(*args)


def test_a_suite_is_scored_by_best_and_avoided_moves():
    mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
    with open("suite.epd", "w") as suite:
        suite.write(f'{mate} bm Ra7 Ra8#; id "one; am Ra8";\n\n{mate} c0 "x"; am Ra8;\n')
    result = run_json("analyze", "chess", "--suite", "suite.epd", "--depth", 2)
    assert (result["solved"], result["total"]) == (1, 2)
    assert [problem["id"] for problem in result["problems"]] == ["one; am Ra8", "line 3"]
    with open("suite.epd", "a") as suite:
        suite.write(f"{mate} bm Qh5;\n")
    assert "suite.epd:4" in refusal("analyze", "chess", "--suite", "suite.epd")
