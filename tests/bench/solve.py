"""The solver, through the launcher. Each benchmark checks its answers. Run nothing else meanwhile,
and set PLYBOARD_REFERENCE_DATA. FLAGs go to `plyboard solve`, such as `--threads 2`.

  solve.py SET [COUNT]               one of Pascal Pons's connect four sets, such as L1_R2
  solve.py opening MOVES             connect four after MOVES, beside the solver that PONS names
  solve.py ffo FIRST LAST [FLAG...]  FFO Othello endings, beside the Edax that EDAX names
  solve.py published [FLAG...]       whole games on small boards
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from strength import DATA, plyboard

PUBLISHED = [("connect4", {"width": 6, "height": 6}, "loss"),
             ("connect4", {"width": 7, "height": 5}, "draw"),
             ("connect4", {"width": 8, "height": 4}, "loss"),
             ("hex", {"size": 5, "swap": "false"}, "win"),
             ("othello", {"size": 6}, -4)]


def solve(game, *flags):
    return plyboard("solve", game, *flags, check=False)


def pons_score(played, solution):
    """22 less the winner's discs at the end, negative for a loss; 0 for a draw."""
    if solution["value"] == "draw":
        return 0
    score = 22 - (len(played) + solution["plies"] + 1) // 2
    return score if solution["value"] == "win" else -score


def pons(name, count=None):
    rows = [line.split() for line in (DATA / "connect4" / f"{name}.txt").read_text().splitlines()]
    count = min(int(count or len(rows)), len(rows))
    solutions, wrong = [], 0
    start = time.perf_counter()
    for played, score in (rows[i * len(rows) // count] for i in range(count)):
        solutions.append(solve("connect4", "--position", played))
        if (found := pons_score(played, solutions[-1])) != int(score):
            print(f"{played}: scored {found}, not {score}")
            wrong += 1
    each = (time.perf_counter() - start) / count
    seconds = [solution["seconds"] for solution in solutions]
    nodes = statistics.mean(solution["nodes"] for solution in solutions)
    print(f"{name}: {count - wrong} of {count} right; mean {each:.4f} s with start-up, "
          f"{statistics.mean(seconds):.4f} s solving, {nodes:.0f} nodes; "
          f"slowest {max(seconds):.3f} s")
    return wrong


def opening(played):
    start = time.perf_counter()
    score = pons_score(played, solve("connect4", "--position", played))
    ours = time.perf_counter()
    done = subprocess.run([os.environ["PONS"]], input=played, text=True, capture_output=True,
                          check=True)
    print(f"{played} scores {score} in {ours - start:.2f} s; Pons's solver gives "
          f"{done.stdout.split()[1]} in {time.perf_counter() - ours:.2f} s")
    return score != int(done.stdout.split()[1])


def ffo(first, last, *flags):
    lines = (DATA / "othello" / "ffo.obf").read_text().splitlines()[int(first) - 1:int(last)]
    wrong = total = 0
    for number, line in enumerate(lines, int(first)):
        position, best = line.split(";")[:2]
        found = solve("othello", f"--position={position}", *flags)
        is_right = found["margin"] == int(best.split(":")[1])
        wrong += not is_right
        total += found["seconds"]
        print(f"{number}: {found['margin']} in {found['seconds']:.4f} s and {found['nodes']} nodes",
              "" if is_right else f"WRONG, {best}")
    print(f"Plyboard: {total:.3f} s in all")
    if "EDAX" in os.environ:
        edax = Path(os.environ["EDAX"]).resolve()
        with tempfile.NamedTemporaryFile("w", suffix=".obf") as problems:
            print(*lines, sep="\n", file=problems, flush=True)
            subprocess.run([edax, "-solve", problems.name, "-n", "1", "-l", "60"], cwd=edax.parent)
    return wrong


def published(*flags):
    wrong = 0
    for game, options, expected in PUBLISHED:
        settings = [f"--option={name}={value}" for name, value in options.items()]
        found = solve(game, *settings, *flags)
        wrong += expected not in (found["value"], found["margin"])
        print(game, options, f"should be {expected}:", found, flush=True)
    return wrong


if __name__ == "__main__":
    if len(sys.argv) < 2 or not (DATA / "othello").is_dir():
        sys.exit(__doc__)
    bench = {"opening": opening, "ffo": ffo, "published": published}.get(sys.argv[1])
    sys.exit(1 if (bench(*sys.argv[2:]) if bench else pons(*sys.argv[1:])) else 0)
