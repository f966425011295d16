"""What is said to a hosted engine, and what is kept of the scores that come back."""

import re
from pathlib import Path

import pytest

from batches import UCI, awkward, play_batch, randoms
from conftest import run, run_json


def comments(file):
    return [" ".join(text.split()) for text in re.findall(r"\{([^}]*)\}", Path(file).read_text())]


def test_only_a_button_is_sent_without_a_value():
    play_batch([awkward("none", options={"Note": "", "Forget": ""}, depth=1), randoms()[1]],
               games=1, adjudication={"max_moves": 1})
    assert Path("heard.txt").read_text().splitlines()[1:3] == ["setoption name Note value ",
                                                               "setoption name Forget"]


def test_an_empty_text_reaches_real_engines_as_nothing():
    for player in ("stockfish,options.Debug Log File=", f"{UCI},options.Weights File="):
        played = run_json("play", "chess", f"engine:depth=3,command={player}", "random",
                          "--seed", 1)
        assert played["ending"] == "rules" and list(Path().glob("*empty*")) == []


@pytest.mark.parametrize("habit, score", [("gloomy", "-9.00/5 "), ("settled", "+1.20/5 "),
                                          ("bounded", ""), ("hopeful", "")])
def test_only_an_engines_exact_score_is_recorded(habit, score):
    play_batch([awkward(habit, depth=1), randoms()[1]], games=1, adjudication={"max_moves": 1})
    assert re.fullmatch(re.escape(score) + r"\d+\.\d+s", comments("out/games.pgn")[0])


def test_only_our_own_searchers_exact_scores_are_recorded():
    """The engine shows the same searches, and says which of them ended on a bound."""
    # An attack, whose score keeps rising.
    position = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 7 11"
    budgets = range(200, 15_000, 100)
    searches = "".join(f"ucinewgame\nposition fen {position}\ngo nodes {n}\n" for n in budgets)
    lines = run("engine", "chess", stdin=searches).stdout.splitlines()
    bounded = ["lowerbound" in info for info, then in zip(lines, lines[1:]) if "bestmove" in then]
    for is_bound in (False, True):
        nodes = budgets[bounded.index(is_bound)]
        run("play", "chess", f"computer:nodes={nodes},variety=false", "U", "--position", position,
            "--save", f"{nodes}.pgn")
        assert ("/" in comments(f"{nodes}.pgn")[0]) != is_bound


def test_a_review_says_where_a_score_is_only_a_bound():
    run("play", "chess", "random", "random", "--seed", 1, "--save", "game.pgn")
    run("replay", "game.pgn", "--review", "--nodes", 1500, "--save", "reviewed.pgn")
    verdicts = [text for text in comments("reviewed.pgn") if "was best" in text]
    assert {"(at least " in text for text in verdicts} == {False, True}
