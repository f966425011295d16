"""Backgammon's rules, its text and its board, through the launcher."""

import base64
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from batches import play_batch, randoms, records, stored
from conftest import reference, refusal, run, run_json

START = "4HPwATDgc/ABMA"
BAR = 25


def position(own, opposing, rest):
    """Each side's chequers are given as {point: count}, in its own numbering."""
    bits = "".join("1" * side.get(point, 0) + "0"
                   for side in (opposing, own) for point in range(1, BAR + 1))
    key = int(bits[::-1], 2).to_bytes(10, "little")
    return f"{base64.b64encode(key).decode().rstrip('=')} {rest}"


def show(text, *moves):
    return run_json("show", "backgammon", "--position", text, *moves)


def play(*args, typed=()):
    return run_json("play", "backgammon", *args, stdin="".join(line + "\n" for line in typed))


def test_every_roll_has_the_results_that_gnubg_gives():
    def check(row):
        start, dice, count, results, _ = row.split("\t")
        legal = show(f"{start} w {dice}")["legal"]
        if count == "0":
            assert [move["move"] for move in legal] == ["pass"], row
        else:
            assert sorted(move["position"] for move in legal) == [
                f"{result} b" for result in results.split(",")], row

    rows = reference("backgammon/moves.tsv").read_text().splitlines()[1:]
    with ThreadPoolExecutor(2) as pool:
        assert len(list(pool.map(check, rows))) >= 450


def test_the_opening_roll_decides_who_starts_and_is_played():
    opening = run_json("show", "backgammon")
    rolls = {roll["move"]: roll for roll in opening["legal"]}
    assert opening["position"] == f"{START} -"
    assert len(rolls) == 30 and {roll["weight"] for roll in rolls.values()} == {1}
    assert (rolls["31"]["position"], rolls["13"]["position"]) == (f"{START} w 31", f"{START} b 31")
    assert "never a double" in refusal("show", "backgammon", "33")


def test_later_rolls_weigh_as_two_dice_do():
    weights = {roll["move"]: roll["weight"] for roll in show(f"{START} b")["legal"]}
    assert (len(weights), sum(weights.values()), weights["66"], weights["65"]) == (21, 36, 1, 2)
    for spelling in ("31", "13", "3-1"):
        assert show(f"{START} b", spelling)["position"] == f"{START} b 31"


@pytest.mark.parametrize("start, move, token", [
    (f"{START} w 31", "8/5 6/5", "8/5,6/5"),
    (position({BAR: 1}, {1: 2, 2: 2, 4: 2, 5: 2, 6: 2, 9: 2}, "w 63"), "bar/22", "bar/22"),
    (position({6: 1, 5: 1}, {6: 1}, "b 65"), "6/off 5/off", "6/off,5/off")])
def test_notation_and_tokens(start, move, token):
    assert (move, token) in [(legal["move"], legal["token"]) for legal in show(start)["legal"]]


BLOTS = position({13: 1, 6: 2}, {13: 1, 15: 1, 6: 2}, "w 31")


@pytest.mark.parametrize("start, typed, meant", [
    (f"{START} w 31", "6/5 8/5", "8/5 6/5"),
    (f"{START} b 65", "24/13", "24/18 18/13"),
    (f"{START} w 33", "8/5(2) 6/3(2)", "8/5 8/5 6/3 6/3"),
    (f"{START} w 22", "13/9(2)", "13/11 13/11 11/9 11/9"),
    (BLOTS, "13/12*/9", "13/12 12/9"),
    (position({13: 1, 6: 2}, {15: 1, 6: 2}, "w 31"), "13/9", "13/12 12/9"),
    (position({13: 1, 6: 2}, {15: 1, 13: 2}, "w 31"), "13/9", "13/10 10/9"),
    (position({BAR: 1, 6: 1}, {6: 2}, "w 31"), "25/22 6/5", "bar/22 6/5"),
    (position({6: 1, 5: 2}, {6: 2}, "w 65"), "5/0, 6/OFF", "6/off 5/off"),
    (position({4: 1}, {6: 2}, "w 61"), "4/off", "4/3 3/off")])
def test_plays_are_read_as_people_write_them(start, typed, meant):
    reached = {legal["token"]: legal["position"] for legal in show(start)["legal"]}
    assert show(start, typed)["position"] == reached[meant.replace(" ", ",")]


