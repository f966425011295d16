"""Xiangqi: its rules, its notations, and its PGN."""

from pathlib import Path

import pytest

from conftest import refusal, run, run_json
from fairy import differences

OPENED = "rnbakabr1/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R w - - 4 3"


def show(*moves, position=None, notation="wxf"):
    return run_json("show", "xiangqi", *moves, "--option", f"notation={notation}",
                    *(["--position", position] if position else []))


def test_the_published_move_counts():
    assert [run_json("perft", "xiangqi", depth)["nodes"] for depth in range(1, 5)] == [
        44, 1920, 79666, 3290240]


def test_random_games_have_fairy_stockfishs_moves():
    for state, only_theirs, only_ours in differences("xiangqi", "uci", 20, 300):
        assert not only_theirs and not only_ours, state.text()


def test_the_generals_may_not_face_each_other_and_stalemate_loses():
    assert "facing the other" in refusal("show", "xiangqi", "--position",
                                         "4k4/9/9/9/9/4N4/9/9/9/4K4 w", "e5d7")
    stalemate = show("a8a9", position="3k5/9/R8/9/9/9/9/9/9/4K4 w")
    assert (stalemate["result"], stalemate["reason"]) == ("1-0", "stalemate")


@pytest.mark.parametrize("position, cycle, result, reason", [
    ("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a9a10 d10d9 a10a9 d9d10", "0-1", "perpetual check"),
    # A chariot chases a cannon, which a chariot then protects.
    ("3k5/9/2c6/9/9/1R7/9/9/9/5K3 w", "b5c5 c8b8 c5b5 b8c8", "0-1", "perpetual chase"),
    ("3k5/9/2c5r/9/9/1R7/9/9/9/5K3 w", "b5c5 c8b8 c5b5 b8c8", "1/2-1/2", "threefold repetition"),
    # Chariot against chariot is an offer to exchange.
    ("3k5/9/2r6/9/9/1R7/9/9/9/5K3 w", "b5c5 c8b8 c5b5 b8c8", "1/2-1/2", "threefold repetition"),
    # A cannon may not chase a chariot even if that is protected.
    ("3k5/9/2r5r/9/1PP6/9/9/1C7/9/5K3 w", "b3c3 c8b8 c3b3 b8c8", "0-1", "perpetual chase"),
    # A soldier may chase, and a soldier at home may be chased.
    ("3k5/9/2c6/1P7/9/9/9/9/9/5K3 w", "b7c7 c8b8 c7b7 b8c8", "1/2-1/2", "threefold repetition"),
    ("3k5/9/9/p1p6/9/9/2R6/9/9/5K3 w", "c4a4 d10d9 a4c4 d9d10", "1/2-1/2", "threefold repetition")])
def test_who_loses_by_a_repetition(position, cycle, result, reason):
    assert show(*(cycle.split() * 2)[:-1], position=position)["result"] == "*"
    ended = show(*cycle.split() * 2, position=position)
    assert (ended["result"], ended["reason"]) == (result, reason)


def test_the_draws_by_count_and_by_material():
    assert show("a1a2", position="3k5/9/9/9/9/9/9/9/9/R4K3 w - - 99 80")["result"] == "1/2-1/2"
    assert show(position="3k5/4a4/9/9/9/9/9/4B4/9/5K3 w")["result"] == "1/2-1/2"


@pytest.mark.parametrize("moves", [
    "h3e3 h10g8 h1g3 i10h10", "C2=5 H8+7 H2+3 R9=8", "c2.5 n8+7 n2+3 r9.8",
    "H2-E2 H9-G7 H0-G2 I9-H9",
    "炮二平五 马８进７ 马二进三 车９平８", "炮二平五 馬8進7 傌二進三 車9平8"])
def test_every_notation_is_read(moves):
    assert show(*moves.split())["position"] == OPENED


@pytest.mark.parametrize("position, token, wxf, chinese, others", [
    ("3k5/9/9/9/R8/9/R8/9/9/5K3 w", "a6b6", "R+=8", "前車平八", ["+R=8", "前车平八"]),
    ("3k5/9/r8/9/r8/9/9/9/9/5K3 b", "a8a9", "R--1", "後車退１", ["-R-1", "后车退1"]),
    ("3k5/9/4P4/4P4/4P4/9/9/9/9/5K3 w", "e7f7", "25=4", "中兵平四", ["Pb=4", "二兵平四"]),
    ("3k5/9/2P3P2/2P3P2/9/9/9/9/9/5K3 w", "c8c9", "17+1", "前七進一", ["+7+1"]),
    ("5k3/9/9/9/9/9/9/3A5/9/3AK1R2 w", "d3e2", "A6-5", "仕六退五", ["前仕退五"])])
