"""Players and games are added to a batch, and keys that alter no game change on a resume."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from batches import UCI, config, games_written, play_batch, randoms, records, running, stored
from conftest import DATA, refusal, run, run_json, wait_until
from releases import each, unpack

QUICK = {"game": "connect4", "openings": {"random_plies": 3}}


def seatings(out="out"):
    return Counter((tags["White"], tags["Black"], *moves[:3]) for tags, moves in records(out))


def assert_totals_match_the_records(result, out="out"):
    wins = Counter(tags["White" if tags["Result"] == "1-0" else "Black"]
                   for tags, _ in records(out) if tags["Result"] != "1/2-1/2")
    assert Counter({player["name"]: player["wins"] for player in result["players"]}) == wins
    with closing(sqlite3.connect(f"{out}/results.sqlite")) as store:
        names = dict(store.execute("SELECT id, name FROM players"))
    assert [(names[first], names[second]) for first, second in stored("first, second", out)] == [
        (tags["White"], tags["Black"]) for tags, _ in records(out)]


@pytest.mark.parametrize("format, steps", [
    ("round-robin", [("ab", 4), ("abc", 4)]),
    ("round-robin", [("bd", 3), ("abcd", 3), ("abcd", 5), ("abxcd", 8)]),
    ("gauntlet", [("ac", 2), ("abc", 4), ("abcd", 5)]),
])
def test_a_grown_batch_keeps_its_games_and_ends_with_those_of_a_whole_one(format, steps):
    before = []
    for names, games in steps:
        result = play_batch(randoms(*names), format=format, games=games, concurrency=2, **QUICK)
        assert set(before) < set(stored("*"))
        before = stored("*")
    assert run_json("report", "out") == result == run_json("match", "batch.yaml", "--out", "out")
    whole = play_batch(randoms(*names), out="whole", format=format, games=games, **QUICK)
    assert seatings() == seatings("whole")
    assert result["games"] == result["scheduled"] == whole["games"]
    assert [player["name"] for player in result["players"]] == list(names)
    assert_totals_match_the_records(result)


def test_a_player_in_front_of_a_gauntlet_runs_it_too():
    play_batch(randoms(*"abc"), format="gauntlet", games=2, **QUICK)
    result = play_batch(randoms(*"nabc"), format="gauntlet", games=2, **QUICK)
    assert [one["player"] + one["opponent"] for one in result["pairings"]] == [
        "ab", "ac", "na", "nb", "nc"]
    assert result["games"] == 10


def test_a_player_joins_a_killed_batch():
    config(randoms(), games=10**6, concurrency=2, **QUICK)
    with running():
        wait_until(lambda: games_written() >= 5)
    kept = stored("*")
    games = kept[-1][0] + 3
    result = play_batch(randoms(*"acb"), games=games, **QUICK)
    assert set(kept) < set(stored("*")) and result["games"] == 3 * games
    assert_totals_match_the_records(result)


def test_players_keep_names_that_came_from_their_places():
    play_batch(["random", "random"], games=2, **QUICK)
    result = play_batch([{"type": "random", "clock": "99"}, "random", "random"], games=2, **QUICK)
    assert [one["name"] for one in result["players"]] == ["random (1)", "random", "random (2)"]
    assert_totals_match_the_records(result)


@each("batches", lambda sample: sample["folder"])
def test_a_player_joins_a_released_batch(release, sample):
    unpack(release, "batches")
    folder = sample["folder"]
    settings = json.loads(Path(folder + ".yaml").read_text())
    run("report", folder)
    before = stored("*", folder)
    opponents = len(settings["players"])
    settings["players"].insert(1, randoms("new")[0])
    Path(folder + ".yaml").write_text(json.dumps(settings))
    result = run_json("match", folder + ".yaml", "--out", folder, "--set", "match.stall_timeout=99")
    assert result["games"] == sample["scheduled"] + opponents * settings["match"]["games"]
    assert set(before) < set(stored("*", folder))
    assert [change["key"] for change in result["changes"]] == ["match.stall_timeout", "players"]


def test_files_are_still_guarded_after_their_player_has_moved():
    for name in ("old", "new"):
        Path(name).write_text("4\n")
    old, new = ({"name": name, "type": "file", "path": name} for name in ("old", "new"))
    play_batch([old, "random"], game="connect4", games=1)
    play_batch([new, old, "random"], game="connect4", games=1)
    for name, key in (("old", "players[2].path"), ("new", "players[1].path")):
        Path(name).write_text("5\n")
        assert f"{name} ({key})" in refusal("match", "batch.yaml", "--out", "out")


@pytest.mark.parametrize("change, words", [
    ({"players": randoms(*"ac")}, "players[3].name was 'c' and is now not set"),
    ({"players": randoms(*"bac")}, "players[1].name was 'a' and is now 'b'"),
    ({"players": [*randoms(*"xab"), {**randoms("c")[0], "seed": 5}]},
     "config: players[4].seed was not set and is now '5'. Players may be added"),
    ({"format": "gauntlet"}, "match.format was"),
    ({"adjudication": {"max_moves": 9}}, "match.adjudication.max_moves was"),
    ({"openings": {"random_plies": 3, "repeat": 4}}, "match.openings.repeat was"),
])
def test_any_other_change_is_refused_with_its_cause(change, words):
    settings = {"players": randoms(*"abc"), "games": 2, **QUICK}
    play_batch(**settings)
    before = stored("*")
    assert words in refusal("match", config(**{**settings, **change}), "--out", "out")
    assert stored("*") == before and run_json("report", "out")["changes"] == []


def test_every_report_says_what_changed():
    play_batch(randoms(), games=4, sprt={"elo0": 0, "elo1": 5}, anchor="a", **QUICK)
    result = play_batch(randoms(), games=4, sprt={"elo0": 0, "elo1": 9}, concurrency=2,
                        stall_timeout=99, records={"event": "<b>"}, **QUICK)
    assert result["sprt"]["elo1"] == 9
    assert [tuple(change.values()) for change in result["changes"]] == [
        (4, "match.anchor", "a", None),
        (4, "match.records.event", None, "<b>"), (4, "match.sprt.elo1", "5", "9"),
        (4, "match.stall_timeout", None, "99")]
    assert run_json("match", "batch.yaml", "--out", "out") == result
    text = run("report", "out", "--html", "page.html").stdout
    assert "After 4 games, match.sprt.elo1 changed from '5' to '9'." in text
    page = Path("page.html").read_text()
    assert "match.sprt.elo1 changed from" in page and "&lt;b&gt;" in page and "<b>" not in page


def test_an_engine_may_get_longer_to_start_and_a_log():
    engine = {"type": "engine", "command": str(UCI), "depth": 1}
    run("match", config([engine, "random"], games=1, adjudication={"max_moves": 1}), "--out", "out")
    result = run_json("match", "batch.yaml", "--out", "out",
                      "--set", "each={start_timeout: 60, log_stderr: true}")
    assert [change["key"] for change in result["changes"]] == [
        "players[1].log_stderr", "players[1].start_timeout"]


def test_wider_bounds_reopen_a_decided_sprt():
    players = [{"name": "a", "type": "computer", "depth": 2, "hash": 1}, "random"]
    first = play_batch(players, sprt={"elo0": 0, "elo1": 100}, **QUICK)
    strict = {"sprt": {"elo0": 0, "elo1": 100, "alpha": 0.0001}, **QUICK}
    second = play_batch(players, **strict)
    assert second["sprt"]["pairs"] > first["sprt"]["pairs"]
    assert second["sprt"] == play_batch(players, out="whole", **strict)["sprt"]


def test_the_file_of_openings_may_move():
    Path("book.txt").write_text("x../.../... o\n")
    play_batch(randoms(), game="tictactoe", games=2, openings={"file": "book.txt"})
    Path("book.txt").rename("moved.txt")
    result = play_batch(randoms(), game="tictactoe", games=2, openings={"file": "moved.txt"})
    assert [change["after"] for change in result["changes"]] == ["moved.txt"]


def test_a_stored_batch_that_has_grown_opens_and_grows_again():
    shutil.copytree(DATA / "formats" / "store-2-grown", "out")
    report = run_json("report", "out")
    assert (report["games"], [change["after"] for change in report["changes"]]) == (6, ["b"])
    result = run_json("match", "out/batch.yaml", "--player", "random:name=d", "--out", "out",
                      "--accept-changes")
    assert result["games"] == 12
    assert_totals_match_the_records(result)


@pytest.mark.parametrize("key, value", [
    ("joined", "0 7 0"), ("joined", "1 1 1"), ("joined_after", "-1"), ("repeat", "0")])
def test_a_damaged_plan_is_named(key, value):
    shutil.copytree(DATA / "formats" / "store-2-grown", "out")
    with closing(sqlite3.connect("out/results.sqlite")) as store, store:
        store.execute("UPDATE batch SET value = ? WHERE key = ?", (value, key))
    assert f"the row '{key}'" in refusal("report", "out")
