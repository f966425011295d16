"""Go, Hex and Gomoku in SGF."""

import re
from pathlib import Path

import pytest

from conftest import refusal, run, run_json, write_config

ANNOTATED = r"""(;FF[4]GM[1]CA[UTF-8]AP[Other:2]SZ[9]KM[6.50]RU[Japanese]HA[2]AB[cc][gg]
PB[Änn]PW[Bo \] \\ 李]BR[2k]WR[1d]DT[2024-03-09]EV[Club]RE[W+3.5]TM[600]OT[5x30 byo-yomi]
GC[first
second]C[Title]
;W[ee]WL[598.25]TE[1]TR[ee][cc]LB[aa:a\:b]C[A {brace} and a \] bracket, wrap\
ped

[Event "no tag"\]
> quoted
(;GM[1\] is no game]
(;B[ec]ZZ[mine];C[a node alone]N[named];W[];B[tt];W[aa];AE[cc]AW[ba:bb]PL[B];B[de])
(;B[eg]BM[2](;W[dd])(;W[ff];W[fg]))
(;AB[ii]C[what if];W[hh]))
"""


def games_in(text, *flags, status=0):
    Path("in.sgf").write_bytes(text if isinstance(text, bytes) else text.encode())
    return run_json("replay", "in.sgf", *flags, status=status)["games"]


def saved(source, *names):
    """The last file's text, once each has been made from the one before."""
    Path("in.sgf").write_bytes(source if isinstance(source, bytes) else source.encode())
    for before, name in zip(("in.sgf", *names), names):
        run("replay", before, "--save", name)
    return Path(names[-1]).read_text()


def position_after(game, *moves, size):
    return run_json("show", game, *moves, "--option", f"size={size}")["position"]


def on_one_line(text):
    return text.replace("\n", "")


@pytest.mark.parametrize("text, game, size, moves", [
    ("(;GM[1]SZ[9];B[ai];W[ia];B[])", "go", 9, "a1 j9 pass"),
    ("(;B[pd];W[tt])", "go", 19, "q16 pass"),
    ("(\n;\nFileFormat[3] GaMe[1]\nSiZe [5:5]\n;Black[cc] ;White\n[bb])", "go", 5, "c3 b4"),
    ("(;SZ[5](;B[aa](;W[bb](;B[cc]))))", "go", 5, "a5 b4 c3"),
    ("(;GM[11];B[B1];W[swap-pieces];B[k11])", "hex", 11, "b1 swap k11"),
    ("(;GM[11]SZ[5];B[b1];W[swap];B[cd])", "hex", 5, "b1 swap c4"),
    ("(;GM[11]SZ[5];B[b1];W[swap-sides];W[c4])", "hex", 5, "b1 c4"),
    ("(;GM[11]SZ[5];B[b1];W[SWAP];W[c4];B[resign])", "hex", 5, "b1 c4"),
    ("(;GM[11]SZ[5];B[b1];W[swap-pieces];W[c4]PL[B])", "hex", 5, "b1 c4"),
    ("(;FF[4]EV[hex.ch.1]SZ[13];W[ba];B[swap];W[gg])", "hex", 13, "b1 swap g7"),
    ("(;FF[4]\nGM[4];B[hh];W[ia])", "gomoku", 15, "h8 i15"),
    ("(;GM[4]SZ[20];B[tt])", "gomoku", 20, "t1"),
])
def test_moves_are_read_and_written(text, game, size, moves):
    expected = position_after(game, *moves.split(), size=size)
    assert [found["position"] for found in games_in(text)] == [expected]
    assert games_in(saved(text, "out.pgn", "out.sgf"))[0]["position"] == expected


