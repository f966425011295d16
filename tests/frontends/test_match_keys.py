"""Sides and repeats of openings, adjudication, affinity and final positions."""

import math
import os
import statistics
from pathlib import Path

import pytest

from batches import (awkward, children_of, computers, config, games_written, play_batch, randoms,
                     records, running, stored)
from conftest import reference, refusal, run_json, wait_until
from test_mpi import MPIRUN

BOOK = ["x../.../... o", ".x./.../... o", ".../.x./... o"]
CPUS = sorted(os.sched_getaffinity(0))


@pytest.mark.parametrize("openings, match, firsts, starts", [
    ({"start": 3}, {}, "ababab", "220011"),
    ({"repeat": 1}, {}, "ababab", "012012"),
    ({"repeat": 3}, {}, "ababab", "000111"),
    ({"swap": False}, {}, "aaaaaa", "012012"),
    ({"swap": False, "repeat": 2}, {"reverse": True}, "bbbbbb", "001122"),
])
def test_the_order_of_openings_and_sides(openings, match, firsts, starts):
    Path("book.txt").write_text("\n".join(BOOK))
    play_batch(randoms(), game="tictactoe", games=6, openings={"file": "book.txt", **openings},
               **match)
    assert "".join(tags["White"] for tags, _ in records()) == firsts
    assert "".join(str(BOOK.index(tags["FEN"])) for tags, _ in records()) == starts


def test_a_start_past_the_end_is_refused():
    Path("book.txt").write_text("\n".join(BOOK))
    file = config(randoms(), game="tictactoe", games=2, openings={"file": "book.txt", "start": 4})
    assert "the file has 3 openings" in refusal("match", file, "--out", "out")


def test_openings_whose_moves_have_no_numbers_are_refused_with_the_remedy():
    Path("book.txt").write_text("e4 e5\nd4 d5\n")
    file = config(randoms(), game="chess", games=2, openings={"file": "book.txt"})
    said = refusal("match", file, "--out", "out")
    assert "book.txt:1" in said and "number them, as in '1. e4'" in said

    Path("book.txt").write_text("8/8/8 w\n")
    assert "number them" not in refusal("match", file, "--out", "out")

    Path("book.txt").write_text("1. e4 e5\n1. d4 d5\n")
    assert run_json("match", file, "--out", "out")["games"] == 2


def test_a_gauntlet_with_two_seeds():
    result = play_batch(randoms(*"abcd"), game="tictactoe", format="gauntlet", seeds=2, games=1)
    assert [one["player"] + one["opponent"] for one in result["pairings"]] == [
        "ab", "ac", "ad", "bc", "bd"]


@pytest.mark.parametrize("repeat, swap", [(1, True), (2, False), (3, True), (4, False)])
def test_errors_come_from_whole_openings(repeat, swap):
    result = play_batch(randoms(), game="connect4", games=120, sprt={"elo0": 0, "elo1": 1},
                        openings={"random_plies": 8, "repeat": repeat, "swap": swap})
    scores = [0.5 if outcome == "1/2-1/2" else float((outcome == "1-0") == (first == 0))
              for outcome, first in stored("result, first")]
    units = [statistics.mean(scores[at:at + repeat]) for at in range(0, 120, repeat)]
    mean, margin = statistics.mean(units), 1.959964 * statistics.pstdev(units) / len(units) ** 0.5
    low, high = (400 * math.log10(score / (1 - score)) for score in (mean - margin, mean + margin))
    pairing = result["pairings"][0]
    assert pairing["elo_error"] == pytest.approx((high - low) / 2)
    assert sum(pairing["pairs"]) == (60 if repeat == 2 else 0)
    assert result["sprt"]["pairs"] == len(units)


@pytest.mark.parametrize("repeat, counted", [(1, 6), (4, 12)])
def test_games_that_only_repeat_are_found_outside_pairs_too(repeat, counted):
    Path("book.txt").write_text("11\n22\n33\n")
    result = play_batch(computers(), game="connect4", games=24,
                        openings={"file": "book.txt", "repeat": repeat})
    assert result["uncounted"] == 24 - counted


@pytest.mark.parametrize("two_sided, ending", [(False, ("0-1", 3)), (True, ("1/2-1/2", 8))])
def test_a_player_may_resign_on_its_own_scores(two_sided, ending):
    play_batch([awkward("gloomy", depth=1), "random"], games=1, adjudication={
        "resign": {"score": 500, "moves": 2, "two_sided": two_sided}, "max_moves": 4})
    assert stored("result, plies") == [ending]