@pytest.mark.parametrize("start, typed, cause", [
    (f"{START} w 31", "8/5", "both must be"),
    (f"{START} w 33", "8/5(3)", "4 times"),
    (f"{START} w 31", "pass", "only when no die"),
    (f"{START} w 31", "9/6 6/5", "no chequer on the 9 point"),
    (f"{START} w 31", "8/6 6/4", "a roll of 31 cannot"),
    (f"{START} w 31", "5/8 5/6", "from higher points"),
    (f"{START} w 65", "24/19 19/13", "19 point is blocked"),
    (f"{START} w 65", "6/off 13/8", "all your chequers home"),
    (f"{START} w 31", "e4", "from/to"),
    (BLOTS, "13/9", "ambiguous"),
    (position({BAR: 1, 8: 2}, {6: 2}, "w 31"), "8/5 8/7", "must enter first"),
    (position({24: 1}, {12: 2}, "w 65"), "24/19", "the larger must be")])
def test_an_illegal_play_is_explained(start, typed, cause):
    assert cause in refusal("show", "backgammon", "--position", start, typed)


@pytest.mark.parametrize("loser, points", [
    ({24: 14}, 1), ({6: 15}, 2), ({6: 14, 18: 1}, 2), ({6: 14, 19: 1}, 3), ({6: 14, BAR: 1}, 3)])
@pytest.mark.parametrize("winner, result", [("w", "1-0"), ("b", "0-1")])
def test_gammons_and_backgammons_count_more(loser, points, winner, result):
    end = show(position({2: 1}, loser, f"{winner} 65"), "2/off")
    assert (end["result"], end["points"], end["legal"]) == (result, points, [])


CLOSED = {**dict.fromkeys(range(1, 7), 2), BAR: 1}


@pytest.mark.parametrize("text, cause", [
    (f"{START} w 31 2", "the mover"), (f"{START} x", "w, b, or -"),
    (f"{START} w 71", "from 1 to 6"),
    (f"{START} - 31", "w or b"), ("4HPwATDgc w", "not a position ID"),
    ("4HPwATDgc?ABMA w", "not a position ID"), ("4HPwATDgc/ABMB w", "after the last point"),
    (position({6: 16}, {6: 1}, "w"), "more than 15"),
    (position({6: 1}, {19: 1}, "w"), "both sides have chequers"),
    (position({}, {}, "w"), "both sides have borne off"),
    (position(CLOSED, CLOSED, "w"), "closed board")])
def test_an_impossible_position_is_refused(text, cause):
    assert cause in refusal("show", "backgammon", "--position", text)


@pytest.mark.parametrize("mover, top", [("w", range(13, 25)), ("b", range(12, 0, -1))])
def test_the_board_has_the_movers_numbers(mover, top):
    board = run("show", "backgammon", "--position", f"{START} {mover} 31").stdout
    assert board.splitlines()[0].split() == [str(point) for point in top]
    assert [board.partition("Position")[0].split().count(side) for side in "WB"] == [15, 15]
    assert "Dice: [3] [1]" in board


def test_a_play_is_not_announced_as_one_chequers_route():
    shown = run("play", "backgammon", "U", "U", "--position", f"{START} b 65", stdin="24/13\n")
    assert "Black plays 24/13\n" in shown.stdout


def test_the_opening_roll_is_announced_for_the_side_that_wins_it():
    shown = [run("play", "backgammon", "U", "U", "--seed", seed).stdout for seed in range(8)]
    found = [re.search(r"White rolls (\d)(\d)|The roll is (\d)(\d), so Black", text)
             for text in shown]
    assert all(roll[1] > roll[2] if roll[1] else roll[3] < roll[4] for roll in found)
    assert {roll[1] is None for roll in found} == {True, False}


def test_a_resumed_game_rolls_as_it_would_have():
    whole = play("C0", "C0", "--seed", 5)
    plays = whole["moves"][1::2]
    play("U", "U", "--seed", 5, "--save", "game.pgn", typed=plays[:9])
    resumed = run_json("play", "--resume", "game.pgn", stdin="\n".join(plays[9:]) + "\n")
    assert whole["result"] != "*"
    for key in ("moves", "position", "result", "points"):
        assert resumed[key] == whole[key]


def test_a_batch_pairs_the_dice_and_reports_points_per_game():
    computer = {"name": "a", "type": "computer", "depth": 1, "hash": 1}
    result = play_batch([computer, *randoms("b")], game="backgammon", games=40)
    games = records()
    rolls = [moves[0::2] for _, moves in games]
    for first, second in zip(rolls[0::2], rolls[1::2]):
        shared = min(len(first), len(second))
        assert shared > 10 and first[:shared] == second[:shared]
    assert rolls[0][:10] != rolls[2][:10]

    won = [int(tags.get("Points", 1)) * (1 if (tags["White"] == "a") == (marker == "1-0") else -1)
           for (tags, _), (marker,) in zip(games, stored("result"))]
    points = {player["name"]: player["points_per_game"] for player in result["players"]}
    assert points["a"] == -points["b"] == pytest.approx(sum(won) / 40) and points["a"] > 2
    assert "Points/game" in run("report", "out").stdout
