"""Each game's records as its own players write them, and telling which game a record is."""

import re
from pathlib import Path

import pytest

from conftest import DATA, TEST_PLUGINS, reference, refusal, run, run_json
from test_replay import converted, games_in, games_of, movetext

FAULTS = DATA / "faults"
START_64 = "-" * 27 + "OX" + "-" * 6 + "XO" + "-" * 27
GGF = (FAULTS / "othello.ggf").read_text().strip()
WIPE_OUT = "e6f4e3f6g5d6e7f5c5"


def summary(games):
    return [(game.get("plies", game.get("error")), game.get("result")) for game in games]


def tags(record):
    return dict(re.findall(r'^\[(\w+) "(.*)"\]$', record, re.M))


def position_after(game, *moves):
    return run_json("show", game, *moves)["position"]


@pytest.mark.parametrize("name, expected, warning", [
    ("double-forfeit.pgn", [(0, "*"), (6, "*")], ""),
    ("double-forfeit.pdn", [(2, "*")], ""),
    ("bracketed-mark.pdn", [(3, "*")], ""),
    ("pdn3-forms.pdn", [(0, "*"), (2, "*"), (0, "*")], "whose move it is"),
    ("960-no-variant.pgn", [(1, "*")], ""),
    ("odds.pgn", [(1, "*")], ""),
    ("colon-tag.pgn", [(2, "*")], "colon-tag.pgn:1: the tag 'My:Tag' is read as My_Tag"),
    ("black-number.pgn", [(2, "*")], ""),
    ("disc-score.pgn", [(9, "1-0")], ""),
    ("unwritten-pass.pgn", [(64, "0-1")], ""),
    ("glued-othello.txt", [(5, "*")], ""),
    ("glued-connect4.txt", [(4, "*")], ""),
    ("othello.ggf", [(3, "*")], ""),
])
def test_samples_are_read_and_saved_whole(name, expected, warning):
    games = games_in(FAULTS / name)
    assert summary(games) == expected
    said = run("replay", FAULTS / name, "--save", "once.txt", "--json").stderr
    assert warning in said if warning else said == ""
    assert games_in("once.txt") == games
    assert converted(Path("once.txt").read_text(), name="in.txt") == Path("once.txt").read_text()


@pytest.mark.parametrize("name, written", [
    ("double-forfeit.pdn", "1. 11-15 23-19 *"),
    ("bracketed-mark.pdn", "1. 11-15 $1 22-18 $2 2. 15x22 *"),
    ("black-number.pgn", "1. e4 {a remark} 1... e5 *"),
    ("othello.ggf", "1. f5 {1.2s} 1... d6 {evaluation 0.00} 2. c3 *"),
])
def test_what_is_saved(name, written):
    assert movetext(converted((FAULTS / name).read_text(), name=name)) == written


@pytest.mark.parametrize("game", ["chess", "checkers", "backgammon", "othello", "connect4",
                                  "tictactoe", "hex"])
@pytest.mark.parametrize("name", ["a.txt", "a.pgn"])
def test_any_game_is_known_by_its_moves_alone(game, name):
    plugins = ["--plugins", TEST_PLUGINS]
    played = run_json("play", game, "random", "random", "--seed", 3, "--save", "own.txt", *plugins)
    Path(name).write_text(Path("own.txt").read_text().split("\n\n")[1])
    assert games_in(name, *plugins)[0]["position"] == played["position"]


@pytest.mark.parametrize("text, name, game, moves", [
    ("1. c4 c5 2. Nf3", "a.txt", "chess", "c4 c5 Nf3"),
    ("1. c4 c5 2. d6", "a.pgn", "othello", "c4 c5 d6"),
    ("1. c4 c5", "a.pgn", "chess", "c4 c5"),
    ('[Result "33-31"] 1. c4 c5', "a.pgn", "othello", "c4 c5"),
    ('[Event "Othello club"] 1. c4 c5', "a.pgn", "othello", "c4 c5"),
    ('[Black "A"] [White "B"] 1. c4 c5', "a.txt", "othello", "c4 c5"),
    ('[White "A"] [Black "B"] 1. c4 c5', "a.txt", "chess", "c4 c5"),
    ('[Event "?"] [White "A"] [Black "B"] [Result "*"] 1. c3', "a.txt", "chess", "c3"),
    ('[Game "Connect Four"] 1. 4', "a.pgn", "connect4", "4"),
    ('[Game "Reversi"] 1. d3', "a.pgn", "othello", "d3"),
    ("1. f5 d6\n\n1. c4 c5", "a.pgn", "othello", "c4 c5"),
    ("1. e4 e5 2. d4 d5 3. c4 c5 4. b4 *\n1. 4 4 2. 3 3 3. 5 5 4. 1 *", "a.pgn", "connect4",
     "4 4 3 3 5 5 1"),
    ("e2e4\ne7e5\ng1f3", "a.txt", "chess", "e4 e5 Nf3"),
    ("1972 World Championship\n1. e4 e5", "a.txt", "chess", "e4 e5"),
    ("31\n8/5,6/5", "a.txt", "backgammon", "31 8/5,6/5"),
])
def test_the_rest_of_the_game_and_its_tags_decide(text, name, game, moves):
    assert games_of(text, name)[-1]["position"] == position_after(game, *moves.split())


