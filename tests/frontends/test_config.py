"""YAML files: the examples, and what is said about a wrong one."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from conftest import ROOT, refusal, run, run_json

CONFIGS = ROOT / "configs"
GOOD = """\
game: chess
seed: 10
clock: 600+5
players:
  - name: José
    type: computer
    depth: 1
  - {name: Ann, type: human}
"""


def config(text, encoding="utf-8"):
    Path("game.yaml").write_bytes(text.encode(encoding))
    return "game.yaml"


# In each of these, an example reads what the one before it wrote.
CHAINS = [{"chess-self-play.yaml": "chess-games", "train-chess.yaml": "chess-run"},
          {"train-checkers.yaml": "checkers-run", "train-checkers-2.yaml": "checkers-run-2"},
          {"train-go.yaml": "go-run", "train-go-2.yaml": "go-run-2"}]


def run_briefly(example, out):
    text = example.read_text()
    if "\ntrain:" in text:
        text = re.sub(r", match_share: [\d.]+", "", text)  # which is a share of the minutes
        example.write_text(re.sub(r"generations: \d+, games: \d+|minutes: \d+(, generations: \d+)?",
                                  "generations: 1, games: 4", text))
        assert run_json("train", example, "--out", out)["generations"][0]["games"] == 4
    elif "\ntune:" in text:
        assert run_json("tune", example, "--out", out, "--set", "tune.games=2",
                        "--set", "players.1.nodes=200")["games"] == 2
    elif re.search("^match:", text, re.MULTILINE):
        text = re.sub(r"^ +games:.*\n", "", text, flags=re.MULTILINE)
        example.write_text(re.sub("^match:.*", "match:\n  games: 4", text, flags=re.MULTILINE))
        assert run_json("match", example, "--out", out)["games"] >= 4
    else:
        assert run_json("play", "--config", example)["ending"] in ("unfinished", "rules")


@pytest.mark.parametrize("name", sorted(
    {path.name for path in CONFIGS.glob("*.yaml")}.difference(*CHAINS)))
def test_every_example_runs(name):
    run_briefly(Path(shutil.copytree(CONFIGS, "configs")) / name, "out")


@pytest.mark.parametrize("chain", CHAINS)
def test_the_examples_that_build_on_each_other_run_in_turn(chain):
    configs = Path(shutil.copytree(CONFIGS, "configs"))
    for name, out in chain.items():
        run_briefly(configs / name, out)


def test_the_command_in_the_recipe_for_chess_makes_openings():
    command, = re.findall(r"^# +(sed .*)", (CONFIGS / "train-chess.yaml").read_text(), re.MULTILINE)
    Path("games").symlink_to(ROOT / "games")
    subprocess.run(command, shell=True, check=True)
    result = run_json("match", CONFIGS / "chess-self-play.yaml", "--out", "out",
                      "--set", "match.openings.file=lines.pgn", "--set", "match.games=2")
    assert result["games"] == 2


def test_paths_are_relative_to_the_file():
    game = run_json("play", "--config", CONFIGS / "play-files.yaml")
    assert (game["players"], game["result"]) == (["Scholar", "Beginner"], "1-0")


def test_a_config_sets_up_the_game():
    bookless = GOOD.replace("depth: 1", "depth: 1\n    book: none")
    text = run("play", "--config", config(bookless)).stdout
    assert "José (White) against Ann (Black)" in text
    assert "Black: Ann  10:00" in text and "(depth 1 " in text


def test_a_player_may_have_its_own_clock():
    text = run("play", "--config", config(GOOD.replace("human", "human, clock: 900"))).stdout
    assert "White: José  10:00" in text and "Black: Ann  15:00" in text


def test_the_command_line_overrides_the_config():
    game = run_json("play", "tictactoe", "random", "--config", config(GOOD), "--seed", 3)
    assert (game["game"], game["players"], game["seed"]) == ("tictactoe", ["random", "Ann"], 3)


@pytest.mark.parametrize("text, encoding", [
    (GOOD, "utf-8-sig"), (GOOD, "utf-16"), (GOOD, "cp1252"),
    (GOOD.replace("\n", "\r\n"), "utf-8"),
    (GOOD.replace(" ", "\u00a0"), "utf-8"),
    (GOOD.replace("seed: 10", "seed: 010"), "utf-8")])
def test_a_config_is_read_as_editors_save_it(text, encoding):
    game = run_json("play", "--config", config(text, encoding))
    assert (game["players"], game["seed"]) == (["José", "Ann"], 10)


@pytest.mark.parametrize("old, new, words", [
    ("clock:", "clcok:", ":3: unknown config key 'clcok'; did you mean 'clock'?"),
    ("depth:", "dept:", ":7: unknown computer key 'dept'; did you mean 'depth'?"),
    ("clock: 600+5", "seed: 2", ":3: repeated key 'seed'"),
    ("depth: 1", "depth: 1\n    depth: 2", ":8: repeated key 'depth'"),
    ("depth: 1", "depth: deep", ":7: 'depth' must be a whole number from 1 to"),
    ("depth: 1", "depth: 1.5", ":7: 'depth' must be a whole number"),
    ("depth: 1", "depth: [1]", "not a list"),
    ("depth: 1", "depth:", "but has no value"),
    ("depth: 1", "ponder: maybe", ":7: 'ponder' must be true or false"),
    ("seed: 10", "seed: ten", ":2: 'seed' must be a whole number"),
    ("600+5", "soon", ":3: 'soon' is not a clock"),
    ("chess", "tafl", ":1: unknown game 'tafl'"),
    ("chess", "[chess]", ":1: 'game' must be a single value"),
    ("seed: 10", "position: 8/8 w", ":2: "),
    ("computer", "computr", ":6: unknown player 'computr'; did you mean 'computer'?"),
    (", type: human", "", ":8: a player needs the key 'type'"),
    ("type: human", "type: file, path: gone.txt", ":8: gone.txt: cannot read"),
    ("  - {name: Ann, type: human}\n", "", ":4: 'play' needs 'players' to be a list of exactly"),
    ("    depth", "   depth", ":7: this is not valid YAML"),
    ("    depth", "\tdepth", ":7: this is not valid YAML: indent with spaces, not tabs"),
    (GOOD, "# nothing\n", ": the file holds no settings"),
    (GOOD, "- chess\n", ":1: this must be keys with values")])
def test_a_mistake_is_named_with_its_line(old, new, words):
    line = refusal("play", "--config", config(GOOD.replace(old, new)))
    assert "game.yaml:" in line and words in line
