"""Shogi: its rules, its notations, and KIF and CSA."""

from pathlib import Path

import pytest

from conftest import refusal, run, run_json
from fairy import differences

BUSIEST = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"
ENTERED = "K+R+BGGSS2/PPPP5/9/9/9/9/9/9/4k4 b {} 1"


def show(*moves, position=None, notation="western"):
    return run_json("show", "shogi", *moves, "--option", f"notation={notation}",
                    *(["--position", position] if position else []))


def tokens(position):
    return {move["token"] for move in show(position=position)["legal"]}


def test_the_published_move_counts():
    assert [run_json("perft", "shogi", depth)["nodes"] for depth in range(1, 6)] == [
        30, 900, 25470, 719731, 19861490]
    assert [run_json("perft", "shogi", depth, "--position", BUSIEST)["nodes"]
            for depth in range(1, 4)] == [593, 105677, 53393368]


@pytest.mark.parametrize("start", [None, BUSIEST])
def test_random_games_have_fairy_stockfishs_moves(start):
    for state, only_theirs, only_ours in differences("shogi", "usi", 12, 250, start):
        assert only_ours <= {"win"}, state.text()
        for move in only_theirs:
            assert "may not give mate" in refusal("show", "shogi", "--position", state.text(), move)


@pytest.mark.parametrize("position, move, reason", [
    ("4k4/9/9/9/9/9/4P4/9/4K4 b P 1", "P*5e", "already has one of your pawns"),
    ("4k4/9/9/9/9/9/9/9/4K4 b PLN 1", "N*1b", "could never move"),
    ("4k4/9/9/9/9/9/9/9/4K4 b PLN 1", "L*1a", "could never move"),
    ("7nk/7n1/8G/9/9/9/9/9/4K4 b P 1", "P*1b", "may not give mate"),
    ("4k4/9/9/9/9/9/9/9/4K4 b - 1", "G*5e", "no gold in hand"),
    ("4k4/P8/9/9/9/9/9/9/4K4 b - 1", "９一歩(92)", "must promote"),
    ("4k4/9/9/9/P8/9/9/9/4K4 b - 1", "９四歩成(95)", "cannot promote")])
def test_a_forbidden_move_is_explained(position, move, reason):
    assert reason in refusal("show", "shogi", "--position", position, move)


def test_a_dropped_pawn_may_check_if_it_can_be_taken_but_not_by_a_pinned_piece():
    assert "P*1b" in tokens("7gk/7n1/8G/9/9/9/9/9/4K4 b P 1")
    assert "P*1b" not in tokens("R6gk/7n1/8G/9/9/9/9/9/4K4 b P 1")
    assert "P*5e" in tokens("4k4/9/9/9/9/9/4+P4/9/4K4 b P 1")


def test_the_fourth_repetition_draws_unless_one_side_has_always_checked():
    shuffle = ["5i5h", "5a5b", "5h5i", "5b5a"]
    assert show(*shuffle * 2, *shuffle[:3])["result"] == "*"
    assert show(*shuffle * 3)["reason"] == "fourfold repetition"
    checked = show(*["2i1i", "1a2a", "1i2i", "2a1a"] * 3, position="8k/9/9/9/9/9/9/9/K6R1 b - 1")
    assert (checked["result"], checked["reason"]) == ("0-1", "perpetual check")


def test_the_declaration_needs_28_points_for_sente_and_27_for_gote():
    assert "win" in tokens(ENTERED.format("RB")) and "win" not in tokens(ENTERED.format("R4P"))
    assert "win" not in tokens(ENTERED.format("RB4P").replace("PPPP5", "PPP6"))
    assert "win" in tokens("4K4/9/9/9/9/9/9/5pppp/2ssgg+b+rk w r4p 1")
    assert "win" not in tokens("4K4/9/9/9/9/9/9/5pppp/2ssgg+b+rk w r3p 1")
    assert show("win", position=ENTERED.format("RB"))["result"] == "1-0"
    assert run_json("analyze", "shogi", "--position", ENTERED.format("RB"), "--depth", 2)[
        "token"] == "win"


@pytest.mark.parametrize("moves", [
    "7g7f 3c3d 8h2b+ 3a2b B*4e", "P-7f p-3d Bx2b+ Sx2b B*4e", "P76 P34 Bx22+ Sx22 B'45",
    "７六歩 △３四歩(33) ２二角成 同　銀 ４五角打", "+7776FU 3334FU +8822UM 3122GI +0045KA"])