def test_candidates_are_named_and_a_bad_game_is_blamed_in_its_own_terms():
    unsure, bad, good = games_of("1. c4 c5 *\n\n1. f5 d6 2. a1 *\n\n1. e4 *", "a.txt")
    assert "chess or othello; choose one with --game" in unsure["error"]
    assert "'a1' is not a legal move" in bad["error"] and good["plies"] == 1
    assert games_in("a.txt", "--game", "othello")[0]["plies"] == 2
    Path("b.txt").write_text("1. c4 c5 *")
    assert "chess or othello" in refusal("play", "--resume", "b.txt")


@pytest.mark.parametrize("text, result, score", [
    ('[Result "20:44"] 1. f5 d6', "0-1", "20-44"),
    ('[Result "32–32"] 1. f5 d6 32-32', "1/2-1/2", "32-32"),
    ("1. f5 d6 {Good} 47-17 {Done}", "1-0", "47-17"),
    ("1. f5 d6 33 - 31", "1-0", "33-31"),
    ('[Result "40-24"] 1. f5 d6 1-0', "1-0", "40-24"),
    ("f5d6 12-52", "0-1", "12-52"),
])
def test_disc_scores_are_results(text, result, score):
    assert summary(games_of(text)) == [(2, result)]
    written = converted(text)
    assert (tags(written)["Result"], tags(written)["Score"]) == (result, score)
    assert re.findall("{.*?}", written) == re.findall("{.*?}", text)


def test_a_score_that_the_record_or_the_board_contradicts():
    assert "the score is 40-24" in games_of('[Result "40-24"] 1. f5 d6 0-1')[0]["error"]
    Path("a.txt").write_text(WIPE_OUT + " 0-64")
    assert "on the board Black wins" in run("replay", "a.txt").stderr


def test_glued_games_stand_one_to_a_line():
    passes = "d3c3b3b2f5a3a1c1{}e3"
    games = games_of("My openings\n# a remark\nF5D6C3D3C4 Tiger\nf5d6\nf5d6a1c3\n\n"
                     "f5d6 c3d3 c4\n" + "\n".join(map(passes.format, ["", "pa", "--", "pass"])),
                     "a.txt")
    assert [game.get("plies") for game in games] == [5, 2, None, 5, 10, 10, 10, 10]
    assert games[0]["position"] == position_after("othello", "f5", "d6", "c3", "d3", "c4")
    assert games[2]["line"] == 5 and "'a1'" in games[2]["error"]
    assert "{Tiger}" in converted("f5d6c3d3c4 Tiger")
    assert summary(games_of("4453 -2\n44\n121212 3\n", "a.txt")) == [(4, "*"), (2, "*"), (6, "*")]
    assert summary(games_of('[Black "Ann"]\n\n1. f5d6 2. c3d3c4 0-1')) == [(5, "0-1")]


@pytest.mark.parametrize("text", [
    "f5d6c3", "F5 D6 C3",
    "------------------X--------XX------OXX-----O-------------------- O; D3:+0;",
    "8 -------- -------- --*----- ---**--- ---O**-- ---O---- -------- -------- O",
    "..................b........bb......wbb.....w....................white",
    "8/8/3P4/3Ppp2/3pp3/2p5/8/8 w - - 0 1",
])
def test_othello_positions(text):
    assert run_json("show", "othello", "--position=" + text)["position"] == position_after(
        "othello", "f5", "d6", "c3") == position_after("othello", "f5d6c3")


def test_a_board_may_start_with_dashes_and_a_bad_transcript_is_placed():
    assert position_after("othello", "--position", START_64 + " X") == position_after("othello")
    assert "move 3: 'a1'" in refusal("show", "othello", "--position", "f5d6a1")
    assert "eight rows" in refusal("show", "othello", "--position", START_64[1:] + " X")


