"""Draughts in its three variants, PDN's GameType, and checkers' ballot."""

from pathlib import Path

import pytest

from batches import play_batch, randoms
from conftest import reference, refusal, run, run_json

import plyboard

WOLDOUBY = "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46"


def show(variant, position, *moves):
    return run_json("show", "draughts", "--variant", variant, "--position", position, *moves)


def legal(variant, position):
    return {move["move"]: move["position"] for move in show(variant, position)["legal"]}


@pytest.mark.parametrize("variant, position, counts", [
    ("international", None, [9, 81, 658, 4265, 27117, 167140, 1049442, 6483961]),
    ("international", WOLDOUBY, [14, 55, 1168, 5432, 87195, 629010, 9041010]),
    ("brazilian", None, [7, 49, 302, 1469, 7473, 37628, 187302, 907830, 4431766]),
    ("russian", None, [7, 49, 302, 1469, 7482, 37986, 190146, 929899, 4570586])])
def test_the_published_move_counts(variant, position, counts):
    flags = "--variant", variant, *(["--position", position] if position else [])
    assert [run_json("perft", "draughts", depth + 1, *flags)["nodes"]
            for depth in range(len(counts))] == counts


def test_only_russian_draughts_may_take_fewer():
    position = "W:Wa1,h2:Bb2,d4,g3"
    assert set(legal("brazilian", position)) == {"a1xe5"}
    assert set(legal("russian", position)) == {"a1xe5", "h2xf4"}
    assert "the most pieces" in refusal("show", "draughts", "--variant", "brazilian",
                                        "--position", position, "h2xf4")


def test_a_man_that_passes_the_far_row():
    position = "W:Wb6:Bc7,e7,a3"
    assert legal("brazilian", position) == {"b6xf6": "B:Wf6:Ba3"}
    assert legal("russian", position) == {
        "b6xf6": "B:WKf6:Ba3", "b6xg5": "B:WKg5:Ba3", "b6xh4": "B:WKh4:Ba3"}


def test_a_king_must_land_where_it_can_go_on():
    assert set(legal("russian", "W:WKa1:Bc3,f4,a7")) == {"a1xg3", "a1xh2"}


def test_captures_with_the_same_ends_are_written_by_their_routes():
    moves = legal("international", WOLDOUBY)
    assert len(set(moves.values())) == 14 and all(name.count("x") > 1 for name in moves
                                                  if name[:3] == "17x" and name[-3:] == "x17")
    for name, after in moves.items():
        assert show("international", WOLDOUBY, name)["position"] == after


def plies_until_drawn(variant, position):
    """Of moves by kings that offer no capture and repeat nothing."""
    state = plyboard.game("draughts", variant=variant).parse(position)
    seen = [state.text()]

    def is_quiet(move):
        state.push(move)
        quiet = state.text() not in seen and state.text().count("K") == position.count("K") and all(
            "x" not in reply.token for reply in state.legal_moves())
        state.pop()
        return quiet
    while state.result == "*":
        squares = state.text().replace(":W", ",").replace(":B", ",").split(",")
        kings = [square[1:] for square in squares
                 if square.startswith("K")]
        state.push(next(move for move in state.legal_moves()
                        if move.token.split("-")[0] in kings and is_quiet(move)))
        seen.append(state.text())
    assert state.result == "1/2-1/2"
    return len(seen) - 1


@pytest.mark.parametrize("variant, position, plies", [
    ("international", "W:WK47,K48:BK3,K4", 50), ("international", "W:WK47,K48,36:BK4", 32),
    ("international", "W:WK47,K48:BK3", 10), ("brazilian", "W:WKc1,Ke1,a3:BKd8,Kf8", 40),
    ("brazilian", "W:WKc1,Ke1:BKd8,Kf8", 10), ("russian", "W:WKc1,Ke1:BKd8,Kf8", 30),
    ("russian", "W:WKc1,Ke1:BKd8", 10), ("brazilian", "W:WKc1,Ke1:BKb8,h8", 10)])
def test_the_counts_that_draw(variant, position, plies):
    assert plies_until_drawn(variant, position) == plies


def test_a_lone_king_draws_on_the_long_diagonal():
    moves = "c1-a3 h8-g7 a3-c1 g7-a1 e1-f2 a1-h8 f2-e1 h8-g7 g1-h2 g7-a1".split()
    position = "W:WKc1,Ke1,Kg1:BKh8"
    assert show("russian", position, *moves[:-1])["result"] == "*"
    assert "long diagonal" in show("russian", position, *moves)["reason"]


