"""Choosing a searcher, and getting the right one without choosing."""

import re

import pytest

from batches import play_batch, randoms
from conftest import TEST_PLUGINS, refusal, run, run_json

PLUGINS = ["mcts", "breadth"]


def analysis(game, *args):
    found = run_json("analyze", game, "--plugins", TEST_PLUGINS, *args)
    return found["pv"], found["score"], found["nodes"]


def moves_of(player):
    return run_json("play", "tictactoe", player, "random", "--seed", 3)["moves"]


def engine_nodes(*commands):
    """The node count at the end of each search."""
    lines = run("engine", "tictactoe", stdin="\n".join(commands) + "\n").stdout.splitlines()
    last_infos = [info.split() for info, then in zip(lines, lines[1:])
                  if then.startswith("bestmove")]
    return [int(words[words.index("nodes") + 1]) for words in last_infos]


def test_they_are_listed():
    assert {searcher["name"] for searcher in run_json("list")["searchers"]} >= set(PLUGINS)


@pytest.mark.parametrize("game, limit, expected, other", [
    ("hex", ["--nodes", 300], "mcts", "alphabeta"),
    ("hex", ["--depth", 1], "alphabeta", "mcts"),
    ("checkers", ["--nodes", 300], "alphabeta", "mcts")])
def test_analyze_takes_mcts_without_an_evaluation_or_a_depth(game, limit, expected, other):
    chosen = analysis(game, *limit)
    assert chosen == analysis(game, *limit, "--searcher", expected)
    assert chosen != analysis(game, *limit, "--searcher", other)


@pytest.mark.parametrize("limit, expected", [([], "alphabeta"), (["--nodes", 10**6], "mcts")])
def test_bench_has_the_same_default(limit, expected):
    assert (run_json("bench", "tictactoe", *limit)["nodes"]
            == run_json("bench", "tictactoe", *limit, "--searcher", expected)["nodes"])


@pytest.mark.parametrize("limit, expected, other", [
    ("nodes=500", "mcts", "alphabeta"), ("level=2", "mcts", "alphabeta"),
    ("depth=3", "alphabeta", "mcts")])
def test_the_computer_has_the_same_default(limit, expected, other):
    chosen = moves_of(f"computer:{limit}")
    assert chosen == moves_of(f"computer:{limit},searcher={expected}")
    assert chosen != moves_of(f"computer:{limit},searcher={other}")


def test_the_engine_chooses_for_each_search():
    assert engine_nodes("go depth 3", "go nodes 1000000") == [
        analysis("tictactoe", "--searcher", "alphabeta", "--depth", 3)[2],
        analysis("tictactoe", "--searcher", "mcts", "--nodes", 10**6)[2]]


def test_the_engine_keeps_its_proof_until_a_new_game():
    later = ["position startpos moves b2 a1", "go nodes 1000000"]
    _, kept, afresh = engine_nodes("go nodes 1000000", *later, "uginewgame", *later)
    assert kept == 0 < afresh


@pytest.mark.parametrize("searcher", PLUGINS)
def test_one_named_in_yaml_never_loses_tictactoe(searcher):
    player = {"name": "it", "type": "computer", "searcher": searcher, "nodes": 10**6,
              "threads": 1, "options": {"hash": 8}}
    result = play_batch([player, randoms()[1]], game="tictactoe", games=6)
    [it] = [player for player in result["players"] if player["name"] == "it"]
    assert it["losses"] == 0 < it["wins"]


@pytest.mark.parametrize("searcher", PLUGINS)
@pytest.mark.parametrize("game", ["dicerace", "kalah"])
def test_they_play_whole_games_while_pondering(searcher, game):
    player = f"computer:searcher={searcher},nodes=300,ponder=true"
    assert run_json("play", game, player, player, "--plugins", TEST_PLUGINS)["ending"] == "rules"


@pytest.mark.parametrize("game, player", [
    ("hex", "C4:nodes=700"), ("tictactoe", "C4"), ("kalah", "computer:searcher=mcts,nodes=100"),
    ("connect4", "computer:nodes=900,variety=200"), ("othello", "C0"),
    ("checkers", "computer:searcher=breadth,nodes=500,book=none"),
    ("connect4", "computer:searcher=lastmove")])
def test_the_line_shown_starts_with_the_move_played(game, player):
    shown = run("play", game, player, player, "--seed", 1, "--plugins", TEST_PLUGINS).stdout
    moves = re.findall(r"^\w+ plays (\S+)(?:.*  line ([^\s)]+))?", shown, re.M)
    assert len(moves) >= 5 and [move for move, _ in moves] == [start for _, start in moves]


@pytest.mark.parametrize("searcher", ["alphabeta", *PLUGINS])
def test_the_engines_last_line_starts_with_its_move(searcher):
    searches = "".join(f"go nodes {nodes}\n" for nodes in range(200, 2000, 97))
    lines = run("engine", "connect4", "--searcher", searcher,
                stdin="setoption name Variety value 200\n" + searches).stdout.splitlines()
    pairs = [(info.split(" pv ")[1].split()[0], then.split()[1])
             for info, then in zip(lines, lines[1:]) if then.startswith("bestmove")]
    assert len(pairs) == searches.count("go") and all(start == move for start, move in pairs)


@pytest.mark.parametrize("args, reason", [
    (["--searcher", "breadth", "--threads", 2], "breadth searches with one thread"),
    (["--searcher-option", "exploration=-1"], "a number from 0 to 100")])
def test_a_bad_option_is_explained(args, reason):
    assert reason in refusal("analyze", "tictactoe", *args)


def test_several_threads_prove_the_draw():
    assert analysis("tictactoe", "--threads", 2)[1] == 0