def test_other_forms_feed_a_player_a_book_and_a_resume():
    Path("a.txt").write_text(WIPE_OUT + "\n")
    played = run_json("play", "othello", "file:path=a.txt", "file:path=a.txt")
    assert (played["result"], "".join(played["moves"])) == ("1-0", WIPE_OUT)
    run("book", "make", "a.txt", FAULTS / "othello.ggf", "--out", "book")
    assert {move["move"] for move in run_json("book", "show", "--book", "book")["moves"]} == {
        "e6", "f5"}
    Path("a.ggf").write_text(GGF)
    assert "left as it is" in run("play", "--resume", "a.ggf", stdin="d3").stderr
    run("play", "othello", "U", "U", "--resume", "a.ggf", "--save", "b.pgn", stdin="d3")
    assert Path("a.ggf").read_text() == GGF and games_in("b.pgn")[0]["plies"] == 4


def test_ggf_archives():
    match = GGF.replace("RE[?]", "RE[-12.00:r]DT[2003.12.5_12:33:18.MST]RB[2196.37]CO[nice ;)]")
    set_up = "(;GM[Othello]BO[8 " + "*O" + "-" * 62 + " O]W[PA]B[c1]W[PA]B[PA];)"
    text = "\n".join(["Archive", "2 " + match + GGF, GGF[:-12], GGF.replace("TY[8]", "TY[8a]"),
                      GGF.replace("BO[8", "BO[10"), GGF.replace("]", "]\n"), set_up, "1. e4 *"])
    first, second, cut, anti, large, spread, ended, chess = games_of(text, "a.ggf")
    assert summary([first, second, spread, ended, chess]) == [
        (3, "0-1"), (3, "*"), (3, "*"), (2, "*"), (1, "*")]
    assert [(game["line"], cause in game["error"]) for game, cause in
            [(cut, "cut off"), (anti, "anti-Othello"), (large, "8 by 8")]] == [
                (3, True), (4, True), (5, True)]
    written = converted(match)
    assert "{nice ;)}" in written and tags(written).items() >= {
        "Black": "ann", "White": "bob", "Site": "Club", "Date": "2003.12.05",
        "BlackRating": "2196.37", "Margin": "-12.00:r", "Game": "othello"}.items()
    long, after = games_of(GGF[:-2] + "CO[x]\n" * 300_000 + ";)\n" + GGF, "a.ggf")
    assert "longer than" in long["error"] and after["plies"] == 3


def test_the_federations_othello_problems():
    problems = reference("othello/ffo.obf").read_text().splitlines()[:2]
    Path("a.obf").write_text("\n".join(problems))
    solved = run_json("analyze", "othello", "--suite", "a.obf", "--depth", 18, "--weights",
                      "classic")
    assert solved["total"] == 2 and [each["solved"] for each in solved["problems"]] == [
        each["move"] == best for each, best in zip(solved["problems"], ["g8", "a4"])]
    assert {game["plies"] for game in games_in(reference("othello/xot.txt"))} == {8}


@pytest.mark.parametrize("text, plies", [
    ('[Result "0-0"]\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0 0-0', 8),
    ('[Result "0-0"]\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 *', 7),
    ('[Result "0:0"]\n1. e4 e5 0 - 0 {Both left}', 2),
    ("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0", 7),
    ("1. 11-15 23-19 0-0", 2),
])
def test_double_forfeits(text, plies):
    assert summary(games_of(text)) == summary(games_of(converted(text))) == [(plies, "*")]
    assert run("replay", "games.pgn").stderr == ""


@pytest.mark.parametrize("tag, kept", [
    ('[Annotator: "Ann"]', '[Annotator "Ann"]'), ('[Annotator="Ann"]', '[Annotator "Ann"]'),
    ("[Annotator: Ann]", '[Annotator "Ann"]'), ('[White Elo "2100"]', '[White_Elo "2100"]'),
    ('[Année "2024"]', '[Ann_e "2024"]'), ('["no name"]', '{["no name"]}'),
])
def test_an_odd_tag_costs_only_a_warning(tag, kept):
    text = f'[Event "A"]\n{tag}\n[Result "1-0"]\n\n1. e4 e5 1-0\n\n'
    assert summary(games_of(text * 2)) == [(2, "1-0")] * 2
    assert "games.pgn:2: " in run("replay", "games.pgn").stderr
    assert kept in converted(text)