@pytest.mark.parametrize("clock, keys, result", [
    (0, {"tablebase_pieces": 4, "tablebase_results": "wins"}, "1-0"),
    (0, {"tablebase_pieces": 3}, None),
    (0, {"tablebase_results": "draws"}, None),
    (90, {}, "1/2-1/2"),
    (90, {"tablebase_results": "wins"}, None),
    (90, {"tablebase_move_limit": False}, "1-0"),
])
def test_limits_on_adjudication_by_tables(clock, keys, result):
    play_batch(randoms(), games=1, top={"position": f"8/8/8/4k3/8/8/8/KBN5 w - - {clock} 99"},
               adjudication={"tablebases": str(reference("chess/syzygy")), "max_moves": 1, **keys})
    [(outcome, reason)] = stored("result, reason")
    assert (outcome if "tables" in reason else None) == result


def test_a_limit_on_tables_needs_tables():
    file = config(randoms(), games=1, adjudication={"tablebase_pieces": 5})
    assert "needs 'tablebases'" in refusal("match", file, "--out", "out")


@pytest.mark.skipif(len(CPUS) < 2, reason="needs two CPUs")
def test_each_worker_and_its_engines_have_a_cpu_of_their_own():
    config([awkward("hang", depth=1), "random"], games=4, concurrency=2, affinity=True,
           stall_timeout=1000, openings={"swap": False})
    with running(preexec_fn=lambda: os.sched_setaffinity(0, CPUS[:2])) as runner:
        pids = Path("pids.txt")
        wait_until(lambda: pids.exists() and pids.read_text().count("\n") == 3)
        engines = [int(line.split()[0]) for line in pids.read_text().splitlines()[1:]]
        for processes in (children_of(runner.pid), engines):
            assert sorted(list(os.sched_getaffinity(pid)) for pid in processes) == [
                CPUS[:1], CPUS[1:2]]


@pytest.mark.skipif(len(CPUS) < 2, reason="needs two CPUs")
def test_ranks_on_one_machine_take_the_cpus_in_turn():
    config(randoms(), games=10**6, affinity=CPUS[:2])
    with running(*MPIRUN) as job:
        def pinned():
            return sorted(list(os.sched_getaffinity(worker))
                          for rank in children_of(job.pid) for worker in children_of(rank))
        wait_until(games_written)
        wait_until(lambda: pinned() == [CPUS[:1], CPUS[:1], CPUS[1:2]])
        job.terminate()
        job.wait()


@pytest.mark.parametrize("match, words", [
    ({"affinity": True, "concurrency": 2}, "has 1 CPU"),
    ({"affinity": True, "cpus_per_game": 2}, "has 1 CPU"),
    ({"affinity": f"{CPUS[0]}-999999999999"}, f"may not use CPU {CPUS[0] + 1}"),
    ({"affinity": "3-1"}, "such as 3,5,7-11"),
])
def test_affinity_stays_within_the_cpus_that_are_allowed(match, words):
    assert words in refusal("match", config(randoms(), games=2, **match), "--out", "out",
                            preexec_fn=lambda: os.sched_setaffinity(0, CPUS[:1]))


def test_final_positions_are_whole_after_a_kill_and_serve_as_openings():
    settings = {"adjudication": {"max_moves": 5}, "concurrency": 2}
    play_batch(randoms(), games=4, **settings)
    config(randoms(), games=10**6, records={"epd": True}, **settings)
    with running():
        wait_until(lambda: games_written() >= 10)
    play_batch(randoms(), games=stored("id")[-1][0] + 3, records={"epd": True}, **settings)
    games = run_json("replay", "out/games.pgn")["games"]
    assert Path("out/final.epd").read_text().splitlines() == [
        '{} hmvc {}; fmvn {}; id "game {}"; c9 "{}";'.format(
            *game["position"].rsplit(" ", 2), number, game["result"])
        for number, game in enumerate(games, 1)]
    Path("book.epd").write_text("".join(Path("out/final.epd").open().readlines()[:2]))
    play_batch(randoms(), out="next", games=1, openings={"file": "book.epd"}, **settings)
    assert records("next")[0][0]["FEN"] == games[0]["position"]


@pytest.mark.parametrize("game", ["backgammon", "othello"])
def test_other_games_write_final_positions_in_their_own_text(game):
    play_batch(randoms(), game=game, games=2, records={"epd": True})
    assert Path("out/final.epd").read_text().splitlines() == [
        one["position"] for one in run_json("replay", "out/games.pgn")["games"]]


def test_event_and_site_stay_text():
    play_batch(randoms(), game="tictactoe", games=1, records={"event": 'a"]\n[X "b', "site": "é"})
    [(tags, _)] = records()
    assert "X" not in tags and tags["Site"] == "é" and tags["Event"].startswith('a\\"]')