def test_every_notation_is_read(moves):
    assert show(*moves.split(" "))["position"] == (
        "lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6")


def test_a_declared_win_is_part_of_the_position_text():
    text = show("win", position=ENTERED.format("RB"))["position"]
    assert text == ENTERED.format("RB") + " moves win" and show(position=text)["result"] == "1-0"
    assert "cannot declare" in refusal("show", "shogi", "--position",
                                       ENTERED.format("R") + " moves win")


def test_moves_are_written_in_the_notation_that_is_chosen():
    def names(notation):
        return {move["move"] for move in show("7g7f", "3c3d", notation=notation)["legal"]}
    assert {"Bx2b+", "Bx2b=", "G6i-5h", "P-2f"} <= names("western")
    assert {"２二角成(88)", "２六歩(27)"} <= names("japanese")
    assert "G6i-5h" in refusal("show", "shogi", "G-5h")


@pytest.mark.parametrize("position, reason", [
    ("4k4/9/9/9/9/9/9/9/4K4 b 19P 1", "only 18 pawns"), ("4k4/9/9/9/9/9/9/4K4 b - 1", "9 ranks"),
    ("4k4/9/9/9/9/9/9/9/4K5 b - 1", "rank i"),
    ("4k4/4G4/9/9/9/9/9/9/4K4 b - 1", "Gote is in check"),
    ("4k4/9/9/P8/P8/9/9/9/4K4 b - 1", "two pawns on file 9")])
def test_an_impossible_position_is_refused(position, reason):
    assert reason in refusal("show", "shogi", "--position", position)


KIF = """\
開始日時：2026/03/16 09:00
棋戦：練習対局
備考：表の例
手合割：平手
先手：甲
後手：乙
手数----指手---------消費時間--
*対局の前
   1 ７六歩(77)   ( 0:16/00:00:16)
   2 ３四歩(33)   ( 1:02/00:01:02)+
*角道を開ける {よくある手}
   3 ２二角成(88) ( 0:03/00:00:19)+
   4 同　銀(31)   ( 0:01/00:01:03)
   5 投了         ( 0:09/00:00:28)
まで4手で後手の勝ち

変化：3手
   3 ２六歩(27)   ( 0:00/00:00:16)

変化：2手
   2 ８四歩(83)
   3 ６八銀(79)
"""
CSA = """\
V2.2
N+甲
N-乙
$EVENT:練習対局
PI82HI22KA
-
-3334FU,T5
'*一手目
+7776FU
T12
%TIME_UP
"""


def replayed(file):
    return run_json("replay", file)["games"]


@pytest.mark.parametrize("encoding, newline", [("cp932", "\r\n"), ("utf-8", "\n"),
                                               ("utf-8-sig", "\r\n"), ("utf-16", "\n")])
def test_kif_is_read_whole(encoding, newline):
    Path("game.kif").write_text(KIF, encoding=encoding, newline=newline)
    [game] = replayed("game.kif")
    assert [move["token"] for move in game["moves"]] == ["7g7f", "3c3d", "8h2b+", "3a2b"]
    assert game["result"] == "0-1" and game["tags"].items() >= {
        "Sente": "甲", "Event": "練習対局", "Date": "2026.03.16", "KIF_1": "備考：表の例"}.items()
    second, third = game["moves"][1:3]
    assert second["seconds"] == 62 and second["comment"] == "角道を開ける {よくある手}"
    assert len(second["variations"][0]) == 2 and len(third["variations"][0]) == 1


@pytest.mark.parametrize("text, name, forms", [
    (KIF, "game.kif", ["kif", "pgn"]), (CSA + "/\n" + CSA, "game.csa", ["csa", "kif", "pgn"])])
def test_a_record_is_saved_with_nothing_lost(text, name, forms):
    Path(name).write_text(text, encoding="cp932")
    games = replayed(name)
    assert len(games) == 1 + text.count("/\n")
    for form in forms:
        run("replay", name, "--save", f"saved.{form}")
        # A variation's moves are given as they were written, so compare in the first form.
        run("replay", f"saved.{form}", "--save", f"{form}-{name}")
        for game, saved in zip(games, replayed(f"{form}-{name}"), strict=True):
            assert saved["moves"] == game["moves"] and saved["start"] == game["start"]
            assert saved["tags"].items() >= game["tags"].items()


def test_csa_with_a_handicap():
    Path("game.csa").write_text(CSA)
    [game] = replayed("game.csa")
    assert game["start"].startswith("lnsgkgsnl/9/ppppppppp") and " w " in game["start"]
    assert game["result"] == "1-0" and [move["seconds"] for move in game["moves"]] == [5, 12]


