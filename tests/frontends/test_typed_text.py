"""Configs, lists and typed moves, as they come from editors, web pages and other systems."""

import subprocess
from pathlib import Path

import pytest

from conftest import LAUNCHER, refusal, run, run_json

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