@pytest.mark.parametrize("variant", ["international", "brazilian", "russian"])
def test_its_tables_agree_with_their_moves_and_with_the_solver(variant):
    game = "draughts", "--variant", variant
    made = run_json("tables", "make", *game, "--pieces", 3, "--out", "tables")
    assert run_json("tables", "verify", *game, "--out", "tables")["positions"] == made["positions"]
    ten = variant == "international"
    for position in (["W:WK46:BK5", "B:WK46:BK5", "W:WK47,K49:BK3"] if ten else
                     ["W:WKa1:BKh8", "W:WKc1,Ke1:BKd8", "W:Wc3:Bf6"]):
        solve = "solve", *game, "--position", position
        assert run_json(*solve, "--tablebases", "tables")["table"] == run_json(*solve)["value"]


@pytest.mark.parametrize("tags, moves, game, written", [
    ('[GameType "20"]', "1. 32-28 19-23 2. 28x19 14x23 2-0", "draughts", "20"),
    ('[GameType "20,W,10,10,N2,0"]', "1. 32-28 19-23 2. 28x19 14x23 2-0", "draughts",
     "20,W,10,10,N2,0"),
    ("", "1.32-28 17-21 2.37-32 12-17 3.41-37 7-12 4.46-41 1- 7 2-0", "draughts", "20"),
    ('[GameType "25"]', "1. c3-d4 f6-e5 2. d4:f6 g7:e5 1-0", "draughts", "25"),
    ('[GameType "26,W,8,8,A0,0"]', "1. c3-d4 f6-e5 2. d4xf6 g7xe5 1-0", "draughts",
     "26,W,8,8,A0,0"),
    ('[GameType "21"]', "1. 11-15 22-18 2. 15x22 25x18 1-0", "checkers", "21")])
def test_pdn_is_told_apart_and_saved_with_its_game_type(tags, moves, game, written):
    Path("game.pdn").write_text(f'[Event "?"]\n[Black "B"]\n[White "W"]\n{tags}\n\n{moves}\n')
    run("replay", "game.pdn", "--save", "saved.pdn")
    [read], [saved] = (run_json("replay", file)["games"] for file in ("game.pdn", "saved.pdn"))
    assert (read["game"], read["result"], saved["tags"]["GameType"]) == (game, "1-0", written)
    assert saved["position"] == read["position"] and "FEN" not in saved["tags"]


def test_another_game_type_is_refused():
    Path("game.pdn").write_text('[GameType "40"]\n\n1. 32-28 19-23 *\n')
    assert "GameType '40'" in run("replay", "game.pdn", status=2).stderr


def test_checkers_starts_from_the_ballot():
    deck = {row.split("\t")[3] for row in reference("checkers/ballots.tsv").read_text().splitlines()
            if row.split("\t")[2] in ("crossboard", "mailplay")}
    play_batch(randoms(), game="checkers", games=2 * 156, openings={"file": "ballot"})
    starts = {" ".join(move["token"] for move in game["moves"][:3])
              for game in run_json("replay", "out/games.pdn")["games"]}
    reached = set()
    for moves in starts:
        state = plyboard.game("checkers").start()
        for move in moves.split():
            state.push(move)
        reached.add(state.text())
    assert reached == deck
    for seed in (1, 2):
        played = run_json("play", "checkers", "U", "U", "--openings", "ballot", "--seed", seed,
                          "--save", f"{seed}.pdn")
        assert played["position"] in deck
        assert run_json("replay", f"{seed}.pdn")["games"][0]["plies"] == 3


def test_a_move_on_8_by_8_may_leave_out_its_first_row():
    short, whole = (run_json("show", "draughts", "--variant", "russian", *moves.split())
                    for moves in ("cd4 fe5 d:f6 g:e5", "c3-d4 f6-e5 d4xf6 g7xe5"))
    assert short["position"] == whole["position"]


def test_a_count_in_a_position_is_not_dropped_in_silence():
    assert "not from 48" in run("show", "draughts", "--position", "W:WK47:BK4,K1:H48:F60").stderr


def test_verify_refuses_the_tables_of_another_variant():
    run("tables", "make", "draughts", "--variant", "russian", "--pieces", 2, "--out", "tables")
    verify = "tables", "verify", "draughts", "--out", "tables"
    assert "agree" in run(*verify).stdout
    assert "russian" in refusal(*verify, "--variant", "brazilian")
