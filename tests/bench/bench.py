"""Speed and memory, each beside its peer or its target. Run scripts/test first, and nothing else
meanwhile. Usage: bench.py [NAME...]; with no name, all but the long `clock`."""

import itertools
import json
import os
import random
import re
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

BIN = Path(__file__).resolve().parents[2] / "build" / "release" / "bin"
RUNS = 5
PERFTS = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
]
RANDOMS = [{"name": name, "type": "random"} for name in "ab"]


def plyboard(*args):
    done = subprocess.run([BIN / "plyboard", *map(str, args), "--json"], capture_output=True,
                          check=True)
    return json.loads(done.stdout)


class Stockfish:
    def __init__(self, network=False):
        self.process = subprocess.Popen(["/usr/games/stockfish"], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, text=True, bufsize=1)
        self.ask(f"setoption name Use NNUE value {str(network).lower()}\nisready", "readyok")

    def ask(self, lines, last):
        """The reply and the seconds that it took."""
        start = time.perf_counter()
        self.process.stdin.write(lines + "\n")
        reply = ""
        for line in self.process.stdout:
            reply += line
            if line.startswith(last):
                return reply, time.perf_counter() - start
        raise RuntimeError("stockfish ended")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate("quit\n")


def compare(title, target, ours, theirs):
    """Runs the two in turn, so that both see the same machine."""
    pairs = [(ours(), theirs()) for _ in range(RUNS)]
    own, other = (statistics.median(column) for column in zip(*pairs))
    print(f"{title}: {own / 1e6:.2f} M/s, Stockfish {other / 1e6:.2f} M/s, "
          f"ratio {own / other:.2f} (target {target})")


def rate(result):
    return result["nodes"] / result["seconds"]


def kit():
    """Breakthrough on the board kit, against the same game on two plain bitboards."""
    plugins = ["--plugins", BIN.parent / "test-plugins"]
    pairs = [[rate(plyboard("perft", game, 7, *plugins)) for game in ("breakthrough", "plainpawns")]
             for _ in range(RUNS)]
    own, plain = (statistics.median(column) for column in zip(*pairs))
    print(f"Breakthrough's perft: {own / 1e6:.0f} M/s on the kit, {plain / 1e6:.0f} M/s plain, "
          f"ratio {own / plain:.2f} (target 0.7)")


def perft():
    with Stockfish() as fish:
        for name, fen, depth in PERFTS:
            def theirs():
                reply, seconds = fish.ask(f"position fen {fen}\ngo perft {depth}", "Nodes searched")
                return int(reply.split()[-1]) / seconds
            compare(f"perft, {name}, depth {depth}", 1.5,
                    lambda: rate(plyboard("perft", "chess", depth, "--position", fen)), theirs)


def compare_searches(weights, target):
    positions = [entry["position"] for entry in plyboard("bench", "--depth", 1)["searches"]]
    with Stockfish(network=weights != "classic") as fish:
        def theirs():
            nodes = seconds = 0
            for fen in positions:
                fish.ask("ucinewgame\nisready", "readyok")
                reply, taken = fish.ask(f"position fen {fen}\ngo movetime 300", "bestmove")
                nodes += int(re.findall(r" nodes (\d+)", reply)[-1])
                seconds += taken
            return nodes / seconds
        compare(f"search, {weights}", target,
                lambda: rate(plyboard("bench", "--movetime", 300, "--weights", weights)), theirs)


def search():
    compare_searches("classic", 1)
    compare_searches("default", 1.5)


def peak_memory(pid):
    """In KiB. The kernel's own maximum for a child would include this script, which it was forked
    from."""
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) if found else 0


