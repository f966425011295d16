"""Configs, lists and typed moves, as they come from editors, web pages and other systems."""

import re
import subprocess
from pathlib import Path

import pytest

from conftest import DATA, LAUNCHER, refusal, run, run_json, write_config

CONFIG = """game: tictactoe
seed: 5
players:
  - {name: "Ann, Jr", type: random}
  - name: Bo
    type: random
match: {games: 2}
"""
MATE = "6k1/5ppp/8/8/8/8/P7/3R2K1 w - - bm Rd8#; id \"one\";\n"
START = [-4, -2, -3, -5, -6, -3, -2, -4] + [-1] * 8 + [0] * 32 + [1] * 8 + [4, 2, 3, 5, 6, 3, 2, 4]
FORMS = {
    "title": lambda text: ("Saved on Tuesday\n\n" + text).encode(),
    "windows": lambda text: text.replace("\n", "\r\n\r\n").encode("utf-16"),
    "old mac": lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
    "pasted": lambda text: text.replace(" ", "\u00a0").replace("-", "–").replace('"', "“", 1)
    .replace('"', "”", 1).encode("cp1252"),
}


@pytest.mark.parametrize("form", [*FORMS.values(), lambda text: text.title().encode()])
def test_a_config(form):
    Path("a.yaml").write_bytes(form(CONFIG))
    result = run_json("match", "a.yaml", "--out", "out")
    assert result["seed"] == 5
    assert {player["name"] for player in result["players"]} == {"Ann, Jr", "Bo"}


@pytest.mark.parametrize("text, cause", [
    ("seed 5\n" + CONFIG.replace("seed: 5\n", ""), "a.yaml:"),
    ("Seed: 4\n" + CONFIG, "repeated key"),
    ("a: " + "[" * 100_000, "too deeply nested"),
    ("{game: chess}\n, seed: 1", "a.yaml:2: this is not valid YAML"),
    ("game:chess\nseed: 1", "a.yaml:1: this is not valid YAML: put a space"),
    ("a: &a [*a]", "aliases"),
    ("a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]\n"
                                  for i in range(12)), "aliases"),
    ("# padding\n" * 200_000, "larger than 1 MiB"),
], ids=["no colon", "repeat", "nesting", "comma", "glued", "cycle", "expansion", "size"])
def test_a_bad_config(text, cause):
    Path("a.yaml").write_text(text)
    assert cause in refusal("match", "a.yaml", "--out", "out")


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_move_list_a_suite_and_a_book(form):
    Path("moves").write_bytes(form("1. e2-e4\n2. d4\n"))
    assert run_json("play", "chess", "file:path=moves", "random")["moves"][::2] == ["e4", "d4"]
    Path("suite").write_bytes(form(MATE * 2))
    assert run_json("analyze", "chess", "--suite", "suite", "--depth", 2)["solved"] == 2
    Path("book").write_bytes(form("plyboard-book: 1\ngame: chess\n1 | h2-h4 | Mine\n"))
    assert run_json("play", "chess", "C1:book=book", "U")["moves"] == ["h4"]


def test_more_habits_of_lists_and_suites():
    Path("moves").write_text("Game 1\n1 e4 ; best\n2) d4\n1-0\n")
    assert run_json("play", "chess", "file:path=moves", "random")["moves"][::2] == ["e4", "d4"]
    Path("suite").write_text(MATE.replace("w - - ", 'w K - c0 "I am sure"; '))
    done = run("analyze", "chess", "--suite", "suite", "--depth", 2)
    assert "Solved 1 of 1" in done.stdout and "suite:1: dropped the castling" in done.stderr


def test_a_damaged_first_line_is_no_title():
    Path("suite").write_text("rnbqkbnr/pppppppp w - - bm e4;\n" + MATE)
    assert "suite:1: " in refusal("analyze", "chess", "--suite", "suite")
    for first in ["Nff", "Pawn to e4"]:
        Path("moves").write_text(first + "\ne4\n")
        assert "moves:1: " in refusal("play", "chess", "file:path=moves", "random", "--json")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_the_prompt(encoding):
    done = subprocess.run([LAUNCHER, "play", "chess", "U", "U"], capture_output=True,
                          input="1. e2–e4\r\n\r\n1… E5\r\nRESIGN\r\n".encode(encoding))
    assert b"Black plays e5" in done.stdout and b"White resigned" in done.stdout


def test_a_suffix_may_be_an_argument_of_its_own():
    shown = run_json("show", "chess", "e4", "a6", "e5", "d5", "exd6", "e.p.")
    assert shown["position"].startswith("rnbqkbnr/1pp1pppp/p2P4/")