def test_a_broken_position_tag_is_not_passed_over():
    assert "a tag must read" in games_of('[FEN "8/8/8\n\n1. e4 *')[0]["error"]


@pytest.mark.parametrize("variant, rights, move, castled", [
    ("", "HAha", "O-O", True), ("", "KQkq", "O-O", True), ("From Position", "HAha", "O-O", True),
    ("", "K", "O-O", True), ("fischer-random", "KQkq", "O-O", True), ("", "K", "Kb2", False),
])
def test_chess960_is_known_by_its_fen(variant, rights, move, castled):
    text = f'[Variant "{variant}"]\n[FEN "rk5r/8/8/8/8/8/8/RK5R w {rights} - 0 1"]\n1. {move} *'
    assert games_of(text)[0]["position"].startswith("rk5r/8/8/8/8/8/8/R4RK1 b") == castled
    assert ("dropped the castling" in run("replay", "games.pgn").stderr) != castled


def test_tags_are_written_in_the_standard_order():
    written = converted('[Opening "O"]\n[Black "B"]\n[ECO "C20"]\n[annotator "x"]\n[White "W"]\n'
                        '[fen "7k/8/8/8/8/8/P7/K7 w - - 0 1"]\n1. a4 *')
    roster = ["Event", "Site", "Date", "Round", "White", "Black", "Result"]
    assert list(tags(written)) == roster + ["ECO", "FEN", "Opening", "SetUp", "annotator"]
    run("play", "chess", "random", "random", "--clock", "60", "--save", "a.pgn")
    names = list(tags(Path("a.pgn").read_text()))
    assert names == roster + sorted(names[7:])


@pytest.mark.parametrize("text, moves", [
    ("1. a3-b4 b6-a5", "12-16 24-20"),
    ("1. h6-g5 g3-h4", "12-16 24-20"),
    ('[GameType "21,B,8,8,A0,0"]\n1. A3B4 b6a5 (1... h6-g5)', "12-16 24-20"),
    ('[GameType "21,B,8,8,A3,0"]\n1. h6-g5', "12-16"),
    ('[GameType "21,W,8,8,A0,0"]\n1. c3-d4 f6-e5 2. d4:f6', "11-15 23-18"),
])
def test_lettered_squares(text, moves):
    expected = position_after("checkers", *moves.split())
    if "d4:f6" in text:
        expected = position_after("checkers", "11-15", "22-18", "15x22")
    assert games_of(text, "a.pdn")[0]["position"] == expected
    assert games_of(converted(text, name="a.pdn"), "a.pdn")[0]["position"] == expected


def test_a_first_move_tells_an_unknown_mover():
    assert games_of('[FEN "?:W21,22:B1,2"]\n1... 22-18', "a.pdn")[0]["position"] == "B:W18,21:B1,2"
    assert run("replay", "a.pdn").stderr == ""


def test_set_ups_stay_where_they_are():
    text = ('1. 11-15 (/FEN "B:W32:B1"/ 1-5 32-27) 22-18 /FEN "B:W18,32:B14"/ {Put right} '
            "2. 14x23 *")
    assert games_of(text, "a.pdn") == [{"plies": 3, "position": "W:W32:B23", "result": "*"}]
    written = converted(text, name="a.pdn")
    assert "FEN" not in tags(written) and movetext(written) == text.replace(
        "1-5", "1. 1-5").replace(") 22", ") 1... 22")
    run("play", "checkers", "U", "U", "--resume", "a.pdn", stdin="32-28")
    assert games_in("a.pdn") == [{"plies": 4, "position": "B:W28:B23", "result": "*"}]
    assert "a set-up must read" in games_of("1. 11-15 /FEN B:W18:B14", "a.pdn")[0]["error"]


def test_pdn_has_jumps_by_their_ends_and_its_own_clock_tags():
    played = run_json("play", "checkers", "U:clock=300", "U:clock=600", "--position",
                      "B:W14,22,29:B10", "--save", "a.pdn", stdin="10x26")
    saved = Path("a.pdn").read_text()
    assert played["moves"] == ["10x17x26"] and "1. 10x26 " in saved
    assert (tags(saved)["TimeControlBlack"], tags(saved)["TimeControlWhite"]) == ("300", "600")
    Path("a.pdn").write_text(re.sub(r"TimeControl(\w+)", r"\1TimeControl", saved))
    run("play", "--resume", "a.pdn", stdin="29-25")
    assert {name: value for name, value in tags(Path("a.pdn").read_text()).items()
            if "TimeControl" in name} == {"TimeControlBlack": "300", "TimeControlWhite": "600"}
