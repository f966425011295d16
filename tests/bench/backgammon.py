"""Backgammon strength, beside Debian's gnubg: cubeless money games, with gammons. Run nothing else
meanwhile. A match is kept in build/strength, and resumes if it was stopped.

  backgammon.py match [GAMES [PLAYER]]       points per game against gnubg at 0 plies
  backgammon.py errors [DECISIONS [PLAYER]]  equity lost in a decision, judged by gnubg at 2 plies
  backgammon.py cube                         equity lost in the close cube decisions of cube.tsv

PLAYER is as on the command line, by default computer:depth=3,movetime=100. Any path in it must be
absolute.
"""

import base64
import hashlib
import json
import math
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import fmean

from gnubg_engine import START, after, start_gnubg, steps_of
from strength import BUILD, CORES, DATA, MOVETIME, ROOT, WEIGHTS, plyboard

HERE = Path(__file__).resolve().parent
KEPT = ROOT / "build" / "strength"
PLAYER = f"computer:depth=3,movetime={MOVETIME}"
GNUBG = {"name": "gnubg", "type": "engine", "command": sys.executable,
         "args": [str(HERE / "gnubg_engine.py")], "depth": 1}
# A game has about twice as many; taking them all would make the sample less varied.
DECISIONS_PER_GAME = 10


def folder_of(player):
    # Another build or other weights are another player, whose games must not be mixed in.
    files = [BUILD / "lib" / "plyboard" / f"{name}.so" for name in ("backgammon", "computer")]
    files += [Path(name.replace("\\,", ","))
              for name in re.findall(r"[:,]weights=((?:\\,|[^,])+)", player) if name != "none"]
    key = hashlib.sha256(json.dumps([player, GNUBG]).encode()
                         + b"".join(file.read_bytes() for file in files))
    return KEPT / key.hexdigest()[:12]


def play(player, games):
    config = {"game": "backgammon", "seed": 1, "players": [player, GNUBG],
              "match": {"concurrency": CORES, "games": games + games % 2}}
    folder = folder_of(player)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "match.yaml").write_text(json.dumps(config, indent=1))
    return plyboard("match", folder / "match.yaml", "--out", folder)


def kept_games(player):
    store = folder_of(player) / "results.sqlite"
    if not store.exists():
        return []
    with closing(sqlite3.connect(store)) as database:
        database.row_factory = sqlite3.Row
        return database.execute("SELECT * FROM games ORDER BY id").fetchall()


def turns_of(game):
    """The roll, move and comment of each turn, and which of the first two turns is ours."""
    text = re.sub(r"^\[\w+ \".*|\b\d+\.+(?=\s)", "", game["record"], flags=re.MULTILINE)
    turns = re.findall(r"\b([1-6]{2})\s+(pass|\S+/\S+)(?:\s+\{([^}]*)\})?", text)
    assert len(turns) == game["plies"] // 2, game["record"]
    # In the opening roll the first die is White's, and the higher die moves.
    white_opens = bool(turns) and turns[0][0][0] > turns[0][0][1]
    return turns, int(white_opens != (game["first"] == 0))


def mean_and_error(samples):
    """Of (pair, value). The games of a pair share dice, so only whole pairs are independent."""
    mean = fmean(value for _, value in samples)
    excess = defaultdict(float)
    for pair, value in samples:
        excess[pair] += value - mean
    if len(excess) < 2:
        return mean, math.inf
    spread = sum(total ** 2 for total in excess.values()) * len(excess) / (len(excess) - 1)
    return mean, 1.96 * math.sqrt(spread) / len(samples)


def match(games=4000, player=PLAYER):
    faults = [side["faults"] for side in play(player, int(games))["players"]]
    points, seconds = [], []
    for game in kept_games(player):
        won = (game["result"] == "1-0") == (game["first"] == 0)
        points.append((game["round"], game["points"] if won else -game["points"]))
        turns, ours = turns_of(game)
        for _, _, comment in turns[ours::2]:
            seconds += map(float, re.findall(r"([\d.]+)s\b", comment))
    mean, error = mean_and_error(points)
    print(f"{player} against gnubg at 0 plies: {mean:+.3f} +/- {error:.3f} points a game "
          f"over {len(points)} games, {fmean(value > 0 for _, value in points):.1%} won; "
          f"faults {faults}"
          + (f"; {1000 * fmean(seconds):.1f} ms a move, the longest {1000 * max(seconds):.0f} ms"
             if seconds else ""))
    if any(faults):
        sys.exit("faults decided some games, so these figures do not count")