def batch(game, players, clock="untimed", **match):
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "batch.yaml"
        config.write_text(json.dumps(
            {"game": game, "seed": 1, "clock": clock, "players": players, "match": match}))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        start = time.perf_counter()
        runner = subprocess.Popen([BIN / "plyboard", "match", config, "--out", folder, "--json"],
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        memory = 0
        while runner.poll() is None:
            memory = max(memory, peak_memory(runner.pid))
            time.sleep(0.02)
        seconds = time.perf_counter() - start
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        result = json.load(runner.stdout)
        store = sqlite3.connect(Path(folder) / "results.sqlite")
        return {**result, "seconds": seconds, "memory": memory,
                "cpu": after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime,
                "plies": store.execute("SELECT sum(plies) FROM games").fetchone()[0]}


def games():
    result = batch("chess", RANDOMS, games=20_000)
    print(f"random chess, one worker: {result['games'] / result['seconds']:.0f} games/s, "
          f"{result['plies'] / result['games']:.0f} plies each (target 1000)")


def overhead():
    with tempfile.NamedTemporaryFile("r") as times:
        engines = [{"name": name, "type": "engine", "command": str(BIN / "instant_engine"),
                    "args": [times.name]} for name in "ab"]
        result = batch("chess", engines, clock="10+0.1", games=1000)
        own = result["cpu"] - sum(map(float, times))
    print(f"runner and worker between instant engines: {own / result['plies'] * 1e6:.1f} us of "
          "processor time a ply (target under 25)")


def scaling():
    players = [{"name": name, "type": "computer", "nodes": 5000} for name in "ab"]
    one, two = (batch("chess", players, games=100, concurrency=workers,
                      openings={"random_plies": 4})["seconds"] for workers in (1, 2))
    print(f"100 searched games: {one:.1f} s on one worker, {two:.1f} s on two, "
          f"ratio {one / two:.2f} (target 1.8)")


def memory():
    small, large = (batch("tictactoe", RANDOMS, games=count) for count in (100_000, 1_000_000))
    print(f"tic-tac-toe: 100,000 games in {small['seconds']:.1f} s and {small['memory']} KiB; "
          f"1,000,000 in {large['seconds']:.1f} s and {large['memory']} KiB; "
          f"memory ratio {large['memory'] / small['memory']:.2f} (target under 1.2)")


def timed(*command):
    """The seconds that a command takes, and its peak memory in KiB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        peak = max(peak, peak_memory(process.pid))
        time.sleep(0.01)
    assert process.returncode == 0
    return time.perf_counter() - start, peak


def streaming():
    """A fit holds `positions` examples at a time, however often it loads more."""
    with tempfile.TemporaryDirectory() as folder:
        def run(command, name, **settings):
            config = Path(folder) / f"{name}.yaml"
            config.write_text(json.dumps({"game": "chess", "seed": 1, **settings}))
            return timed(BIN / "plyboard", command, config, "--out", Path(folder) / name)[1]

        run("match", "games", players=RANDOMS, match={"games": 10_000})
        fit = {"model": "network", "records": "games/games.pgn", "generations": 1, "games": 4,
               "positions": 1_500_000}
        # The first fit ends before it has used up its first load.
        once, often = (run("train", f"run-{passes}", train={**fit, "passes": passes})
                       for passes in (0.35, 4))
    print(f"a fit to 1,500,000 positions at a time: {once >> 10} MiB with one load, "
          f"{often >> 10} MiB with several, ratio {often / once:.2f} (target under 1.3)")


def gauntlet():
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "batch.yaml"
        config.write_text(json.dumps(
            {"game": "chess", "seed": 1, "players": ["computer:nodes=50"] * 200, "match": {
                "format": "gauntlet", "games": 2, "adjudication": {"max_moves": 10}}}))
        runner = subprocess.Popen([BIN / "plyboard", "match", config, "--out", folder],
                                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(runner.pid, 0)
        assert status == 0
        print(f"a gauntlet of 200 computers: its largest process took {usage.ru_maxrss >> 10} MiB")


def ratings():
    """Of a finished gauntlet, and of a round robin with one game to each pairing. The round robin's
    results are drawn from known strengths, as playing two million games would take minutes."""
    def report(title, folder):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds, memory = timed(BIN / "plyboard", "report", folder)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        print(f"report on {title}: {seconds:.2f} s, {cpu:.2f} s of processor, {memory >> 10} MiB")

    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "batch.yaml"
        config.write_text(json.dumps({"game": "tictactoe", "seed": 1, "players": ["random"] * 2000,
                                      "match": {"format": "gauntlet", "games": 2}}))
        plyboard("match", config, "--out", folder)
        report("a gauntlet of 2,000 players (target under 5 s)", folder)
        draw = random.Random(1)
        odds = [10 ** (draw.gauss(0, 200) / 400) for _ in range(2000)]
        games = ((2 * n, a, b, "1-0" if draw.random() * (odds[a] + odds[b]) < odds[a] else "0-1")
                 for n, (a, b) in enumerate(itertools.combinations(range(2000), 2)))
        with closing(sqlite3.connect(Path(folder) / "results.sqlite")) as store, store:
            store.executescript("DELETE FROM games; DELETE FROM hashes; "
                                "UPDATE batch SET value = 'round-robin' WHERE key = 'format'; "
                                "UPDATE batch SET value = 1 WHERE key = 'games'")
            store.executemany(
                "INSERT INTO games VALUES (?, 1, ?, ?, ?, 1, 'rules', NULL, '', 0, 0, '')", games)
        report("a round robin of 2,000 players and 1,999,000 games", folder)


def replay():
    """On a thousand different games of at most 80 plies, repeated."""
    with tempfile.TemporaryDirectory() as folder:
        config, file = Path(folder) / "batch.yaml", Path(folder) / "many.pgn"
        config.write_text(json.dumps(
            {"game": "chess", "seed": 1, "players": ["C1", "C1"], "match": {
                "games": 1000, "openings": {"random_plies": 4},
                "adjudication": {"max_moves": 38}}}))
        plyboard("match", config, "--out", folder)
        commented = (Path(folder) / "games.pgn").read_text()
        for kind, text in (("bare", re.sub(r"\s*{[^}]*}", "", commented)),
                           ("commented", commented)):
            file.write_text(text * 10)
            _, small = timed(BIN / "plyboard", "replay", file)
            file.write_text(text * 100)
            ours, large = timed(BIN / "plyboard", "replay", file)
            theirs, _ = timed("/usr/games/pgn-extract", "-r", "-s", file)
            print(f"replay, 100,000 {kind} games: {ours:.2f} s, pgn-extract -r {theirs:.2f} s, "
                  f"ratio {theirs / ours:.2f} (target 2); {large} KiB, and {small} for 10,000")


def clock():
    """Two games to a core, which is harder on the engine than a real tournament is."""
    engines = [{"name": name, "type": "engine", "command": str(BIN / "plyboard-uci")}
               for name in "ab"]
    result = batch("chess", engines, clock="1+0.01", games=500,
                   concurrency=2 * len(os.sched_getaffinity(0)), openings={"random_plies": 4})
    print(f"{result['games']} games of plyboard-uci against itself at 1+0.01, "
          f"{result['plies']} plies: faults {[player['faults'] for player in result['players']]}")


if __name__ == "__main__":
    known = {bench.__name__: bench
             for bench in (perft, kit, search, games, overhead, scaling, memory, streaming,
                           gauntlet, ratings, replay, clock)}
    for wanted in sys.argv[1:] or list(known)[:-1]:
        known[wanted]()
