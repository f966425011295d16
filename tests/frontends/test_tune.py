"""`plyboard tune`, on players whose best values are known."""

import csv
import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from batches import games_written, randoms, records, running, stored
from conftest import (DATA, LAUNCHER, PATIENCE, TEST_PLUGINS, refusal, run, run_json, wait_until,
                      write_config)
from test_mpi import RANKS
from test_report import Page

ERRING = {"type": "erring"}
X = {"start": 20, "min": 0, "max": 100}
XY = {"x": X, "y": {"start": 0.5, "min": -1, "max": 1}}
PLUGIN = ["--plugins", TEST_PLUGINS / "erring.so"]


def engine(*args):
    script = Path(__file__).parent / "engines" / "erring.py"
    return {"type": "engine", "command": sys.executable, "args": ["-SE", str(script), *args]}


def command(player, parameters, games, out="out", game="tictactoe", match=None, **tune):
    write_config("tune.yaml", game=game, seed=1, players=[player],
                 match={"openings": {"random_plies": 1}, **(match or {})},
                 tune={"games": games, "parameters": parameters, **tune})
    return ["tune", "tune.yaml", "--out", out, *PLUGIN]


def tune(*settings, **more):
    return run_json(*command(*settings, **more))


def values_played(name):
    """For each game, the two sides' values."""
    def value_in(text):
        return dict(part.split("=") for part in text.split(","))[name]
    return [[value_in(tags[side + "Values"]) for side in ("White", "Black")]
            for tags, _ in records()]


def test_it_finds_the_best_keys_of_a_player():
    found = tune(ERRING, XY, 2000)["parameters"]
    assert abs(found["x"] - 70) <= 6 and abs(found["y"] + 0.5) < 0.12
    assert isinstance(found["x"], int) and isinstance(found["y"], float)
    assert all(0 <= int(value) <= 100 for game in values_played("x") for value in game)
    played = values_played("y")
    assert all(-1 <= float(value) <= 1 for game in played for value in game)
    assert all(one == other[::-1] for one, other in zip(played[::2], played[1::2]))


def test_a_best_value_near_an_end_of_the_range_is_not_taken_for_the_end():
    found = tune(ERRING, {"y": {"start": 0.5, "min": -0.65, "max": 1}}, 3000)["parameters"]
    assert abs(found["y"] + 0.5) < 0.05


def test_it_finds_the_best_options_of_an_outside_engine():
    found = tune(engine(), {"aim high": {**X, "start": 75},
                            "Blend": {"start": 0, "min": 0, "max": 1}}, 300)["parameters"]
    assert abs(found["aim high"] - 30) <= 12 and abs(found["Blend"] - 0.8) < 0.12
    assert isinstance(found["aim high"], int) and isinstance(found["Blend"], float)


def test_it_gives_the_computer_more_nodes_and_a_searchers_real_option():
    player = {"type": "computer", "searcher": "mcts", "hash": 1, "weights": "none"}
    result = tune(player, {"nodes": {"start": 5, "min": 1, "max": 60},
                           "exploration": {"start": 1, "min": 0, "max": 2}}, 400)
    assert result["parameters"]["nodes"] > 25
    assert any("." in value for value in values_played("options.exploration")[0])
    run("match", "--set", "game=tictactoe", "--set", "match.games=2", "--out", "check",
        "--player", "random", "--player", "computer:searcher=mcts," + result["settings"])


def test_whole_values_are_rounded_without_bias():
    tune(ERRING, {"x": {**X, "step": 2.25, "rate": 1e-9}}, 1000)
    played = [sorted(map(int, game)) for game in values_played("x")]
    assert {low for low, _ in played} == {17, 18} and {high for _, high in played} == {22, 23}
    assert abs(sum(high for _, high in played) / 1000 - 22.25) < 0.06


def test_a_pair_moves_the_estimate_by_rate_times_step_for_each_game_won():
    tune(ERRING, {"y": {**XY["y"], "step": 0.25}}, 20, rate=0.1, lag=1)
    estimate = 0.5
    results = [{"1-0": 1, "0-1": -1}.get(result, 0) for result, in stored("result")]
    for pair, (first, second) in enumerate(values_played("y")[::2]):
        assert (float(first) + float(second)) / 2 == pytest.approx(estimate)
        lead = results[2 * pair] - results[2 * pair + 1]
        estimate += 0.1 * lead * (float(first) - float(second)) / 2
    assert len({first for first, _ in values_played("y")}) > 4