def test_nothing_is_lost_on_the_way_through_pgn():
    direct = saved(ANNOTATED, "direct.sgf")
    assert saved(ANNOTATED, "through.pgn", "back.sgf") == direct == saved(direct, "again.sgf")
    assert r"C[A {brace} and a \] bracket, wrapped" + '\n\n[Event "no tag"\\]\n> quoted\n' in direct
    assert "GC[first\nsecond]" in direct
    for part in ("AP[Other:2]", "KM[6.5]", "RU[Japanese]", "HA[2]", "AB[gg][cc]", "PB[Änn]",
                 r"PW[Bo \] \\ 李]", "BR[2k]", "DT[2024-03-09]", "RE[W+3.5]", "TM[600]",
                 "OT[5x30 byo-yomi]", "WL[598.25]", "TE[1]", r"TR[ee][cc]LB[aa:a\:b]",
                 "(;B[ec]ZZ[mine];N[named]C[a node alone];W[];B[];PL[W];W[aa];",
                 "(;B[eg]BM[2](;W[dd])(;W[ff];W[fg]))", "(;AB[ii]PL[W]C[what if];W[hh])"):
        assert part in on_one_line(direct)
    pgn = " ".join(Path("through.pgn").read_text().split())
    for part in ('[Date "2024.03.09"]', '[Result "0-1"]', '[BlackRank "2k"]', "1... e5 $1",
                 '[Option_komi "6.5"]', "[%clk 0:09:58.25]"):
        assert part in pgn


@pytest.mark.parametrize("given, result", [
    ("B+3.5", "1-0"), ("W+R", "0-1"), ("B+T", "1-0"), ("W+Forfeit", "0-1"), ("B+", "1-0"),
    ("0", "1/2-1/2"), ("Draw", "1/2-1/2"), ("Void", "*"), ("?", "*")])
def test_a_result_is_kept_whatever_the_board_says(given, result):
    text = f"(;SZ[5]KM[0.5]RU[Japanese]RE[{given}];B[cc];W[];B[])"
    assert games_in(text)[0]["result"] == result
    assert run("replay", "in.sgf").stderr == ""
    assert f"RE[{given}]" in saved(text, "out.pgn", "out.sgf")


@pytest.mark.parametrize("charset, codec, name", [
    ("Shift_JIS", "cp932", "本因坊ゾ表"), ("GB2312", "gbk", "柯洁乗乚"), ("Big5", "big5", "許功"),
    ("EUC-KR", "euc-kr", "이세돌"), ("KOI8-R", "koi8-r", "Иван"), ("ISO-8859-1", "latin-1", "José"),
    ("GB2312", "utf-8", "柯洁"), ("UTF-8", "utf-16", "柯洁")])
def test_each_game_is_decoded_as_it_says(charset, codec, name):
    game = f"(;CA[{charset}]SZ[9]PB[{name}];B[aa]C[{name}\n{name}])"
    written = saved((game + game + "\n" + game).encode(codec), "out.sgf")
    assert written.count(f"PB[{name}]") == written.count(f"C[{name}\n{name}]") == 3


@pytest.mark.parametrize("bad, line, cause", [
    ("(;SZ[9]\n;B[aa]\n;W[aa])", 3, "a9"),
    ("(;SZ[9]\n;B[aj])", 2, "'aj' is no point"),
    ("(;SZ[9]\nAB[aa:zz])", 2, "in AB, 'zz' is no point"),
    ("(;SZ[9]\n;B[aa]W[bb])", 2, "two moves"),
    ("(;GM[1]\nSZ[9:13])", 2, "as many rows as columns"),
    ("(;GM[1]\nSZ[25])", 2, "5 to 19"),
    ("(;SZ[9]\n;B[aa]\n;W[bb]", 3, "cut off"),
    ("(;SZ[9]\n;B[aa]C[open\nend", 2, "not closed"),
    ("(;SZ[9]\n;B[aa]C[a [b] c, d])", 2, "must be written"),
    ("(;SZ[9]AB[aa]AW[ab][ba])", 1, "no liberty"),
    ("(;FF[4]\nGM[6];B[31hefe])", 2, "not a legal move"),
    ("(;FF[4]\nGM[10];B[a1])", 2, "Ataxx"),
    ("(;CA[klingon]PB[\xe9])", 1, "character set"),
    ("(;SZ[5]RU[Japanese]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb]\n;W[bb])", 2, "b4"),
    ("(;SZ[9]" + "(;B[])(;B[]" * 201 + ")" * 202, 1, "nested more than 200"),
], ids=lambda value: str(value)[:24])
def test_a_bad_game_is_named_with_its_line_and_the_next_is_read(bad, line, cause):
    first, second = games_in(f"{bad}\n(;GM[11];B[a1])\n".encode("latin-1"), status=2)
    assert first["line"] == line and cause in first["error"] and second["plies"] == 1