def position_id(board):
    bits = "".join("1" * count + "0" for side in board for count in side)
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode().rstrip("=")


def sample(games, count):
    """Up to that many (pair, decision), drawn evenly from our turns with a choice of moves."""
    turns_of_games = [turns_of(game) for game in games]
    places = [(number, turn) for number, (turns, ours) in enumerate(turns_of_games)
              for turn in range(ours, len(turns), 2) if turns[turn][1] != "pass"]
    random.Random(1).shuffle(places)
    drawn = []
    for number, turn in places:
        turns, _ = turns_of_games[number]
        board = START
        for _, move, _ in turns[:turn]:
            board = after(board, steps_of(move))
        roll, move, _ = turns[turn]
        shown = plyboard("show", "backgammon", "--position", f"{position_id(board)} w {roll}")
        legal = [one["position"].split()[0] for one in shown["legal"]]
        assert position_id(after(board, steps_of(move))) in legal, (shown["position"], move)
        if len(legal) > 1:
            drawn.append((games[number]["round"], (board, roll, move)))
        if len(drawn) == count:
            break
    return drawn


def judge(decisions):
    """For each, the loss of our move and that of gnubg's 0-ply choice."""
    # gnubg sleeps for some 10 ms in every call, so one to a core would leave the cores idle.
    share = math.ceil(len(decisions) / (2 * CORES))
    with ExitStack() as stack:
        judges = {}
        for first in range(0, len(decisions), share):
            home = stack.enter_context(tempfile.TemporaryDirectory())
            Path(home, "decisions.json").write_text(json.dumps(decisions[first:first + share]))
            judges[home] = stack.enter_context(start_gnubg(
                home, "--python", HERE / "gnubg_judge.py", stdin=subprocess.DEVNULL))
            stack.callback(judges[home].kill)
        losses = []
        for home, gnubg in judges.items():
            gnubg.wait()
            losses += json.loads(Path(home, "losses.json").read_text())
        return losses


def errors(decisions=2000, player=PLAYER):
    count = int(decisions)
    games = kept_games(player)
    needed = math.ceil(count / DECISIONS_PER_GAME)
    while len(games) < needed or len(drawn := sample(games, count)) < count:
        play(player, needed if len(games) < needed else 2 * len(games))
        games = kept_games(player)
        if any(game["at_fault"] is not None for game in games):
            sys.exit(f"faults ended some games; see {folder_of(player)}")
    pairs, chosen = zip(*drawn)
    start = time.monotonic()
    losses = judge(chosen)
    print(f"Loss a decision at 2 plies, in {count} decisions from {len(games)} games "
          f"({(time.monotonic() - start) / count:.3f} s each to judge):")
    for name, column in zip((player, "gnubg at 0 plies"), zip(*losses)):
        mean, error = mean_and_error(list(zip(pairs, column)))
        print(f"  {mean:.4f} +/- {error:.4f}  {name}")


def cube_loss(truth, belief):
    """Of the doubler and of the taker together. Each has no double, take and drop."""
    no_double, take, drop = truth
    doubled = min(take, drop)
    doubles, takes = min(belief[1:]) > belief[0], belief[1] <= belief[2]
    return (max(no_double, doubled) - (doubled if doubles else no_double)
            + (take if takes else drop) - doubled)


def cube():
    losses = defaultdict(list)
    rows = (DATA / "backgammon" / "cube.tsv").read_text().splitlines()[1:]
    for number, (ids, _, *figures) in enumerate(row.split("\t") for row in rows):
        equities = list(map(float, figures))
        found = plyboard("analyze", "backgammon", "--position", ids, "--movetime", MOVETIME,
                         "--weights", WEIGHTS)["cube"]
        for name, belief in (("Plyboard", [found[key] for key in ("no_double", "take", "drop")]),
                             ("gnubg at 0 plies", equities[3:])):
            losses[name].append((number, cube_loss(equities[:3], belief)))
    for name, samples in losses.items():
        mean, error = mean_and_error(samples)
        print(f"  {mean:.4f} +/- {error:.4f}  {name}, in {len(samples)} positions")


if __name__ == "__main__":
    known = {bench.__name__: bench for bench in (match, errors, cube)}
    if (not 2 <= len(sys.argv) <= 4 or sys.argv[1] not in known
            or not all(count.isdecimal() and int(count) for count in sys.argv[2:3])):
        sys.exit(__doc__)
    known[sys.argv[1]](*sys.argv[2:])
