"""Connect four through the launcher: its rules, its text, and every way to play it."""

from random import Random

import pytest

import connect4_model as model
from batches import play_batch, records
from conftest import refusal, run, run_json
from connect4_model import size_options


def show(*args):
    return run_json("show", "connect4", *args)


def board(*rows, mover):
    """The lowest rows of a standard board."""
    return "/".join(["......."] * (6 - len(rows)) + list(rows)) + " " + mover


def test_perft_matches_the_known_counts():
    counts = [run_json("perft", "connect4", depth)["nodes"] for depth in range(1, 10)]
    assert counts == [7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572]


def test_the_columns_played_and_the_rows_give_the_same_position():
    position = board("...o...", "..oxx..", mover="x")
    assert show(4, 4, 5, 3)["position"] == position
    assert show("--position", "4453") == show("--position", position.upper()) == show(4, 4, 5, 3)


@pytest.mark.parametrize("width, height", [(4, 4), (7, 6), (8, 7), (8, 8), (9, 4), (9, 12)])
def test_every_size_follows_the_rules(width, height):
    random = Random(1)
    for plies in (width, 2 * width, min(width * height - 4, 60)):
        played, discs = model.unfinished_game(width, height, plies, random)
        size = size_options(width, height)
        shown = show(*played, *size)
        assert shown["position"] == model.text(discs, height)
        assert show("--position", shown["position"], *size) == shown
        columns = model.open_columns(discs, height)
        assert [move["move"] for move in shown["legal"]] == [str(c + 1) for c in columns]
        replies = sum(len(model.open_columns(model.drop(discs, c), height))
                      for c in columns if not model.made_four(model.drop(discs, c), c))
        assert run_json("perft", "connect4", 2, "--position", played, *size)["nodes"] == replies


@pytest.mark.parametrize("played, result", [
    ("1122334", "1-0"), ("12121232", "0-1"), ("12233434464", "1-0"), ("76655454424", "1-0")])
def test_four_in_any_direction_ends_the_game(played, result):
    assert show("--position", played[:-1])["result"] == "*"
    shown = show("--position", played)
    assert (shown["result"], shown["legal"]) == (result, [])
    assert show("--position", shown["position"])["result"] == result


def test_a_full_board_is_a_draw():
    played, _ = model.unfinished_game(5, 4, 20, Random(1))
    assert show("--position", played, *size_options(5, 4))["result"] == "1/2-1/2"


@pytest.mark.parametrize("position, cause", [
    ("hello", "write the columns played"),
    ("......./....... x", "7 wide and 2 high"),
    (board("......", mover="x"), "differ in length"),
    (board("...q...", mover="o"), "'x', 'o' or '.'"),
    (board(".......", mover="z"), "the rows and the mover"),
    (board("..x....", ".......", mover="o"), "floats in column 3"),
    (board("xx.....", mover="o"), "turns alternate"),
    (board("x......", mover="x"), "turns alternate"),
    (board("ooo....", "xxxx..o", mover="x"), "a move follows four in a row"),
    (board("x......", "o......", mover="x"), "no order of moves stacks"),
    (board("x.....x", "xo...ox", "xo...ox", "xo.o.ox", mover="o"), "with the last disc only"),
    ("48", "move 2 cannot be played: the columns are 1 to 7"),
    ("1111111", "move 7 cannot be played: column 1 is full"),
    ("11223344", "move 8 cannot be played: the game is over")])
def test_a_bad_position_is_refused_with_the_cause(position, cause):
    assert cause in refusal("show", "connect4", "--position", position)


def test_a_bad_move_or_size_is_refused_with_the_cause():
    assert "column 4 is full" in refusal("show", "connect4", *"4444444")
    assert "the columns are 1 to 7" in refusal("show", "connect4", 8)
    assert "width" in refusal("show", "connect4", *size_options(10, 6))


def test_people_play_it_on_a_board_with_numbered_columns():
    done = run("play", "connect4", "U", "U", stdin="\n".join("44444442233115"))
    assert list("1234567") in [line.split() for line in done.stdout.splitlines()]
    assert "column 4 is full" in done.stdout
    assert "X wins: four in a row" in done.stdout


def test_the_evaluation_alone_finds_the_centre():
    assert run_json("analyze", "connect4", "--depth", 1)["move"] == "4"


def test_the_bench_is_repeatable():
    counts = [run_json("bench", "connect4", "--depth", 7)["nodes"] for _ in range(2)]
    assert counts[0] == counts[1] > 1000


def test_the_computer_beats_chance_in_a_batch_on_another_size():
    players = [{"name": "a", "type": "computer", "depth": 4, "hash": 1},
               {"name": "b", "type": "random"}]
    standings = play_batch(players, game="connect4", games=10, top={"options": {"width": 9}})
    assert {row["name"]: row["wins"] for row in standings["players"]} == {"a": 10, "b": 0}
    for tags, moves in records():
        assert show(*moves, *size_options(9, 6))["result"] == tags["Result"]


def test_it_plays_over_ugi():
    lines = run("engine", "connect4", stdin=(
        "ugi\nposition fen 112233 moves 4\nquery result\n"
        "position startpos moves 1 1 2 2 3\ngo depth 4\n")).stdout.splitlines()
    assert {"ugiok", "response p1win"} <= set(lines)
    assert lines[-1].split()[:2] == ["bestmove", "4"]
