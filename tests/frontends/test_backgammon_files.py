"""`.mat` and SGF, against GNU Backgammon in both directions."""

import re
from pathlib import Path

import pytest

from conftest import DATA, refusal, run, run_json
from gnubg import PEOPLE, gnubg, last_ids
from test_backgammon import START
from test_backgammon_cube import play, to

FAULTS = DATA / "faults"


def games_in(file, *flags, status=0):
    return run_json("replay", file, *flags, status=status)["games"]


def outline(file):
    return [(game["tags"]["White"], game["tags"]["Black"], game["result"],
             game["tags"].get("Points", "1"), game["position"]) for game in games_in(file)]


@pytest.mark.parametrize("flags", [[], ["--game", "backgammon"]])
def test_the_players_keep_their_sides(flags):
    games = games_in(FAULTS / "two-games.mat", *flags)
    assert [(game["tags"]["White"], game["tags"]["Black"], game["result"]) for game in games] == [
        ("Ann", "Bob", "1-0"), ("Ann", "Bob", "0-1")]
    dropped, = games_in(FAULTS / "cube.mat", *flags)
    assert dropped["result"] == "1-0" and dropped["position"].endswith(" drop")
    assert games_in(FAULTS / "backgammon.sgf", *flags)[0]["plies"] == 4


@pytest.mark.parametrize("change", [
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.encode("utf-16"),
    lambda text: re.sub(" {20,}", "\t\t\t", text).encode(),
    lambda text: text.replace(" 3 point match", "3 point match").rstrip().encode(),
    lambda text: text.replace("Wins 1 point", "Wins 1 point and the match").encode()])
def test_a_match_as_people_save_it(change):
    Path("a.mat").write_bytes(change((FAULTS / "two-games.mat").read_text()))
    assert outline("a.mat") == outline(FAULTS / "two-games.mat")


@pytest.mark.parametrize("old, new, cause", [
    ("13/7 8/7                53", "13/7 8/6                53", ":10: '13/7 8/6' is not a legal"),
    ("61: 13/7 8/7                53", "61:                         53", ":10: White's roll of 61"),
    ("53: 8/3 6/3", "Beavers => 4", ":10: Plyboard does not play beavers"),
    ("Ann : 0 ", "Ann : 3 ", ":8: at 3-0, a match to 3 is over"),
    ("      Wins 1 point\n\n", "      Wins\n\n", ":11: 'Wins' must give its points")])
def test_a_bad_game_is_named_and_the_next_is_read(old, new, cause):
    Path("a.mat").write_text((FAULTS / "two-games.mat").read_text().replace(old, new, 1))
    bad, good = games_in("a.mat", status=2)
    assert cause in bad["error"] and good["result"] == "0-1"


@pytest.mark.parametrize("session", ["match 5", "match 1", "session"])
def test_we_read_what_gnubg_plays(session):
    quick = [f"set player {side} {setting}" for side in (0, 1) for setting in (
        "gnubg", "chequer evaluation plies 0", "cube evaluation plies 0",
        "cube evaluation noise 0.3")]
    stop = ["set automatic game off"] if session == "session" else []
    printed = gnubg("set seed 3", "set display off", *quick, *stop, f"new {session}",
                    "set player 0 name Zoë", "set player 1 name Bob", "export match mat a.mat",
                    "save match a.sgf", "show score")
    games = outline("a.mat")
    assert {game[:2] for game in games} == {("Zoë", "Bob")}
    assert [(*game[:4], game[4][:14]) for game in games] == [
        (*game[:4], game[4][:14]) for game in outline("a.sgf")]
    score = [sum(int(game[3]) for game in games if game[2] == result) for result in ("1-0", "0-1")]
    assert f"is: Zoë {score[0]}, Bob {score[1]}" in printed


@pytest.mark.parametrize("kind, command", [("mat", "import mat"), ("sgf", "load match")])
def test_gnubg_reads_what_we_play(kind, command):
    players = [f"computer:level=0,name={name}" for name in ("Ann", "Bob")]
    played = play(*players, *to(25), "--seed", 2, "--save", f"a.{kind}")
    games = outline(f"a.{kind}")
    assert len(games) == played["moves"].count("next-game") + 1 > 2
    assert games[-1][4] == played["position"]
    printed = gnubg(*PEOPLE, f"{command} a.{kind}", "show score", "export match mat back.mat")
    assert "nvalid" not in printed and "nrecognized" not in printed
    assert outline("back.mat") == games


def test_games_of_one_match_share_its_heading_in_either_format():
    run("replay", FAULTS / "two-games.mat", "--save", "a.sgf")
    run("replay", "a.sgf", "--save", "b.mat")
    run("replay", "b.mat", "--save", "c.pgn")
    run("replay", "b.mat", "--number", 2, "--save", "d.mat")
    assert Path("b.mat").read_text().count("point match") == 1
    assert outline("c.pgn") == outline(FAULTS / "two-games.mat")
    assert outline("d.mat") == outline("c.pgn")[1:]


def test_a_match_goes_on_in_its_file():
    play("U", "U", *to(5), "--save", "a.mat", typed=["resign", "yes"])
    run("play", "--resume", "a.mat", "backgammon", "C0", "C0", "--json")
    assert len(outline("a.mat")) > 1 and Path("a.mat").read_text().count("point match") == 1


def test_a_position_that_was_set_up_needs_sgf():
    ids = "sGfwATDgc/ABMA:AQHgACAAIAAE"
    play("U", "U", "--position", ids, "--save", "a.pgn", typed=["double", "take"])
    assert "save it as .sgf" in refusal("replay", "a.pgn", "--save", "a.mat")
    run("replay", "a.pgn", "--save", "a.sgf")
    ours = games_in("a.sgf")[0]["position"]
    assert ours == games_in("a.pgn")[0]["position"] and not ours.startswith(START)
    assert last_ids(gnubg(*PEOPLE, "load match a.sgf", "show board"))[:14] == ours[:14]


def test_a_board_downloads_in_each_format_and_a_resignation_awaits_its_answer(server):
    board = server.board("backgammon", options={"cube": "true", "match": "3"})
    offered = server.post(f"{board}/resign", side=0, grade=2)
    assert offered["resignation"] == {"side": 0, "grade": 2, "points": 2}
    assert server.post(f"{board}/resign", accept=False)["resignation"] is None
    server.post(f"{board}/resign", 409, accept=True)
    assert server.post(f"{board}/resign", side=0, grade=3)["result"] == "0-1"
    for kind, start in (("", b"[Event"), ("mat", b"; [Player 1"), ("sgf", b"(;FF[4]GM[6]")):
        assert server.send("GET", f"/api/{board}/record?format={kind}")[1].startswith(start)
    assert "pgn, mat or sgf" in server.get(f"{board}/record?format=xg", 400)["error"]
