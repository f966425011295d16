"""`report` on several folders and record files, and what it says of usage, openings and games."""

import csv
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from batches import computers, play_batch, randoms, records, stored
from conftest import DATA, refusal, run, run_json
from test_report import NAMES, Page

OPENINGS = {"random_plies": 2}


def game(white, black, result, moves="1. e4 e5", **tags):
    tags = {"Event": "?", "White": white, "Black": black, "Result": result, **tags}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + (
        f"\n{moves} {result}\n\n")


def write(name, *games):
    Path(name).write_text("".join(games))
    return name


def by_name(items):
    return {item["name"]: item for item in items}


def scores(report):
    return {player["name"]: (player["wins"], player["draws"], player["losses"])
            for player in report["players"]}


def games_csv(*sources):
    run("report", *sources, "--games-csv", "games.csv")
    return list(csv.DictReader(open("games.csv", newline="")))


@pytest.mark.parametrize("name, file", [("tictactoe", "games.pgn"), ("checkers", "games.pdn"),
                                        ("backgammon", "games.pgn")])
def test_a_batchs_records_rate_as_its_folder_does(name, file):
    played = play_batch(randoms(*"abc"), game=name, games=6, openings=OPENINGS)
    read = run_json("report", f"out/{file}")
    assert (read["game"], read["games"], read["seed"]) == (name, 18, None)
    assert read["pairings"] == played["pairings"]
    assert read["players"] == [{**player, "group": 1} for player in played["players"]]


def test_folders_and_files_are_joined_by_name():
    first = play_batch(randoms(*"ab"), game="tictactoe", games=20, out="one")
    second = play_batch(randoms(*"cba"), game="tictactoe", games=10, out="two", seed=2)
    both = run_json("report", "one", "two")
    assert both["games"] == 50 and len(both["pairings"]) == 3
    assert scores(both)["a"] == tuple(map(sum, zip(scores(first)["a"], scores(second)["a"])))
    assert both["pairings"][0]["pairs"] == [
        one + other for one, other in zip(first["pairings"][0]["pairs"],
                                          second["pairings"][2]["pairs"][::-1])]
    assert run_json("report", "one/games.pgn", "two") == both


def test_a_folder_of_version_1_joins_a_file():
    shutil.copytree(DATA / "formats" / "store-1", "old")
    old = run_json("report", "old")
    names = [player["name"] for player in old["players"]]
    play_batch(randoms(names[0], "new"), game=old["game"], games=2)
    both = run_json("report", "old", *Path("out").glob("games.*"), "--details")
    assert list(scores(both)) == [*names, "new"] and both["games"] == old["games"] + 2
    assert sum(opening["games"] for opening in both["openings"]) == both["games"]


def test_sgf_is_rated():
    write("go.sgf", "(;GM[1]FF[4]SZ[9]PB[Ann]PW[Bo]RE[W+T];B[ee];W[cc])",
          "(;GM[1]FF[4]SZ[9]PB[Bo]PW[Ann]RE[B+3.5];B[ee];W[gg])")
    report = run_json("report", "go.sgf")
    assert report["game"] == "go" and scores(report) == {"Ann": (0, 0, 2), "Bo": (2, 0, 0)}
    assert report["players"][0]["faults"] == {"time": 1}


def test_other_programs_comments_and_endings_are_read():
    write("other.pgn",
          game("cute", "fast", "1-0", "1. e4 {book} e5 {book} 2. Nf3 {+0.30/10 0.50s} Nc6 "
               "{-0.25/20 1.000s, tl=9.1s, n=3000, sd=31} 3. Bb5 {+M5/14 1.5s, Black disconnects}",
               Termination="abandoned", ECO="C60", Opening="Ruy Lopez"),
          game("fast", "cute", "0-1", "1. e4 {book} e5 {book} 2. Ke3 {White makes an illegal move}",
               Termination="illegal move"),
          game("tcec", "fast", "1/2-1/2", "1. d4 {d=30, mt=2500, n=50} d5 {1/2 point in the 1920s}"
               " 2. c4 {[%emt 0:00:05]} e6 {-0.10 10/15 500 1000}"))
    report = run_json("report", "other.pgn", "--details")
    assert by_name(report["players"])["fast"]["faults"] == {"abandoned": 1, "illegal_move": 1}
    assert report["pairings"][0]["pairs"] == [0, 0, 0, 0, 1]
    assert [(used["moves"], used["seconds"], used["depth"], used["nodes"])
            for used in report["usage"]] == [(2, 2, 12, None), (2, 1.5, 15, 4000), (2, 7.5, 30, 50)]
    assert [opening["opening"] for opening in report["openings"]] == ["C60 Ruy Lopez", "e4 e5", ""]


def test_games_that_cannot_be_rated_are_counted_and_named():
    write("club.pgn", game("a", "b", "1-0"), game("a", "b", "*"), game("?", "b", "0-1"),
          game("a", "b", "0-1", "1. e4 e4"), game("b", "a", "1/2-1/2", ""))
    said = run("report", "club.pgn").stderr
    assert "club.pgn:27" in said and "3 games are left out: 1 unfinished" in said
    report = run_json("report", "club.pgn")
    assert scores(report)["a"] == (1, 1, 0)
    assert report["left_out"] == {"unfinished": 1, "unnamed": 1, "unreadable": 1, "other_games": 0}
    assert "no game to rate" in refusal("report", write("open.pgn", game("a", "b", "*")))
    assert "missing.pgn" in refusal("report", "missing.pgn", "club.pgn")