def test_pieces_on_one_file(position, token, wxf, chinese, others):
    for notation, name in [("wxf", wxf), ("chinese", chinese)]:
        assert [move["move"] for move in show(position=position, notation=notation)["legal"]
                if move["token"] == token] == [name]
    for name in (wxf, chinese, *others):
        # The move number keeps a leading `-` from being taken for a flag.
        after = show(f"1.{name}", position=position)["position"]
        assert after == show(token, position=position)["position"]


@pytest.mark.parametrize("position, reason", [
    ("4k4/9/9/9/9/9/9/9/9/4K4 w", "faces the other"),
    ("4k4/9/9/9/9/9/9/9/9/K8 w", "cannot reach a1"),
    ("4k4/9/9/9/9/9/9/9/3K5 w", "10 ranks"), ("4k4/9/9/9/9/9/9/9/9/9 w", "Red has no general")])
def test_an_impossible_position_is_refused(position, reason):
    assert reason in refusal("show", "xiangqi", "--position", position)


@pytest.mark.parametrize("tag, moves, encoding", [
    ("", "1. 炮二平五 {当头炮}\n   马８进７\n2. 马二进三\n   车９平８", "gbk"),
    ("", "1.炮二平五 {当头炮} 马８进７ 2．马二进三 车９平８", "utf-8-sig"),
    ('[Format "WXF"]', "1. C2.5 {当头炮} H8+7 2. H2+3 R9.8", "utf-8"),
    ('[Format "ICCS"]', "1. H2-E2 {当头炮} H9-G7 2. H0-G2 I9-H9", "gbk"),
    ('[Format "ICCS"]', "1. h2e2 {当头炮} h9g7 2. h0g2 i9h9", "utf-8"),
    ("", "1. h2e2 {当头炮} h9g7 2. h0g2 i9h9", "utf-8"),
    ("", "1. h3e3 {当头炮} h10g8 2. h1g3 i10h10", "utf-8")])
def test_pgn_is_read_and_saved(tag, moves, encoding):
    text = ('[Game "Chinese Chess"]\n[Event "练习赛"]\n[Red "红方"]\n[Result "1-0"]\n'
            f'{tag}\n{moves}\n1-0\n')
    Path("game.pgn").write_text(text * 2, encoding=encoding)
    run("replay", "game.pgn", "--save", "saved.pgn")
    for file in ("game.pgn", "saved.pgn"):
        games = run_json("replay", file)["games"]
        assert [(game["position"], game["result"], game["tags"]["Red"], game["moves"][0]["comment"])
                for game in games] == [(OPENED, "1-0", "红方", "当头炮")] * 2


@pytest.mark.parametrize("move, token", [("一兵平八", "c8b8"), ("三兵平八", "a8b8"),
                                         ("五兵平八", "a6b6"), ("Pd=8", "a7b7"), ("29=8", "a7b7")])
def test_soldiers_in_two_tandems_are_numbered_through_both(move, token):
    position = "4k4/9/P1P6/P1P6/P8/9/9/9/9/3K5 w"
    assert show(move, position=position)["position"] == show(token, position=position)["position"]


PLAYERS = '[Event "練習"]\n[Red "紅方"]\n[Black "黑方"]\n\n'
NAMED = '[Game "Chinese Chess"]\n' + PLAYERS


def test_gbk_that_does_not_name_its_game_is_not_taken_for_prose():
    Path("game.pgn").write_text(PLAYERS + "1. 炮二平五 馬８進７\n1-0\n", encoding="gbk")
    assert "game.pgn:5: these moves are not in UTF-8" in refusal("replay", "game.pgn")
    assert len(run_json("replay", "game.pgn", "--game", "xiangqi")["games"][0]["moves"]) == 2


def test_a_game_that_is_added_to_a_gbk_file_keeps_its_names():
    for name in ("game.pgn", "all.pgn"):
        Path(name).write_text(NAMED + "1. 炮二平五 馬８進７\n1-0\n", encoding="gbk")
    run("replay", "game.pgn", "--save", "all.pgn")
    assert [game["tags"]["Red"] for game in run_json("replay", "all.pgn")["games"]] == ["紅方"] * 2


def test_big5_gets_a_warning():
    Path("game.pgn").write_text(NAMED + "1. H2-E2 H9-G7\n1-0\n", encoding="big5")
    assert "neither UTF-8 nor GB18030" in run("replay", "game.pgn").stderr
    Path("game.pgn").write_text(NAMED + "1. 炮二平五 馬８進７\n1-0\n", encoding="big5")
    assert "neither UTF-8 nor GB18030" in run("replay", "game.pgn", status=2).stderr
