"""Solves one of Pascal Pons's connect four sets through the launcher, checks every score, and
prints the mean time. Usage: solve.py SET [COUNT], such as `solve.py L1_R2 40` for 40 evenly spread
positions. The sets are in the folder that PLYBOARD_REFERENCE_DATA names."""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAUNCHER = Path(os.environ.get("PLYBOARD_BUILD", ROOT / "build" / "release")) / "bin" / "plyboard"


def pons_score(played, solution):
    """22 less the winner's discs at the end, negative for a loss; 0 for a draw."""
    if solution["value"] == "draw":
        return 0
    score = 22 - (len(played) + solution["plies"] + 1) // 2
    return score if solution["value"] == "win" else -score


def main(name, count=None):
    file = Path(os.environ["PLYBOARD_REFERENCE_DATA"]) / "connect4" / f"{name}.txt"
    rows = [line.split() for line in file.read_text().splitlines()]
    count = min(int(count or len(rows)), len(rows))
    solutions, wrong = [], 0
    start = time.perf_counter()
    for played, score in (rows[i * len(rows) // count] for i in range(count)):
        done = subprocess.run([LAUNCHER, "solve", "connect4", "--position", played, "--json"],
                              capture_output=True, check=True)
        solutions.append(json.loads(done.stdout))
        if (found := pons_score(played, solutions[-1])) != int(score):
            print(f"{played}: scored {found}, not {score}")
            wrong += 1
    each = (time.perf_counter() - start) / count
    seconds = [solution["seconds"] for solution in solutions]
    nodes = statistics.mean(solution["nodes"] for solution in solutions)
    print(f"{name}: {count - wrong} of {count} right; mean {each:.4f} s with start-up, "
          f"{statistics.mean(seconds):.4f} s solving, {nodes:.0f} nodes; "
          f"slowest {max(seconds):.3f} s")
    return 1 if wrong else 0


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or "PLYBOARD_REFERENCE_DATA" not in os.environ:
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