def test_different_games_are_refused_unless_one_is_chosen():
    play_batch(randoms(), game="tictactoe", games=4)
    write("club.pgn", game("a", "b", "1-0", "1. e4 e5 2. Nf3"))
    assert "club.pgn:1: this is chess, but out is tictactoe" in refusal("report", "out", "club.pgn")
    chess = run_json("report", "out", "club.pgn", "--game", "chess")
    assert (chess["games"], chess["left_out"]["other_games"]) == (1, 4)
    other = run_json("report", "out", "club.pgn", "--game", "tictactoe")
    assert (other["games"], other["left_out"]["other_games"]) == (4, 1)


def test_players_that_no_game_links_are_rated_apart():
    write("club.pgn", game("a", "b", "1-0"), game("c", "d", "0-1"))
    assert "2 groups that no game links" in run("report", "club.pgn").stderr
    a, b, c, d = run_json("report", "club.pgn")["players"]
    assert [player["group"] for player in (a, b, c, d)] == [1, 1, 2, 2]
    assert a["elo"] > 0 and [d["elo"], -b["elo"]] == pytest.approx([a["elo"]] * 2)


def test_games_given_twice_are_noticed():
    played = play_batch(randoms(), games=4)
    assert run_json("report", "out", "out/games.pgn", "./out/") == played
    shutil.copy("out/games.pgn", "copy.pgn")
    assert "4 of 8 games have the same players and moves" in run("report", "out", "copy.pgn").stderr


def test_a_source_is_not_overwritten():
    before = Path(write("club.pgn", game("a", "b", "1-0"))).read_text()
    assert "--csv" in refusal("report", "club.pgn", "--csv", "./club.pgn")
    assert Path("club.pgn").read_text() == before


def test_usage_follows_its_player_when_another_is_added_in_front():
    deep = {"name": "deep", "type": "computer", "depth": 2, "hash": 1}
    settings = {"game": "connect4", "games": 2, "openings": OPENINGS}
    play_batch([deep, *randoms("b")], **settings)
    play_batch([*randoms("new"), deep, *randoms("b")], **settings)
    usage = by_name(run_json("report", "out", "--details")["usage"])
    assert sum(used["moves"] for used in usage.values()) == sum(
        plies - 2 for plies, in stored("plies"))
    assert 1 < usage["deep"]["depth"] <= 2 and usage["deep"]["nodes"] > 0
    assert usage["new"]["depth"] is None and usage["b"]["nodes"] is None
    rows = games_csv("out")
    assert [(row["first"], row["second"]) for row in rows] == [
        (tags["White"], tags["Black"]) for tags, _ in records()]
    assert usage["deep"]["nodes"] == sum(int(row[side + "_nodes"]) for row in rows
                                         for side in ("first", "second") if row[side] == "deep")
    assert "Nodes/move" in run("report", "out").stdout


def test_results_by_opening():
    write("book.pgn", game("?", "?", "*", "1. e4 c5", ECO="B20", Opening="<b>Sicilian"),
          game("?", "?", "*", "1. d4 d5"))
    played = play_batch(computers(50), games=4, openings={"file": "book.pgn"},
                        adjudication={"max_moves": 60})
    openings = run_json("report", "out", "--details", "--html", "page.html")["openings"]
    assert [(each["opening"], each["games"]) for each in openings] == [
        ("B20 <b>Sicilian", 2), ("d4 d5", 2)]
    assert openings[1]["first_wins"] == stored("result")[2:].count(("1-0",))
    wins, draws, _ = scores(played)["a"]
    assert sum(each["score"] for each in openings) == wins + draws / 2
    page = Page(Path("page.html").read_text())
    assert "B20 <b>Sicilian" in page.texts and "b" not in page.tags


def test_the_list_of_openings_is_bounded():
    play_batch(randoms(), game="tictactoe", games=2)
    with closing(sqlite3.connect("out/results.sqlite")) as store, store:
        store.executemany(
            "INSERT INTO games SELECT ?, round, first, second, result, points, ending, at_fault, "
            "reason, plies, moves_hash, ? FROM games WHERE id = ?",
            [(n, f'[Opening "line {n}"]\n\n*\n', n % 2) for n in range(2, 11_000)])
    openings = run_json("report", "out", "--details")["openings"]
    assert len(openings) == 501 and openings[-1]["opening"] is None
    assert sum(each["games"] for each in openings) == 11_000


def test_the_csv_of_games_is_safe_in_a_spreadsheet():
    play_batch(randoms(*NAMES), game="tictactoe", games=2)
    rows = games_csv("out")
    assert {row["first"] for row in rows} == {NAMES[0], "'=1+1", NAMES[2], NAMES[3]}
    assert [float(row["first_score"]) for row in rows] == [
        {"1-0": 1, "0-1": 0}.get(result, 0.5) for result, in stored("result")]
    row, = games_csv(write("=odd.pgn", game("@a", "-b", "1-0", Opening="+SUM(A1)")))
    assert [row[key][:2] for key in ("source", "first", "second", "opening")] == [
        "'=", "'@", "'-", "'+"]


def test_the_details_have_an_sprts_path():
    play_batch(randoms(), game="tictactoe", games=40, sprt={"elo0": 0, "elo1": 5})
    sprt = run_json("report", "out", "--details")["sprt"]
    assert len(sprt["path"]) == 21 and sprt["path"][-1] == {"pairs": 20, "llr": sprt["llr"]}