def test_the_seed_fixes_the_run_whatever_the_concurrency_or_the_ranks():
    alone = tune(ERRING, XY, 200)
    assert tune(ERRING, XY, 200, out="four", match={"concurrency": 4}) == alone
    done = subprocess.run([*RANKS, *command(ERRING, XY, 200, out="ranks"), "--json"],
                          capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == alone
    assert records() == records("four") == records("ranks")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_it_resumes_as_if_it_had_never_stopped(stop):
    with running(LAUNCHER, *command(ERRING, XY, 10**8, match={"concurrency": 3})) as runner:
        wait_until(lambda: games_written() > 20)
        runner.send_signal(stop)
        assert runner.wait(PATIENCE) == (1 if stop == signal.SIGINT else -stop)
    kept = stored("id, record")
    games = kept[-1][0] + 101
    resumed = tune(ERRING, dict(reversed(XY.items())), games)
    assert resumed["parameters"] == tune(ERRING, XY, games, out="whole")["parameters"]
    assert set(kept) <= set(stored("id, record")) and resumed["games"] == games


def test_a_resume_refuses_another_range_and_a_plain_batch():
    tune(ERRING, XY, 4)
    assert "tune.parameters.x.max was '100' and is now '90'" in refusal(
        *command(ERRING, {**XY, "x": {**X, "max": 90}}, 8))
    write_config(game="tictactoe", seed=1, players=randoms(), match={"games": 8})
    assert "cannot resume" in refusal("match", "batch.yaml", "--out", "out")
    assert len(stored("id")) == 4


def test_values_that_crash_the_player_lose_their_games():
    result = tune({**ERRING, "crash_below": 10}, {"x": {**X, "start": 12}}, 40)
    assert result["games"] == 40 and result["faults"]["crash"] >= 2
    assert result["parameters"]["x"] > 15


def test_values_with_which_an_engine_does_not_start_lose_their_games():
    result = tune(engine("30"), {"Aim High": {**X, "step": 10}}, 4)
    assert result["games"] == 4 and result["faults"] == {"crash": 4}
    assert "did not start with its values" in stored("reason")[0][0]


def test_an_engines_option_may_have_the_name_of_a_key():
    wide = {"start": 1, "min": 1, "max": 5000}
    assert tune(engine(), {"Depth": wide, "nodes": wide}, 2)["settings"].startswith("options.Depth")


@pytest.mark.parametrize("player, line, said", [
    ("C3", "contemt: {start: 0, min: -9, max: 9}", "did you mean the key 'contempt'?"),
    ("C3", "reduction_scal: {start: 1, min: 0, max: 9}", "did you mean 'reduction_scale'?"),
    ("C3", "reduction_scale: {start: 1, min: 0, max: 999}", "from 0 to 300, not '999'"),
    ("C3", "nodes: {start: 1, min: -5, max: 9}", "not '-5'"),
    ("C3", "nodes: {start: 10, min: 1, max: 9}", "outside the range from 1 to 9"),
    ("C3", "nodes: {start: 1.5, min: 1, max: 9}", "is whole"),
    ("C3", "nodes: {start: 1, min: 1, max: 1}", "'min' must be less than 'max'"),
    ("C3", "nodes: {start: 1, min: 1}", "needs the key 'max'"),
    ("C3", "nodes: {start: 1, min: 1, max: 9, stepp: 1}", "did you mean 'step'?"),
    ("C3", "ponder: {start: 0, min: 0, max: 1}", "not a number"),
    ("erring", "z: {start: 0, min: 0, max: 1}", "unknown parameter 'z'"),
    (json.dumps(engine()), "Aim Hihg: {start: 0, min: 0, max: 9}", "did you mean 'Aim High'?"),
    (json.dumps(engine()), "Aim High: {start: 0, min: 0, max: 101}", "from 0 to 100, not '101'"),
])
def test_a_bad_parameter_is_refused_with_its_line(player, line, said):
    Path("tune.yaml").write_text(
        f"game: tictactoe\nplayers: [{player}]\ntune:\n  games: 2\n  parameters:\n    {line}\n")
    message = refusal("tune", "tune.yaml", "--out", "out", *PLUGIN)
    assert "tune.yaml:6: " in message and said in message
    assert not Path("out").exists()


def test_it_needs_one_player_and_pairs_of_games():
    assert "a list of one player" in refusal(*command(ERRING, XY, 2), "--player", "random")
    assert "no use for 'swap'" in refusal(*command(ERRING, XY, 2), "--set",
                                          "match.openings.swap=false")


def test_flags_alone_make_a_run():
    flags = [f"--set=tune.parameters.x.{key}={value}" for key, value in X.items()]
    result = run_json("tune", "--set", "game=tictactoe", "--player", "erring", *flags,
                      "--set", "tune.games=100", "--set", "seed=1", "--out", "out", *PLUGIN)
    assert result["games"] == 100 and result["parameters"]["x"] > 20


def test_the_report_plots_each_path():
    result = tune(ERRING, XY, 2400)
    assert run_json("report", "out", "--html", "page.html", "--csv", "found.csv") == result
    for file in ("page.html", "out/report.html"):
        page = Page(Path(file).read_text())
        assert page.tags.count("svg") == 2 and page.tags.count("polyline") == 4
        assert f"x: from 20 to {result['parameters']['x']}" in page.texts
    rows = csv.DictReader(open("found.csv", newline=""))
    assert {row["name"]: float(row["found"]) for row in rows} == result["parameters"]
    path = run_json("report", "out", "--details")["path"]
    assert len(path) <= 501 and path[0]["estimates"] == [20, 0.5] and path[-1]["games"] == 2400
    other = DATA / "formats" / "record-1" / "chess.pgn"
    assert "cannot be rated with others" in refusal("report", "out", other)


def test_a_run_of_version_1_opens_and_resumes():
    shutil.copytree(DATA / "formats" / "tuning-1", "out")
    assert run_json("report", "out")["parameters"] == {"x": 14, "y": 0.5052}
    resume = ["tune", "out/tune.yaml", "--out", "out", "--accept-changes", *PLUGIN]
    assert run_json(*resume, "--set", "tune.games=24")["games"] == 24
    with closing(sqlite3.connect("out/results.sqlite")) as store, store:
        store.execute("UPDATE batch SET value = '2' WHERE key = 'tuning'")
    assert "the tuning run has version '2'" in refusal("report", "out")
