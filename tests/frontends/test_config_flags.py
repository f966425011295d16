"""A batch from --set and --player, and keys that all players share."""

from pathlib import Path

import pytest

from batches import awkward, config, randoms, records, stored
from conftest import refusal, run, run_json, write_config

FLAGS = ["--set", "game=tictactoe", "--set", "seed=1", "--player", "random:name=a",
         "--player", "random:name=b", "--set", "match.games=4"]


def test_flags_alone_make_the_batch_of_a_file_and_resume_it():
    run("match", config(randoms(), game="tictactoe", games=6), "--out", "file")
    run("match", *FLAGS, "--out", "out")
    before = stored("*")
    assert "Resuming after 4 games" in run("match", *FLAGS, "--out", "out").stderr
    run("match", *FLAGS, "--set", "match.games=6", "--out", "out")
    assert stored("*")[:4] == before and records() == records("file")


def test_flags_change_a_file():
    file = config(["C1", "random"], game="tictactoe", games=2, sprt={"elo0": 0, "elo1": 5})
    result = run_json("match", file, "--player", "random:name=third", "--out", "out",
                      "--set", "players[1].name=one", "--set", "players.2.name=two",
                      "--set", "players.third.clock=60+1", "--set", "match.sprt=",
                      "--set", "match.records={event: 'Cup, 1=2', site: Here}")
    assert [player["name"] for player in result["players"]] == ["one", "two", "third"]
    assert result["sprt"] is None and result["games"] == 6
    tags = records()[2][0]
    assert (tags["Event"], tags["Site"], tags["BlackTimeControl"]) == ("Cup, 1=2", "Here", "60+1")


def test_a_path_in_a_flag_starts_from_the_current_folder():
    Path("elsewhere").mkdir()
    Path(config(randoms(), game="tictactoe", games=2)).rename("elsewhere/batch.yaml")
    Path("book.txt").write_text("x../.../... o\n")
    run("match", "elsewhere/batch.yaml", "--set", "match.openings.file=book.txt", "--out", "out")
    assert records()[0][0]["FEN"] == "x../.../... o"


@pytest.mark.parametrize("flag, value, words", [
    ("--set", "match.gmaes=2", "unknown match key 'gmaes'; did you mean 'games'?"),
    ("--set", "mtach.games=2", "did you mean 'match'?"),
    ("--set", "match.games=many", "'games' must be a whole number"),
    ("--set", "match.games", "must read KEY=VALUE"),
    ("--set", "match..games=2", "must be a path"),
    ("--set", "match.games.more=2", "'games' is a single value"),
    ("--set", "match.sprt={elo0: 0", "not valid YAML"),
    ("--set", "players.0.seed=2", "has 2 items, numbered from 1"),
    ("--set", "players.c.seed=2", "unknown player 'c'"),
    ("--set", "players.a.sede=2", "did you mean 'seed'?"),
    ("--set", "each.sede=2", "unknown each key 'sede'; did you mean 'seed'?"),
    ("--set", "each.name=same", "unknown each key 'name'"),
    ("--set", "each.seed=some", "'seed' must be a whole number"),
    ("--player", "computer:dept=2", "did you mean 'depth'?"),
])
def test_a_mistake_is_named_with_its_flag(flag, value, words):
    message = refusal("match", *FLAGS, flag, value, "--out", "out")
    assert f"{flag} '{value}'" in message and words in message
    assert not Path("out").exists()


def test_without_a_file_a_missing_part_is_named_by_its_flag():
    assert "--player" in refusal("match", "--out", "out")
    assert "--set game=" in refusal("match", *FLAGS[2:], "--out", "out")


def test_shared_keys_reach_the_players_that_have_them_and_own_keys_win():
    engine = awkward("none", options={"Skill Level": 7}, depth=2)
    write_config(game="chess", players=[engine, "random"],
                 each={"depth": 1, "nodes": 50, "options": {"skill level": 3, "Note": "shared"}},
                 match={"games": 1, "adjudication": {"max_moves": 1}})
    run("match", "batch.yaml", "--set", "players.odd.options.Style=Very Risky", "--out", "out")
    heard = Path("heard.txt").read_text().splitlines()
    assert {line for line in heard if line.startswith("setoption")} == {
        "setoption name Note value shared", "setoption name Skill Level value 7",
        "setoption name Style value Very Risky"}
    go = next(line for line in heard if line.startswith("go"))
    assert "depth 2" in go and "nodes 50" in go


def test_shared_keys_leave_names_alone_and_are_guarded_on_a_resume():
    write_config(game="tictactoe", each={"type": "computer", "hash": 1},
                 players=["C1", {"level": 2}], match={"games": 2})
    result = run_json("match", "batch.yaml", "--out", "out")
    assert [player["name"] for player in result["players"]] == ["C1", "C2"]
    assert "players[1].hash was '1' and is now '2'" in refusal(
        "match", "batch.yaml", "--set", "each.hash=2", "--out", "out")
