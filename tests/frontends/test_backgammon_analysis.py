"""What the computer says of backgammon: chances, equities, rollouts and reviews."""

import re
from pathlib import Path

import pytest

from conftest import reference, refusal, run, run_json
from gnubg import gnubg
from test_backgammon import position
from test_backgammon_cube import CUBE, xgid

HIGHER = ("win_gammon", "win_backgammon", "lose_gammon", "lose_backgammon")


def analyze(*args, depth=2):
    return run_json("analyze", "backgammon", *args, "--depth", depth)


def test_candidates_have_chances_that_add_up_to_their_equities():
    lines = analyze("31", "--lines", 4)["lines"]
    assert lines[0]["move"] == "8/5 6/5" and len(lines) == 4
    assert [line["equity"] for line in lines] == sorted(
        (line["equity"] for line in lines), reverse=True)
    for line in lines:
        chances = line["probabilities"]
        assert chances["win"] + chances["draw"] + chances["loss"] == pytest.approx(1)
        points = chances["win"] - chances["loss"] + sum(
            chances[key] * (1 if key.startswith("win") else -1) for key in HIGHER)
        assert points == pytest.approx(line["equity"], abs=0.003)


@pytest.mark.parametrize("game, args", [("chess", ["--depth", 4]), ("hex", ["--nodes", 500]),
                                        ("tictactoe", ["--depth", 9])])
def test_every_game_has_probabilities(game, args):
    chances = run_json("analyze", game, *args)["probabilities"]
    assert list(chances) == ["win", "draw", "loss"] and sum(chances.values()) == pytest.approx(1)
    assert all(0 <= chance <= 1 for chance in chances.values())


# A last chequer is borne off by 27 rolls of 36 from the 6 point, and two by 26 from the 2 point.
@pytest.mark.parametrize("own, wins, answer", [({6: 1}, 27 / 36, 1), ({2: 2}, 26 / 36, 32 / 36),
                                               ({4: 1}, 34 / 36, 64 / 36)])
def test_a_last_roll_has_its_exact_cube_equities(own, wins, answer):
    found = analyze(*CUBE, "--position", position(own, {1: 1}, "w"))
    assert found["token"] == "double"
    assert found["probabilities"]["win"] == pytest.approx(wins, abs=1e-4)
    assert found["cube"] == pytest.approx(
        {"no_double": 2 * wins - 1, "take": answer, "drop": 1}, abs=0.003)


@pytest.mark.parametrize("own, opposing", [
    ({6: 5, 5: 4, 4: 3, 3: 3}, {6: 4, 5: 4, 4: 4, 2: 3}), ({1: 7, 6: 2}, {3: 4, 4: 4}),
    ({1: 2, 2: 1}, {6: 10, 5: 5})])
def test_bearoffs_agree_with_gnubgs_table(own, opposing):
    text = position(own, opposing, "w")
    printed = gnubg("set player 0 human", "set player 1 human", "new game",
                    f"set board {text.split()[0]}", "set evaluation chequerplay evaluation plies 0",
                    "eval")
    wins, gammons = map(float, re.search(r"static: +([\d.]+) +([\d.]+)", printed).groups())
    chances = analyze(*CUBE, "--position", text, depth=1)["probabilities"]
    assert (chances["win"], chances["win_gammon"]) == pytest.approx((wins, gammons), abs=0.003)


def test_play_goes_by_the_score():
    strong = "cGfGA0Bmu4HBAA"
    assert analyze("--position", f"{strong}:cAkAAAAAAAAE", "double")["token"] == "drop"
    # After the Crawford game the trailer has nothing to lose, and the leader of a long match much.
    assert analyze("--position", xgid(score="2:6", length=7))["token"] == "double"
    assert analyze("--position", xgid(score="0:0", length=7))["token"] == "roll"


def test_close_cube_decisions_have_about_gnubgs_equities():
    rows = [row.split("\t") for row in reference("backgammon/cube.tsv").read_text().splitlines()]
    gaps = []
    for ids, _, no_double, take, *_ in rows[1::8]:
        cube = analyze("--position", ids)["cube"]
        gaps += [abs(cube["no_double"] - float(no_double)), abs(cube["take"] - float(take))]
    assert sorted(gaps)[len(gaps) // 2] < 0.05


def test_rollouts_are_the_same_on_any_threads_and_near_the_exact_value():
    race = [*CUBE, "--position", position({6: 2, 8: 1}, {5: 2, 7: 1}, "w")]
    one, two = (analyze(*race, "--rollouts", 200, "--threads", threads)["lines"]
                for threads in (1, 2))
    assert [line["equity"] for line in one] == [line["equity"] for line in two]
    exact = {line["token"]: line["equity"] for line in analyze(*race, depth=5)["lines"]}
    for line in one:
        assert line["rollout"]["games"] == 200 and 0 < line["rollout"]["equity_error"] < 0.03
        assert line["equity"] == pytest.approx(exact[line["token"]], abs=0.04)
    assert "dice and stakes" in refusal("analyze", "chess", "--rollouts", 10)


def test_a_hint_lists_the_cubes_equities():
    shown = run("play", "backgammon", "U", "U", "--position", xgid(), stdin="hint\n").stdout
    assert "Hint: roll" in shown and "So: no double, take." in shown


def test_a_review_tells_errors_from_luck():
    Path("a.pgn").write_text('[Game "backgammon"]\n[Option_cube "true"]\n\n'
                             "31 8/5,6/5 double take 21 6/4,4/3 *\n")
    white, black = run_json("replay", "a.pgn", "--review", "--depth", 2)["games"][0]["performance"]
    assert (white["play"]["rate"], white["cube"]["rate"]) == (0, 0)
    assert white["cube"]["decisions"] == 1 and white["luck"]["total"] > 0.1
    assert black["cube"]["total"] > 0.2 and black["play"]["total"] > 0.05
    assert black["luck"]["total"] < 0
