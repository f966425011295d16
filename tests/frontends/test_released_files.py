"""Every kind of file that a release wrote opens whole, and what it left unfinished goes on."""

import json
import re
import signal
import subprocess
import urllib.request
from pathlib import Path

import pytest

from batches import stored
from conftest import LAUNCHER, PATIENCE, run, run_json
from releases import RELEASES, as_released, assert_same_answer, each, noted, unpack


def comments(file):
    return [" ".join(text.split()) for text in re.findall(r"\{([^}]*)\}", Path(file).read_text())]


def tag_values(file):
    return set(re.findall(r'^\[\w+ "(.*)"\]$', Path(file).read_text(), re.M))


@each("records", lambda sample: sample["args"][-1])
def test_a_record_is_read_and_saved_with_nothing_lost(release, sample):
    unpack(release, "records")
    assert_same_answer(sample)
    file = Path(sample["args"][-1])
    run("replay", file, "--save", file.name)
    assert_same_answer({**sample, "args": ["replay", file.name]})
    assert comments(file.name) == comments(file) and tag_values(file.name) >= tag_values(file)


@each("unfinished", lambda sample: sample["file"])
def test_an_unfinished_game_resumes_with_its_players_and_clocks(release, sample):
    unpack(release, "records")
    reply = run_json("show", *sample["set_up"], "--position", sample["position"])["legal"][0]
    resumed = run_json("play", "--resume", sample["file"], stdin=reply["token"] + "\n")
    assert resumed["moves"][sample["plies"]] == reply["move"]
    assert len(resumed["moves"]) > sample["plies"] + 1, "the computer did not answer"
    assert tag_values(sample["file"]) >= set(sample["clocks"])


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_browsers_boards_open_and_take_a_move(release):
    unpack(release, "boards")
    boards = noted(release, "files")["boards"]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([LAUNCHER, "serve", "--port", "0", "--state", "boards"], text=True,
                          stdout=subprocess.PIPE) as server:
        def ask(path, body=None):
            with opener.open(f"{url}api/{path}", body and json.dumps(body).encode(),
                             PATIENCE) as response:
                return json.load(response)
        try:
            url = server.stdout.readline().strip()
            assert {board["id"] for board in ask("boards")["boards"]} == {
                board["id"] for board in boards}
            for expected in boards:
                board = ask(f"boards/{expected['id']}")
                if expected["game"] == "backgammon":  # people now see its plays in their short form
                    for move in (*board["moves"], *expected["moves"]):
                        del move["move"]
                assert as_released(board, expected) == expected
                assert all(3000 < player["clock"]["seconds"] < 3610 for player in board["players"])
                moved = ask(f"boards/{board['id']}/move", {"move": board["legal"][0]["token"]})
                assert len(moved["moves"]) > len(board["moves"])
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


@each("books", lambda sample: "-".join(sample["args"][2:]))
def test_a_book_gives_the_same_moves_weights_and_names(release, sample):
    unpack(release, "books")
    assert_same_answer(sample)


@each("evaluations", lambda sample: sample["args"][-1])
def test_a_network_or_weights_give_the_same_evaluation(release, sample):
    unpack(release, "weights")
    assert_same_answer(sample)


@each("batches", lambda sample: sample["folder"])
def test_a_batch_is_reported_and_finished_with_its_games_kept(release, sample):
    unpack(release, "batches")
    folder, games = sample["folder"], sample["games"]
    report = run_json("report", folder)
    assert (report["games"], report["scheduled"]) == (len(games), sample["scheduled"])
    before = stored("id, first, second, result, plies, record", folder)
    assert [list(row[:-1]) for row in before] == games
    assert run_json("match", folder + ".yaml", "--out", folder)["games"] == sample["scheduled"]
    assert set(stored("id, first, second, result, plies, record", folder)) >= set(before)
    assert len(run_json("replay", Path(folder, "games.pgn"))["games"]) == sample["scheduled"]


@each("runs", lambda sample: sample["folder"])
def test_a_training_run_goes_on_with_its_generations_kept(release, sample):
    unpack(release, "runs")
    folder, finished = sample["folder"], sample["generations"]
    weights = Path(folder, f"generation-{len(finished)}", "weights")
    before = weights.read_bytes()
    config = json.loads(Path(folder + ".yaml").read_text())
    config["train"]["generations"] = 3
    Path("longer.yaml").write_text(json.dumps(config))
    generations = run_json("train", "longer.yaml", "--out", folder)["generations"]
    assert len(generations) == 3 and weights.read_bytes() == before
    assert as_released(generations[:len(finished)], finished) == finished