def test_a_move_out_of_turn_is_played_with_a_warning():
    assert games_in("(;SZ[5];B[aa]\n;B[bb];W[cc])")[0]["position"].startswith("x..../.x.../..o..")
    assert "in.sgf:2: Black plays b4 out of turn" in run("replay", "in.sgf").stderr


def test_a_long_cycle_needs_other_rules():
    # Black gives two stones and takes one back.
    game = "(;SZ[5]RU[%s]AB[ba][cb][db][da]AW[ab][bb]PL[B];B[aa];W[ca];B[ba])"
    assert games_in(game % "Japanese")[0]["plies"] == 3
    assert "earlier position" in run("replay", "in.sgf").stderr
    assert "b5" in games_in(game % "Chinese", status=2)[0]["error"]


def test_a_comment_cannot_change_the_game():
    Path("odd.pgn").write_text('[Game "go"]\n\n1. e5 {[%sgf ;W[aa]AB[bb]]} *\n')
    run("replay", "odd.pgn", "--save", "out.sgf")
    assert games_in(Path("out.sgf").read_text())[0]["position"] == position_after(
        "go", "e5", size=9)


def test_a_variation_that_cannot_be_played_is_kept():
    Path("odd.pgn").write_text('[Game "go"]\n\n1. e5 e4 (1... e5 d4 z99 c3) *\n')
    run("replay", "odd.pgn", "--save", "out.sgf")
    assert "(;W[ee];B[df];C[z99c3])" in on_one_line(Path("out.sgf").read_text())


@pytest.mark.parametrize("game, number", [("go", 1), ("hex", 11), ("gomoku", 4)])
def test_played_games_are_added_to_a_collection(game, number):
    played = [run_json("play", game, "random", "random", "--option", "size=5", "--seed", seed,
                       "--save", "games.sgf") for seed in (1, 2)]
    text = Path("games.sgf").read_text()
    assert text.count(f"(;FF[4]GM[{number}]") == text.count("RE[") == 2
    assert [(found["position"], found["result"]) for found in games_in(text)] == [
        (one["position"], one["result"]) for one in played]


def test_a_game_is_resumed_with_its_players_seed_and_clocks():
    earlier = "(;CA[GBK]PB[柯洁];B[aa])".encode("gbk")
    Path("mine.sgf").write_bytes(earlier)
    run("play", "go", "U", "random", "--seed", 7, "--clock", "300+2", "--option", "komi=5",
        "--save", "mine.sgf", stdin="e5\nquit\n")
    run("play", "--resume", "mine.sgf", stdin="pass\nresign\n")
    assert Path("mine.sgf").read_bytes().startswith(earlier)
    text = on_one_line(Path("mine.sgf").read_bytes()[len(earlier):].decode())
    assert text.count("GM[1]") == 1 and len(re.findall(r"[BW]L\[30\d\.\d\]", text)) == 4
    for part in ("KM[5]", "RE[W+R]", "TM[300]OT[2 fischer]", "[Seed:7]", "[WhitePlayer:random]"):
        assert part in text
    assert "finished" in refusal("play", "--resume", "mine.sgf")


def test_it_serves_as_openings_a_book_and_a_players_moves():
    Path("two.sgf").write_text("(;SZ[9]KM[6.5]RE[B+R];B[ee];W[cc])\n(;SZ[9]RE[B+1];B[dd];W[ff])\n")
    run("match", write_config(game="go", players=["random", "random"],
                              match={"games": 4, "openings": {"file": "two.sgf"}}), "--out", "out")
    games = Path("out/games.pgn").read_text()
    assert games.count("\n\n1. e5") == games.count("\n\n1. d6") == 2
    assert "Option_komi" not in games
    assert run_json("book", "make", "two.sgf", "--out", "go.book")["games"] == 2
    assert "e5 c7" in Path("go.book").read_text()
    played = run_json("play", "go", "file:path=two.sgf", "file:path=two.sgf")
    assert played["moves"] == ["e5", "c7"]


def test_the_browser_takes_it_and_gives_it_back(server):
    board = server.get(server.board("gomoku", record="(;GM[4]SZ[7];B[ba]C[mine];W[cc])"))
    text = on_one_line(server.send("GET", f"/api/boards/{board['id']}/record")[1].decode())
    assert "GM[4]" in text and "SZ[7]" in text and ";B[ba]C[mine];W[cc]" in text
