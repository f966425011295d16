"""`replay`: reading records as people save them, refusing the rest, and converting."""

import json
import re
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

from conftest import DATA, LAUNCHER, reference, refusal, run, run_json

TYPED = DATA / "typed"
EXPECTED = json.loads((TYPED / "expected.json").read_text())
ITALIAN = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4"
MOVES = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5"
TAGS = '[Event "Club"]\n[Result "1-0"]\n\n'


def games_in(file, *args):
    done = subprocess.run([LAUNCHER, "replay", file, "--json", *args], capture_output=True,
                          text=True)
    games = json.loads(done.stdout)["games"]
    assert done.returncode == (2 if any("error" in game for game in games) else 0), done.stderr
    return [{key: game[key] for key in game.keys() - {"game", "tags", "start", "moves"}}
            for game in games]


def games_of(text, name="games.pgn"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return games_in(name)


def converted(text, *args, name="in.pgn"):
    Path(name).write_text(text)
    run("replay", name, "--save", "out.txt", *args)
    written = Path("out.txt").read_text()
    Path("out.txt").unlink()
    return written


def movetext(record):
    return " ".join(record.split("\n\n")[1].split())


def expect_games(file, expected):
    games = games_in(file)
    assert len(games) == len(expected)
    for game, wanted in zip(games, expected):
        if "error" in wanted:
            assert game["line"] == wanted["line"]
            assert f"{file}:{wanted['line']}: " in game["error"]
        else:
            assert game == {"plies": wanted["plies"], "position": wanted["final_fen"],
                            "result": wanted["result"]}


@pytest.mark.parametrize("name", EXPECTED)
def test_typed_records(name):
    expect_games(TYPED / name, EXPECTED[name])
    good = [game for game in EXPECTED[name] if "error" not in game]
    run("replay", TYPED / name, "--save", "once.pgn", status=2 if good != EXPECTED[name] else 0)
    if good:
        expect_games("once.pgn", good)
        run("replay", "once.pgn", "--save", "twice.pgn")
        assert Path("twice.pgn").read_text() == Path("once.pgn").read_text()
        checked = subprocess.run(["/usr/games/pgn-extract", "-r", "-s", "once.pgn"],
                                 capture_output=True, text=True)
        assert checked.stderr == ""


def test_real_chess_records():
    folder = reference("chess/records")
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        expect_games(folder / name, expected)


def test_real_checkers_records():
    folder = reference("checkers/records")
    rows = [line.split("\t") for line in (folder / "expected.tsv").read_text().splitlines()[1:]]
    for name in {row[0] for row in rows}:
        games, expected = games_in(folder / name), [row for row in rows if row[0] == name]
        assert len(games) == len(expected)
        for game, (_, _, plies, position) in zip(games, expected):
            if position.startswith("ERROR"):
                assert "error" in game or "ambiguous" in position
            else:
                assert (game.get("plies"), game.get("position")) == (int(plies), position), game


@pytest.mark.parametrize("text", [
    "My best games\n=============\n" + TAGS + MOVES,
    "2024 games\n" + MOVES + " 1-0\nDownloaded today",
    "Game 1: " + MOVES + " 1:0",
    "Morphy - A Duke (Paris 1858): " + MOVES + " (1-0)",
    "(1) Ann,B (2863) - Cy,D (2835) [C50]\nC50 Italian\n12.03.2024\n1. Ann - Cy\n1-0\n" + MOVES
    + " 1-0\n1-0",
    "```\n> [Result \"1-0 ff\"]\n>\n> " + MOVES + "N D\n```\n\n-- \nBob",
    TAGS + "1. e4 e5\n\nA solid move.\n\n2. Nf3 Nc6 3. Bc4 Bc5\n\nWe stop here 1-0",
    "FEN: " + ITALIAN.replace("2b1p3", "4p3").replace("k1nr", "kbnr").replace(
        "w KQkq - 4 4", "b KQkq - 3 3") + "\n\n3... Bc5 1-0",
    "1 e4 e5 2 Nf3 Nc6 3 Bc4 Bc5 1 - 0",
    "1) e4 e5 2) Nf3 Nc6 3) Bc4 Bc5 1–0 White won on time",
    "1.e4, e5, 2.Nf3, Nc6, 3.Bc4, Bc5 Black resigns 1-0",
    "e2-e4 E7E5 nf3 ♞c6 Bf1c4 + Bc5 1-0",
    "[event “Club”]\r[RESULT 1-0]\r\r1.\u00a0e4 1…e5 2. Nf3 Nc6 3. Bc4 Bc5",
    TAGS + "1. e4 e5\n\nNow White develops.\n\n2. Nf3 Nc6 3. Bc4 Bc5 *",
    '[White "Ann "Ace" Lee"] [Site "C:\\"]\n[Black "B"\n' + MOVES + " 1-0",
])
def test_forms_with_one_reading(text):
    assert games_of(text) == [{"plies": 1 if "FEN" in text else 6, "position": ITALIAN,
                               "result": "1-0"}]
    assert games_of(converted(text)) == games_of(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
def test_joined_files_in_any_encoding(encoding):
    one = ('[White "Réti"]\n' + MOVES + " ½–½\n").encode(encoding)
    assert [game["result"] for game in games_of(one + one)] == ["1/2-1/2"] * 2
    run("replay", "games.pgn", "--save", "out.pgn")
    assert Path("out.pgn").read_text().count('[White "Réti"]') == 2


def test_games_with_only_numbers_to_part_them():
    games = games_of("1. d4 d5 2. c4\n1. c4 e5 2. g3\n\nThe third\n" + MOVES)
    assert [game["plies"] for game in games] == [3, 3, 6]
    for text in ["1. e4 e5\n1. d4 d5", "1 e4 e5\n\n1 d4 d5", "1) e4 e5\nNext game\n1) d4 d5",
                 "1. e4 e5\n[Round 2]\n1. d4 d5"]:
        assert [game["plies"] for game in games_of(text)] == [2, 2]


def test_tags_after_a_game_with_no_moves():
    written = converted('[White "A"]\n[Black "B"]\n\n[Event "Two"]\n[White "C"]\n\n1. e4 *')
    assert re.findall(r'(?:Event|White) "(.*)"', written) == ["?", "A", "Two", "C"]


def test_an_open_comment_does_not_swallow_the_next_game():
    bad, good = games_of("1. e4 {oops e5 2. Nf3 1-0\n\n1. d4 {ok} d5 2. c4 0-1")
    assert "not closed" in bad["error"] and good["plies"] == 3


def test_text_after_a_game_stays_with_it():
    written = converted("1. e4 1-0 (time)\n{Close}\n\nNext up\n1. d4 *\n\nMy coach says: hurry")
    assert written.count("{(time)} {Close} 1-0") == 1
    assert "{Next up} 1. d4 {My coach says: hurry} *" in written


@pytest.mark.parametrize("game, text, plies", [
    ("backgammon", "1. 31: 8/5 6/5 33 8/5(2),6/3(2) *", 4),
    ("othello", "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. e3", 10),
    ("othello", "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. -- e3", 10),
    ("checkers", "1. 11-15 22-18 1-1", 2),
    ("chess", '[FEN "7k/P7/8/8/8/8/8/K7 w - -"] 1. a8(Q)+', 1),
])
def test_each_games_own_habits(game, text, plies):
    Path("a.txt").write_text(text)
    assert games_in("a.txt", "--game", game)[0]["plies"] == plies


@pytest.mark.parametrize("text, warning", [
    ("1. e4 e5; 2. Nf3 Nc6; 1-0", "all after ';' is a comment"),
    ("1. f3 e5 2. g4 Qh4# 1-0", "on the board Black wins"),
    ('[Result "33-31"] 1. e4', "'33-31' is not understood"),
    ('[Game "connect4"]\n1 4 4\n2 5 3', "all read as moves"),
])
def test_a_doubtful_reading_is_warned_of(text, warning):
    Path("a.pgn").write_text(text)
    assert warning in run("replay", "a.pgn").stderr


def test_old_games_keep_their_bytes():
    old = '[White "Карпов"]\r\n\r\n1. e4 1-0'.encode("cp1251")
    Path("a.pgn").write_bytes(old + ' [White "Réti"]\r\n1. d4 *\r\n'.encode("cp1252"))
    run("play", "chess", "U", "U", "--resume", "a.pgn", stdin="d5")
    run("replay", TYPED / "crlf.pgn", "--save", "a.pgn")
    assert Path("a.pgn").read_bytes().startswith(old + b" [Event")
    assert [game["plies"] for game in games_in("a.pgn")] == [1, 2, 8, 6]


def test_a_game_appended_to_utf16_and_one_under_another_games_extension():
    assert len(games_of((TAGS + MOVES + "\n").encode("utf-16") + (TAGS + MOVES).encode())) == 2
    run("play", "chess", "U", "U", "--save", "a.pdn", stdin="e4")
    assert games_in("a.pdn")[0]["plies"] == 1


@pytest.mark.parametrize("text, line, cause", [
    (TAGS + "1. e4 e5\n2. Ke3", 5, "'Ke3' is not a legal move"),
    (TAGS + "1. e4 {never closed\n2. Nf3", 4, "comment is not closed"),
    (TAGS + "1. e4 (1. d4\nd5", 4, "variation is not closed"),
    (TAGS + "1. e4 ) e5", 4, "closes nothing"),
    (TAGS + "1. e4 e5 0-1", 2, "Result tag says 1-0"),
    (TAGS + "1. e4 e5\n\nThe usual move is 2. Nf3 here", 6, "mixes prose and moves"),
    (TAGS + "1. e4 e5 2.", 4, "cut off at move 2"),
    ('[SetUp "1"]\n1. e4 *', 1, "no FEN tag"),
    ('[Game "Connect Five"]\n1. j10 *', 1, "'Connect Five'"),
    (TAGS + "23. e4 e5", 4, "starts at move 23"),
    (TAGS + "1. e4 f5 2. Qh5+ --", 4, "null move"),
    (TAGS + "1. e4 e\0 5", 4, "zero byte"),
    ('[PlyCount "6"]\n1. e4 e5 1-0', 2, "cut off"),
    ('[Variant "Atomic"]\n1. e4 *', 1, "'atomic'"),
    ('[Event "A"]\n[GameType "21"]\n[FEN "W:W31-50:B1-20"]\n1. 32-28 *', 3, "1 to 32"),
    ('[Game "tafl"]\n[PlyboardFormat "1"]\n1. a1 *', 1, "'tafl' is not loaded"),
    ('[PlyboardFormat "2"]\n1. e4 *', 1, "format '2'"),
])
def test_a_bad_game_is_named_and_reading_goes_on(text, line, cause):
    bad, good = games_of(text + "\n\n" + TAGS + MOVES)
    assert bad["line"] == line and cause in bad["error"]
    assert good["position"] == ITALIAN


def test_other_draughts_are_refused():
    assert "GameType '22'" in games_of('[GameType "22"]\n1. 11-15 *', "a.pdn")[0]["error"]


def test_a_skipped_number_is_warned_of():
    Path("a.pgn").write_text("1. e4 e5\n3. Bc4 Bc5 *")
    assert "a.pgn:2: move 2 is numbered 3" in run("replay", "a.pgn").stderr


def test_null_moves_count_as_plies_and_can_be_resumed():
    assert games_of("1. e4 -- 2. d4 Z0 3. c4 *")[0]["plies"] == 5
    game = run_json("play", "chess", "U", "U", "--resume", "games.pgn", stdin="--\ne5")
    assert game["moves"] == ["e4", "--", "d4", "--", "c4", "e5"]


def test_later_moves_settle_a_jump():
    start = '[FEN "B:W14,15,22,23,29:B10"]\n1. 10x26 '
    assert "ambiguous" in games_of(start + "29-25", "a.pdn")[0]["error"]
    assert movetext(converted(start + "15-11", name="a.pdn")) == "1. 10x17x26 15-11 *"
    assert movetext(converted(start + "14-9", name="a.pdn")) == "1. 10x19x26 14-9 *"


def test_notes_survive_in_their_places():
    written = converted(
        "A title\n" + TAGS + "{Start} 1.e2e4!? += {[%clk 0:05:00]} (1.d2d4 {Solid} d5 (1...nf6))"
        " {So:} e5$146 2.Nf3± ; a } brace\nNc6 1-0 {Time}")
    assert movetext(written) == (
        "{A title} {Start} 1. e4 $5 $14 {[%clk 0:05:00]} (1. d4 {Solid} 1... d5 (1... Nf6)) "
        "{So:} 1... e5 $146 2. Nf3 $16 ; a } brace 2... Nc6 {Time} 1-0")
    assert converted(written) == written


def test_a_bad_variation_is_kept_with_a_warning():
    Path("a.pgn").write_text("1. e4 (1. Ke2 e5) e5 *")
    assert "a.pgn:1: the variation is kept" in run("replay", "a.pgn", "--save", "b.pgn").stderr
    assert "(1. Ke2 e5)" in Path("b.pgn").read_text()


@pytest.mark.parametrize("game", [["backgammon"], ["connect4", "--option", "width=9"], ["othello"],
                                  ["checkers"], ["chess", "--variant", "chess960"]])
def test_our_own_records_say_what_they_are(game):
    played = run_json("play", game[0], "random", "random", *game[1:], "--save", "game.txt")
    assert games_in("game.txt") == [{"plies": len(played["moves"]), "result": played["result"],
                                     "position": played["position"]}]
    assert converted(Path("game.txt").read_text(), name="in.txt") == Path("game.txt").read_text()


def test_the_game_is_guessed_or_given():
    assert games_of("1. 11-15 23-19", "moves.txt")[0]["position"].startswith("B:W19")
    written = converted("1. 4 4 2. 5", "--game", "connect4", "--option", "width=8")
    assert games_of(written)[0]["position"].endswith("...xx... o")


def test_shannons_code_converts_both_ways():
    written = converted(MOVES, "--option", "notation=shannon")
    assert movetext(written).startswith("1. 14,34,0 64,44,0 2. 06,25,0") and "FEN" not in written
    assert movetext(converted(written)) == MOVES + " *"


def test_saving_keeps_the_games_that_are_there():
    shutil.copyfile(TYPED / "utf16le-bom.pgn", "all.pgn")
    run("replay", TYPED / "cut-off-in-comment.pgn", "--save", "all.pgn", status=2)
    assert [game["plies"] for game in games_in("all.pgn")] == [8, 6, 8]
    run("replay", "all.pgn", "--save", "./all.pgn")
    assert [game["plies"] for game in games_in("all.pgn")] == [8, 6, 8]


def test_a_file_with_a_bad_game_is_not_rewritten_in_place():
    shutil.copyfile(TYPED / "illegal-move-game-2-of-3.pgn", "a.pgn")
    before = Path("a.pgn").read_bytes()
    assert "left as it is" in run("replay", "a.pgn", "--save", "a.pgn", status=2).stderr
    assert Path("a.pgn").read_bytes() == before


def test_a_failed_save_changes_nothing():
    Path("a.pgn").write_text((TAGS + MOVES + "\n") * 20)
    Path("b.pgn").write_text((TAGS + MOVES + "\n") * 100)
    before = Path("b.pgn").read_bytes()
    run("replay", "a.pgn", "--save", "b.pgn", status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (7000, 7000)))
    assert Path("b.pgn").read_bytes() == before
    assert sorted(file.name for file in Path().iterdir()) == ["a.pgn", "b.pgn"]


def test_files_that_are_no_records():
    Path("notes.txt").write_text("Buy some milk\n")
    assert "no game in this file" in refusal("replay", "notes.txt")
    assert "not a text file" in refusal("replay", LAUNCHER)
    assert "cannot read" in refusal("replay", "absent.pgn")
    assert "not a file of games" in refusal("replay", TYPED / "crlf.pgn", "--save", "notes.txt")


@pytest.mark.parametrize("body, cause", [
    (lambda: "1. " + "e" * 5_000_000, "word is longer than 255"),
    (lambda: "1. e4 " + "(1. d4 " * 1_000_000, "nested more than 200"),
    (lambda: "Nf3 Nf6 Ng1 Ng8\n" * 1_000_000, "more than 100000 plies"),
    (lambda: "1. e4 {" + "a b c d\n" * 3_000_000 + "}", "comment is longer"),
    (lambda: "1. e4 " + "$1 {}\n" * 2_000_000, "more than 500000 notes"),
    (lambda: "1. e4 " + ("{" + "a" * 1_000_000 + "}\n") * 40, "bytes of text"),
    (lambda: "".join(f'[T{i} ""]\n' for i in range(5000)) + "1. e4", "more than 1000 tags"),
])
def test_limits_hold_under_a_cap_on_memory(body, cause):
    Path("big.pgn").write_text(TAGS + body() + "\n\n" + TAGS + MOVES)
    cap = 512 << 20
    bad, good = run_json("replay", "big.pgn", status=2, preexec_fn=lambda: resource.setrlimit(
        resource.RLIMIT_AS, (cap, cap)))["games"]
    assert cause in bad["error"] and good["position"] == ITALIAN


def test_long_games_and_deep_variations_within_the_limits():
    text = "1. e4 " + "(1. d4 " * 150 + ")" * 150 + " e5 " + "Nf3 Nf6 Ng1 Ng8\n" * 5000
    assert games_of(text)[0]["plies"] == 20_002


def test_a_review_marks_the_blunder_and_saves_the_better_line():
    Path("a.pgn").write_text("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {Oops} 4. Qxf7# 1-0")
    review = ["--review", "--depth", 4]
    marked = run_json("replay", "a.pgn", *review, "--save", "b.pgn")["games"][0]["review"]
    blunder, = [move for move in marked if move["judgement"] == "blunder"]
    assert (blunder["ply"], blunder["move"]) == (6, "Nf6")
    saved = Path("b.pgn").read_text()
    assert re.search(r"Nf6 \$4 \{Oops\} \{Blunder \(-M1\)\. (\S+) was best.*\(3\.\.\. \1",
                     movetext(saved))
    assert "Black: 0 inaccuracies, 0 mistakes, 1 blunder" in run(
        "replay", "b.pgn", *review, "--save", "b.pgn").stdout
    assert Path("b.pgn").read_text() == saved


@pytest.mark.parametrize("game", ["tictactoe", "checkers", "backgammon", "connect4", "othello"])
def test_any_game_can_be_reviewed(game):
    played = run_json("play", game, "random", "random", "--seed", 2, "--save", "a.txt")
    reviewed, = run_json("replay", "a.txt", "--review", "--nodes", 3000, "--save", "b.txt")["games"]
    assert reviewed["review"] and all(move["better"][0] != move["move"]
                                      for move in reviewed["review"])
    again = run("replay", "b.txt", "--json")
    assert again.stderr == ""
    assert json.loads(again.stdout)["games"][0]["position"] == played["position"]


def test_json_has_each_move_with_what_the_record_says_of_it():
    Path("a.pgn").write_text('[White "W"]\n\n1. e2e4! {+0.35/12 0.104s, n=900} {A fine start [%clk '
                             '0:05:00]} (1. d4 {solid} d5) 1... e5 2. Nf3 *\n')
    [game] = run_json("replay", "a.pgn")["games"]
    assert game["tags"]["White"] == "W" and game["start"].startswith("rnbqkbnr/pppppppp/8/8/8")
    assert game["moves"] == [
        {"move": "e4", "token": "e2e4", "comment": "A fine start", "glyphs": [1], "score": 35,
         "mate": None, "depth": 12, "seconds": 0.104, "nodes": 900, "clock": 300,
         "commands": {"clk": "0:05:00"},
         "variations": [[{"move": "d4", "comment": "solid"}, {"move": "d5"}]]},
        {"move": "e5", "token": "e7e5"}, {"move": "Nf3", "token": "g1f3"}]