def test_a_mating_problem_has_a_diagram_and_one_king():
    empty = "| ・ ・ ・ ・ ・ ・ ・ ・ ・|"
    rows = ["| ・ ・ ・ ・v玉 ・ ・ ・ ・|一", empty, "| ・ ・ ・ ・ と ・ ・ ・ ・|三", *[empty] * 6]
    Path("problem.kif").write_text("\n".join(
        ["後手の持駒：歩十七　角", *rows, "先手の持駒：金二", "1 ５二金打", "2 詰み"]))
    [game] = replayed("problem.kif")
    assert (game["start"], game["result"]) == ("4k4/9/4+P4/9/9/9/9/9/9 b 2Gb17p 1", "1-0")


def test_a_bad_move_is_named_with_its_line():
    Path("game.kif").write_text(KIF.replace("同　銀(31)", "同　金(41)"))
    assert "game.kif:13" in run("replay", "game.kif", status=2).stderr


@pytest.mark.parametrize("form", ["kif", "csa"])
def test_a_game_is_saved_and_resumed(form):
    first = run_json("play", "shogi", "U", "C1", "--seed", 1, "--save", f"game.{form}",
                     stdin="7g7f\n")
    resumed = run_json("play", "--resume", f"game.{form}", stdin="2g2f\n")
    assert resumed["moves"][:2] == first["moves"] and len(resumed["moves"]) == 4
    assert replayed(f"game.{form}")[0]["plies"] == 4


HEADING = "手合割：平手\n手数----指手---------消費時間--\n"
TWO_MOVES = HEADING + "1 ７六歩(77)\n2 ３四歩(33)\n"


@pytest.mark.parametrize("last", ["3 ２六步(27)\n4 投了\n", "3 ２六\n"])
def test_a_numbered_line_that_is_no_move_is_refused(last):
    Path("game.kif").write_text(TWO_MOVES + last)
    assert "game.kif:5" in refusal("replay", "game.kif")


@pytest.mark.parametrize("form, ending", [("kif", "3 反則負け"), ("kifu", "3 反則負け"),
                                          ("csa", "%ILLEGAL_MOVE")])
def test_an_illegal_move_stays_the_fault_of_who_made_it(form, ending):
    Path("game.kif").write_text(TWO_MOVES + "3 ７五歩打\n4 反則勝ち\n")
    run("replay", "game.kif", "--save", f"saved.{form}")
    assert ending in Path(f"saved.{form}").read_text()
    assert replayed(f"saved.{form}")[0]["result"] == "0-1"


@pytest.mark.parametrize("summary, result", [
    ("後手の勝ち", "0-1"), ("時間切れにより後手の勝ち", "0-1"), ("後手の反則負け", "1-0"),
    ("千日手", "1/2-1/2"), ("中断", "*")])
def test_the_summary_gives_a_result_that_the_moves_leave_out(summary, result):
    Path("game.kif").write_text(f"{TWO_MOVES}まで2手で{summary}\n")
    run("replay", "game.kif", "--save", "saved.kif")
    assert [replayed(file)[0]["result"] for file in ("game.kif", "saved.kif")] == [result] * 2


@pytest.mark.parametrize("before, move, token", [
    ([], "５八金右", "4i5h"), ([], "５八金左", "6i5h"), (["7g7f"], "５二金右", "6a5b"),
    (["4i5h", "3c3d"], "６八金寄", "5h6h"), (["4i5h", "3c3d"], "６八金上", "6i6h"),
    (["4i5h", "3c3d"], "６八金直", "6i6h")])
def test_japanese_marks_tell_pieces_apart(before, move, token):
    assert show(*before, move)["position"] == show(*before, token)["position"]


def test_ki2_is_read():
    Path("game.ki2").write_text(
        "先手：甲\n後手：乙\n\n▲７六歩    △３四歩    ▲２二角成  △同　銀\n*角換わり\n▲５八金右\n"
        "まで5手で先手の勝ち\n\n変化：4手\n△同　飛\n", encoding="cp932")
    [game] = replayed("game.ki2")
    assert [move["token"] for move in game["moves"]] == ["7g7f", "3c3d", "8h2b+", "3a2b", "4i5h"]
    assert game["result"] == "1-0" and game["moves"][3]["comment"] == "角換わり"
    assert len(game["moves"][3]["variations"]) == 1