@pytest.mark.parametrize("separator", [",", " ", ", ", "\n"])
def test_shannons_code_is_always_read(separator):
    text = separator.join(map(str, START))
    assert run_json("show", "chess", "--position", text, "14,34,0", "(76, 55)")["position"] == (
        run_json("show", "chess", "e4", "Nf6")["position"])


def test_shannons_code_is_written_as_an_option():
    shannon = ["--option", "notation=shannon"]
    assert run_json("show", "chess", *shannon)["position"] == (
        ",".join(map(str, START)) + " w KQkq - 0 1")
    promoting = ["show", "chess", "--position", "7k/2P5/8/8/8/8/8/K7 w - - 0 1"]
    tokens = {move["move"]: move["token"] for move in run_json(*promoting, *shannon)["legal"]}
    assert (tokens["62,72,5"], tokens["00,01,0"]) == ("c7c8q", "a1b1")
    assert "ambiguous" in refusal(*promoting, "62,72,0")
    run("check", "chess", *shannon, "--games", 3)
    game = run_json("play", "chess", "engine:command=stockfish,depth=1", "random", *shannon,
                    *promoting[2:])
    assert game["ending"] == "rules"


def test_bad_shannon_positions():
    assert "this has 63" in refusal("show", "chess", "--position", " ".join(map(str, START[1:])))
    assert "'7' on a8" in refusal("show", "chess", "--position",
                                  " ".join(map(str, [7] + START[1:])))


@pytest.mark.parametrize("name", ["zero-byte.epd", "no-semicolon.epd", "mate-length.epd"])
def test_suites_as_they_are_passed_around(name):
    result = run_json("analyze", "chess", "--suite", DATA / "faults" / name, "--depth", 2)
    assert (result["solved"], result["total"]) == (1, 1)


@pytest.mark.parametrize("operations, solved, name", [
    ("; bm Rh8 + ; id BK 01\0", True, "BK 01"),
    ("bm Rh7 dm 1", True, "line 1"),
    ("dm 1;", True, "line 1"),
    ("bm #-1;", False, "line 1"),
    ("am Rh8 + ? ; c1 diff=10", False, "line 1"),
    ('bm 1.Rh7!,Rh8# id "I am one" c0 "am Rh8"', True, "I am one"),
    ('c0 "bm Rh8" bm Rh7 or Rh6 c1 "x"', False, "line 1"),
    ("bm Rh8; id I am one", True, "I am one"),
])
def test_operations_of_a_suite(operations, solved, name):
    Path("suite").write_text(f"k7/8/1K6/8/8/8/8/7R w - - {operations}\n")
    assert run_json("analyze", "chess", "--suite", "suite", "--depth", 2)["problems"] == [
        {"id": name, "move": "Rh8#", "solved": solved}]


def test_positions_without_an_answer_are_analysed_unless_others_have_one():
    Path("suite").write_text("startpos\nk7/8/1K6/8/8/8/8/7R w - -; draw\n"
                             "k6R/8/1K6/8/8/8/8/8 b - -\n")
    opening, ending, over = run_json("analyze", "chess", "--suite", "suite", "--depth",
                                     2)["problems"]
    assert (over["move"], over["result"]) == (None, "1-0")
    assert (opening["id"], opening["solved"], opening["depth"]) == ("line 1", None, 2)
    assert (ending["position"], ending["token"], ending["mate"]) == (
        "k7/8/1K6/8/8/8/8/7R w - - 0 1", "h1h8", 1)
    assert run("analyze", "chess", "--suite", "suite", "--depth", 2).stdout.endswith(
        "line 2: Rh8# +M1\nline 3: White wins: checkmate\n")
    Path("suite").write_text(Path("suite").read_text() + MATE)
    done = run("analyze", "chess", "--suite", "suite", "--depth", 2)
    assert "Solved 1 of 1" in done.stdout and "3 without are left out" in done.stderr


def test_wide_names_keep_a_table_straight():
    write_config(game="tictactoe", seed=1, match={"games": 2}, players=[
        {"name": name, "type": "random"} for name in ["羽生善治", "Re\u0301ti", "Bob"]])
    rows = run("match", "batch.yaml", "--out", "out").stdout.replace("羽生善治", "8columns")
    rows = [row for row in rows.replace("\u0301", "").splitlines()
            if re.match(r"\s*\d\s+(8columns|Reti|Bob) ", row)]
    assert len(rows) == 6 and len({len(row) for row in rows[:3]}) == 1


def test_an_ambiguous_answer_in_a_suite_costs_only_a_warning():
    Path("a.epd").write_text("4k3/8/8/4q3/2N3N1/8/8/K7 w - - bm Ne5;\n")
    done = run("analyze", "chess", "--suite", "a.epd", "--depth", 1)
    assert "a.epd:1: 'Ne5' is ambiguous" in done.stderr
    assert run_json("analyze", "chess", "--suite", "a.epd", "--depth", 1)["solved"] == 1
