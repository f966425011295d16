"""Three ranks on this machine, talking over loopback."""

import os
import signal
import subprocess
from pathlib import Path

from batches import (NETWORK_DISK, children_of, computers, config, games_written, is_alive,
                     play_batch, randoms, records, running, stored)
from conftest import LAUNCHER, PATIENCE, run, wait_until, write_config

# Version 5 will not keep its own messages to loopback.
IS_OPEN_MPI_4 = ") 4." in subprocess.getoutput("mpirun --version")
RANKS = ["mpirun", "-n", "3", "--oversubscribe", "--bind-to", "none",
         *(["--allow-run-as-root"] if os.geteuid() == 0 else []),
         "--mca", "pml", "ob1", "--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "lo",
         *(["--mca", "oob_tcp_if_include", "lo"] if IS_OPEN_MPI_4 else []),
         "--mca", "plm_rsh_agent", "false", LAUNCHER]
MPIRUN = [*RANKS, "match", "batch.yaml", "--out", "out", "--log-file", "log.txt"]
SETTINGS = {"games": 30, "openings": {"random_plies": 4}}


def mpirun(command=MPIRUN):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


def test_ranks_share_the_games_of_a_local_run():
    play_batch(computers(), out="local", **SETTINGS)
    done = mpirun()
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("chess: 30 games") == 1
    assert records() == records("local")
    workers = {line.split()[2] for line in Path("log.txt").read_text().splitlines()
               if " against " in line}
    assert len(workers) == 3


def test_a_killed_job_resumes():
    play_batch(computers(), out="local", **SETTINGS)
    config(computers(), **{**SETTINGS, "games": 100_000})
    with running(*MPIRUN) as job:
        wait_until(lambda: games_written() >= 4)
        ranks = children_of(job.pid)
        workers = [worker for rank in ranks for worker in children_of(rank)]
        for rank in ranks:
            os.kill(rank, signal.SIGKILL)
        job.wait(PATIENCE)
    assert len(workers) == 3
    wait_until(lambda: not any(map(is_alive, workers)))
    kept = stored("id, record")
    config(computers(), **SETTINGS)
    assert mpirun().returncode == 0
    assert set(kept) <= set(stored("id, record")) and records()[:30] == records("local")


def test_an_sprt_stops_every_rank():
    config([computers(2000)[0], randoms()[1]], game="tictactoe", sprt={"elo0": 0, "elo1": 50})
    done = mpirun()
    assert done.returncode == 0 and "H1 accepted" in done.stdout


def test_ranks_train_the_network_of_a_local_run():
    write_config("train.yaml", game="connect4", seed=1, train={
        "weights": "none", "generations": 2, "games": 60, "nodes": 50, "concurrency": 1})
    run("train", "train.yaml", "--out", "local")
    done = mpirun([*RANKS, "train", "train.yaml", "--out", "out", "--log-file", "log.txt"])
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Generation 2") == 1
    last = "generation-2/weights"
    assert Path("out", last).read_bytes() == Path("local", last).read_bytes()
    assert len({line.split()[2] for line in Path("log.txt").read_text().splitlines()
                if " against " in line}) >= 3


def test_games_that_only_repeat_stop_every_rank():
    config(computers(), game="connect4", sprt={"elo0": 0, "elo1": 5})
    done = mpirun()
    assert done.returncode == 2 and done.stderr.count("no new games") == 1
    assert "no verdict after 1 pair" in done.stdout


def test_a_job_on_a_network_disk_is_ended_as_a_scheduler_does_and_resumes():
    play_batch(computers(), out="local", **SETTINGS)
    config(computers(), **{**SETTINGS, "games": 100_000})
    job = [*RANKS[:-1], "-x", "LD_PRELOAD=" + NETWORK_DISK["LD_PRELOAD"], *MPIRUN[len(RANKS) - 1:]]
    with running(*job) as launcher:
        wait_until(lambda: games_written() >= 4)
        assert not Path("out/results.sqlite-wal").exists()
        ranks = children_of(launcher.pid)
        for pid in [worker for rank in ranks for worker in children_of(rank)] + ranks:
            os.kill(pid, signal.SIGTERM)
        launcher.wait(PATIENCE)
    config(computers(), **SETTINGS)
    assert mpirun(job).returncode == 0
    assert set(stored("at_fault")) == {(None,)} and records()[:30] == records("local")


def test_a_rank_with_other_weights_is_refused():
    for folder, tempo in (("here", 5), ("there", 6)):
        Path(folder).mkdir()
        Path(folder, "w").write_text(f"plyboard-weights: 1\ngame: chess\ntempo: {tempo}\nend\n")
        os.rename(config([{**computers()[0], "weights": "w"}, "random"], games=2),
                  f"{folder}/batch.yaml")
    done = mpirun([*RANKS, "match", "here/batch.yaml", "--out", "out", ":",
                   "-n", "1", LAUNCHER, "match", "there/batch.yaml", "--out", "out"])
    assert done.returncode == 2 and "rank 3: its here/w (players[1].weights) differs" in done.stderr


def test_bad_input_is_reported_once():
    config(randoms(), gmaes=2)
    done = mpirun()
    assert done.returncode == 2 and done.stderr.count("did you mean 'games'") == 1
