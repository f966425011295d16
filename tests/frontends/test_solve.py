"""`plyboard solve`: exact values against outside answers and brute force, and its limits."""

import json
import re
import signal
from random import Random

import pytest

import connect4_model as model
from batches import running
from conftest import LAUNCHER, PATIENCE, TEST_PLUGINS, reference, refusal, run, run_json

# A mate in two, given the count of plies without progress.
ROOK_ENDING = "k7/8/2K5/8/8/8/8/7R w - - {} 90"


def solve(*args):
    found = run_json("solve", *args, "--plugins", TEST_PLUGINS)
    return found["value"], found["plies"], found["move"]


@pytest.mark.parametrize("name, count", [
    ("L3_R1", 20), ("L2_R1", 20), ("L2_R2", 10), ("L1_R1", 10), ("L1_R2", 4)])
def test_it_gives_the_scores_of_pascal_pons(name, count):
    for line in reference(f"connect4/{name}.txt").read_text().splitlines()[:count]:
        played, score = line.split()
        value, plies, _ = solve("connect4", "--position", played)
        sign = {"win": 1, "draw": 0, "loss": -1}[value]
        assert sign * (22 - (len(played) + (plies or 0) + 1) // 2) == int(score), played


@pytest.mark.parametrize("width, height, plies", [(4, 4, 6), (4, 5, 10), (5, 4, 10), (9, 7, 53)])
def test_value_distance_and_move_agree_with_brute_force(width, height, plies):
    random = Random(2)
    for extra in range(16):
        played, board = model.unfinished_game(width, height, plies + extra % 2, random)
        score = model.score(board, height)
        value, distance, move = solve("connect4", "--position", played,
                                      *model.size_options(width, height))
        assert value == ("win" if score > 0 else "loss" if score < 0 else "draw"), played
        assert distance == (1000 - abs(score) if score else None), played
        assert model.move_score(board, height, int(move) - 1) == score, played


def test_a_table_that_overflows_changes_nothing():
    position = "connect4", "--position", "2416615552"
    assert solve(*position, "--hash", 1)[:2] == solve(*position)[:2] == ("win", 25)


def test_a_game_without_hints():
    assert solve("tictactoe")[:2] == ("draw", None)
    assert solve("tictactoe", "a1") == ("draw", None, "b2")
    assert solve("tictactoe", "b2", "a2")[:2] == ("win", 5)
    assert solve("tictactoe", "b2", "a2", "a1") == ("loss", 4, "c3")


def test_chess_mates_on_both_sides():
    problem = "chess", "--position", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
    assert solve(*problem) == ("win", 3, "Ra6")
    assert solve(*problem, "Ra6")[:2] == ("loss", 2)


def test_a_stalemate_is_no_win():
    assert solve("chess", "--position", "8/5P1k/5K2/8/8/8/8/8 w - - 0 1") == ("win", 3, "f8=R")


def test_the_fifty_move_count_can_take_a_mate_away():
    assert solve("chess", "--position", ROOK_ENDING.format(97))[:2] == ("win", 3)
    assert solve("chess", "--position", ROOK_ENDING.format(98))[:2] == ("draw", None)


def test_the_loser_escapes_by_a_repetition_of_the_game_so_far():
    start = "chess", "--position", ROOK_ENDING.format(84)
    there_and_back = ["Kb6", "Kb8", "Kc6", "Ka8"]
    repeated = *start, *there_and_back, *there_and_back[:3]
    assert solve(*repeated) == ("draw", None, "Ka8")
    assert solve("chess", "--position", run_json("show", *repeated)["position"])[0] == "loss"


def test_checkers_endings_that_could_go_on_for_ever():
    assert solve("checkers", "--position", "B:WK32:BK1")[:2] == ("draw", None)
    assert solve("checkers", "--position", "B:WK29:BK26") in [
        ("win", 3, "26-22"), ("win", 3, "26-30")]


def test_a_finished_game_has_a_value_and_no_move():
    assert solve("chess", "f3", "e5", "g4", "Qh4") == ("loss", 0, None)
    assert solve("chess", "--position", "k7/P7/1K6/8/8/8/8/8 b - - 0 1") == ("draw", None, None)


def test_the_answer_in_words():
    lines = run("solve", "chess", "f3", "e5", "g4").stdout.splitlines()
    assert lines[:2] == ["Value for Black: win (Black wins in 1 ply)", "Best move: Qh4#"]


@pytest.mark.parametrize("limit", [("--movetime", 20), ("--time", 0.02)])
def test_the_time_limit_ends_in_unknown(limit):
    assert solve("chess", *limit) == ("unknown", None, None)


def test_progress_shows_until_an_interrupt_ends_in_unknown():
    with running(LAUNCHER, "solve", "chess", "--json", "--time", str(2 * PATIENCE)) as solver:
        assert "no forced win within" in solver.stderr.readline()
        solver.send_signal(signal.SIGINT)
        assert solver.wait(PATIENCE) == 0
        assert json.load(solver.stdout)["value"] == "unknown"


def test_dice_and_two_limits_are_refused():
    assert "dice" in refusal("solve", "dicerace", "--plugins", TEST_PLUGINS)
    assert "not both" in refusal("solve", "tictactoe", "--time", 1, "--movetime", 1)


def ffo(number):
    line = reference("othello/ffo.obf").read_text().splitlines()[number - 1]
    position, *answers = line.split(";")
    return f"--position={position}", {move.strip().lower(): int(margin) for move, margin in (
        answer.split(":") for answer in answers if ":" in answer)}


@pytest.mark.parametrize("number", [1, 5, 8, 13, 16, 19, 20])
def test_every_move_has_its_published_margin(number):
    position, margins = ffo(number)
    found = run_json("solve", "othello", position, "--all")
    assert {move["move"]: move["margin"] for move in found["moves"]} == margins
    assert [move["margin"] for move in found["moves"]] == sorted(margins.values(), reverse=True)
    assert found["margin"] == margins[found["move"]] == max(margins.values())
    for value in (found, *found["moves"]):
        assert value["value"] == ("win" if value["margin"] > 0 else
                                  "loss" if value["margin"] < 0 else "draw")
        assert (value["plies"] is None) == (value["value"] == "draw")


def test_threads_change_no_answer():
    position, margins = ffo(25)
    found = run_json("solve", "othello", position, "--threads", 3, "--hash", 4)
    assert found["margin"] == margins[found["move"]] == max(margins.values())
    assert solve("connect4", "--position", "2416615552", "--threads", 3)[:2] == ("win", 25)


def test_every_move_of_a_game_without_a_margin():
    moves = run_json("solve", "tictactoe", "b2", "a2", "--all")["moves"]
    assert [(move["value"], move["plies"]) for move in moves] == [("win", 5)] * 6 + [("draw", None)]
    assert "c2  draw" in run("solve", "tictactoe", "b2", "a2", "--all").stdout


def test_published_results_of_small_boards():
    # Tromp's table of connect four, Hex by van Rijswijck, and Othello's 3-11 with two left empty.
    for width, height, value in [(4, 4, "draw"), (5, 4, "draw"), (4, 5, "draw"), (5, 5, "draw"),
                                 (6, 4, "loss"), (4, 6, "draw"), (6, 5, "draw")]:
        assert solve("connect4", *model.size_options(width, height))[0] == value
    for size, plies in [(2, 3), (3, 5), (4, 9)]:
        start = "solve", "hex", "--option", f"size={size}"
        found = run_json(*start, "--option", "swap=false")
        assert (found["value"], found["plies"], run_json(*start)["value"]) == ("win", plies, "loss")
    assert run_json("solve", "othello", "--option", "size=4")["margin"] == -10
    assert "4, 6 or 8" in refusal("solve", "othello", "--option", "size=5")


def test_proof_numbers_give_the_same_values():
    random = Random(3)
    for extra in range(12):
        played, _ = model.unfinished_game(5, 4, 7 + extra % 2, random)
        position = "connect4", "--position", played, *model.size_options(5, 4)
        value, plies, move = solve(*position, "--method", "proof-number")
        every = run_json("solve", *position, "--all")
        assert plies is None and value == every["value"]
        assert [one["value"] for one in every["moves"] if one["move"] == move] == [value]
    problem = "chess", "--position", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
    assert solve(*problem, "--method", "proof-number")[0] == "win"


def test_the_computer_plays_for_the_best_margin_once_it_can_solve():
    position, margins = ffo(3)
    player = "computer:nodes=2000000"
    played = run_json("play", "othello", player, player, position)
    assert played["margin"] == max(margins.values())


def test_the_progress_bounds_the_margin():
    position, margins = ffo(43)
    with running(LAUNCHER, "solve", "othello", position) as solver:
        line = next(line for line in solver.stderr if "the margin is" in line)
    bounds = dict(re.findall(r"(least|from|most|to) ([-+]\d+)", line))
    least, most = bounds.get("least", bounds.get("from")), bounds.get("most", bounds.get("to"))
    assert bounds and int(least or -64) <= max(margins.values()) <= int(most or 64)


def test_every_move_of_a_lost_position_loses_even_if_time_runs_out():
    found = run_json("solve", "go", "--option", "size=5", "--all", "--movetime", 500,
                     "--position", "xxxxx/x.x.x/xxxxx/ooooo/o.o.o x 0")
    assert {move["value"] for move in found["moves"]} == {found["value"]} == {"loss"}
