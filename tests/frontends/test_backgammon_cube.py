"""Backgammon's cube, matches and resignations."""

import lzma
import re
from pathlib import Path

import pytest

from batches import play_batch, records
from conftest import DATA, LAUNCHER, refusal, run, run_json, write_config
from gnubg import PEOPLE, gnubg, last_ids
from test_backgammon import START, position

CUBE = ["--option", "cube=true"]
OPENED = ["31", "8/5 6/5"]
CERTAIN_GAMMON = "AQAAAP7gHwAAAA w 21"
LAST_ROLL = position({1: 1}, {6: 14, 12: 1}, "w 21")


def to(points):
    return [*CUBE, "--option", f"match={points}"]


def show(*args):
    return run_json("show", "backgammon", *args)


def legal(*args):
    return [move["token"] for move in show(*args)["legal"]]


def play(*args, typed=()):
    return run_json("play", "backgammon", *args, stdin="".join(line + "\n" for line in typed))


def xgid(turn=1, cube=0, owner=0, dice="00", score="0:0", flags=0, length=0):
    board = "-b----E-C---eE---c-e----B-"
    return f"XGID={board}:{cube}:{owner}:{turn}:{dice}:{score}:{flags}:{length}:10"


def test_the_cube_is_offered_before_a_roll_and_belongs_to_the_taker():
    assert "double" not in legal(*OPENED) + legal(*CUBE)
    assert legal(*CUBE, *OPENED) == ["roll", "double"]
    assert legal(*CUBE, *OPENED, "double") == ["take", "drop"]
    taken = [*CUBE, *OPENED, "double", "take", "42", "8/4 6/4"]
    assert legal(*taken) == ["roll", "double"]
    assert "the opponent has the cube" in refusal(
        "show", "backgammon", *taken, "roll", "61", "13/7 8/7", "double")
    dropped = show(*taken, "double", "drop")
    assert (dropped["result"], dropped["points"]) == ("1-0", 2)
    assert show("--position", dropped["position"])["points"] == 2


@pytest.mark.parametrize("options, points", [([], 2), (CUBE, 2),
                                             ([*CUBE, "--option", "jacoby=true"], 1)])
def test_the_jacoby_rule_takes_a_gammon_away_until_the_cube_is_turned(options, points):
    assert show(*options, "--position", LAST_ROLL, "1/off")["points"] == points
    before = LAST_ROLL.removesuffix(" 21")
    if options:
        assert show(*options, "--position", before, "double", "take", "21", "1/off")["points"] == 4


def test_the_crawford_game_comes_once_and_a_dead_cube_is_not_offered():
    won = [*to(3), *OPENED, "white-resigns-gammon", "next-game", *OPENED]
    assert "Crawford game" in refusal("show", "backgammon", *won, "double")
    after = [*won, "black-resigns", "next-game", *OPENED]
    assert "high enough" in refusal("show", "backgammon", *after, "double")
    assert legal(*after, "42", "8/4 6/4") == ["roll", "double"]
    assert "the game is over" in refusal("show", "backgammon", *after, "white-resigns", "next-game")


@pytest.mark.parametrize("text", [
    xgid(), xgid(1, 1, -1, "52", "3:1", 0, 7), xgid(1, 0, 0, "66", "4:2", 1, 5),
    xgid(1, 2, 1, "00", "0:0", 1), "XGID=a-B-BBCB----dB-b-bBcc-----:0:0:1:00:0:3:0:7:10"])
def test_an_xgid_is_the_position_that_gnubg_takes_it_for(text):
    ids = last_ids(gnubg(*PEOPLE, "new match 1", f"set xgid {text}", "show board"))
    assert show("--position", text)["ids"] == {"gnubgid": ids, "xgid": text}
    assert show("--position", ids)["ids"]["xgid"] == text


def test_an_id_sets_the_options_and_a_bare_one_does_not():
    play("random", "random", "--position", xgid(score="3:1", length=7), "--save", "a.pgn")
    assert '[Option_cube "true"]\n[Option_match "7"]' in Path("a.pgn").read_text()
    assert show("--position", START)["position"] == f"{START} w"
    assert legal(*CUBE, "--position", START) == ["roll", "double"]
    assert legal("--position", xgid(dice="D")) == ["take", "drop"]


@pytest.mark.parametrize("args, cause", [
    (["--position", f"{START}:cAk"], "not a match ID"),
    (["--position", f"{START}:UkPqAKAAIAAE"], "a game that is over"),
    (["--position", xgid(score="7:0", length=7)], "a match to 7 is over"),
    (["--position", xgid(flags=1, length=7)], "needs one point"),
    (["--position", xgid(length=99)], "at most 64"),
    (["--position", xgid(cube=1, owner=-1, dice="D")], "may not double"),
    (["--position", xgid(dice="B")], "beaver"),
    (["--position", "XGID=-b--:0:0:1:00:0:0:0:0:10"], "26 marks"),
    (["--option", "jacoby=true"], "needs cube=true"),
    ([*OPENED, "double"], "cube=true gives it one")])
def test_what_cannot_be_is_refused(args, cause):
    assert cause in refusal("show", "backgammon", *args)


@pytest.mark.parametrize("text, token, seen", [
    (f"{START} w 53", "13/8,8/5", "13/5"),
    (f"{START} w 44", "24/20,24/20,8/4,8/4", "24/20(2) 8/4(2)"),
    (position({6: 2}, {23: 1, 1: 2}, "w 41"), "6/2,6/5", "6/5 6/2*"),
    (position({13: 1}, {17: 1, 1: 2}, "w 53"), "13/8,8/5", "13/8*/5")])
def test_people_see_plays_as_they_write_them(text, token, seen):
    legal = show("--position", text)["legal"]
    assert {move["token"]: move["move"] for move in legal}[token] == seen
    assert show("--position", text, seen) == show("--position", text, token.replace(",", " "))


@pytest.mark.parametrize("opponent", ["C2", "random", "U"])
def test_a_resignation_gives_up_what_is_certain(opponent):
    played = play("U", opponent, "--position", CERTAIN_GAMMON, typed=["resign"])
    assert (played["result"], played["points"], played["ending"]) == ("0-1", 2, "resignation")


def test_too_small_a_resignation_is_refused():
    likely_gammon = position({6: 5, 8: 5, 13: 4, 25: 1}, dict.fromkeys(range(1, 7), 2), "w 21")
    done = run("play", "backgammon", "U", "C2", "--position", likely_gammon,
               stdin="resign\nresign half\nresign gammon\n")
    assert "Black refuses a single, for 1 point" in done.stdout
    assert "single, gammon or backgammon, not 'half'" in done.stdout
    assert "Black wins 2 points: White resigned" in done.stdout
    assert play("U", "U", "--position", likely_gammon, typed=["resign", "no"])["result"] == "*"


def test_a_match_goes_on_after_a_resignation_and_after_a_resume():
    first = play("U", "U", *to(3), "--save", "a.pgn", typed=["resign", "yes"])
    assert first["result"] == "*" and "next-game" in first["moves"]
    last = run_json("play", "--resume", "a.pgn", stdin="resign backgammon\n")
    assert last["moves"][:len(first["moves"])] == first["moves"]
    assert (last["points"], last["reason"]) == (1, "the match to 3")


def test_a_match_is_one_result_of_a_batch_and_an_engine_plays_it():
    engine = {"name": "engine", "type": "engine", "command": str(LAUNCHER),
              "args": ["engine", "backgammon"], "depth": 1}
    result = play_batch([engine, {"name": "own", "type": "computer", "depth": 1}],
                        game="backgammon", games=4, top={"options": {"cube": True, "match": 5}})
    assert result["games"] == 4 and not any(player["faults"] for player in result["players"])
    text = " ".join(Path("out/games.pgn").read_text().split())
    assert len(re.findall(r"wins: the match to 5, \d+-\d+", text)) == 4
    assert any("next-game" in moves for _, moves in records())


def test_a_network_is_trained_without_stakes_and_serves_with_them():
    assert "train without the option 'cube'" in refusal("train", write_config(
        game="backgammon", options={"cube": True}, train={"games": 4}), "--out", "run")
    released = DATA / "releases" / "0.1.0" / "files" / "weights" / "backgammon-network.txt.xz"
    Path("old.txt").write_bytes(lzma.decompress(released.read_bytes()))
    assert run_json("analyze", "backgammon", *to(7), *OPENED, "--depth", 1, "--weights",
                    "old.txt")["token"] == "roll"
