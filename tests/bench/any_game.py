"""Strength in games that bring little but their rules. Run nothing else meanwhile, and set
PLYBOARD_REFERENCE_DATA. PLYBOARD_WEIGHTS names a network in place of the shipped one.

  any_game.py peer GAME [GAMES]            go, breakthrough, gardner, shogi or xiangqi, against
                                           Debian's specialist
  any_game.py gpsusi [GAMES]               shogi against GPS Shogi, from the package gpsshogi
  any_game.py perft GAME DEPTH             shogi or xiangqi, beside Fairy-Stockfish
  any_game.py othello COMMAND [GAMES]      against a GTP engine that keeps to 50 ms by itself
  any_game.py untrained GAME [GAMES]       level 2 with nothing learnt, against random moves
  any_game.py network GAME [GAMES [VARIANT]]
                                           a network against none, at 20 ms a move
  any_game.py other GAME LAUNCHER [GAMES]  against another build, at 50 ms a move
"""

import statistics
import subprocess
import sys
import time

from strength import ADJUDICATION, DATA, WEIGHTS, match, plyboard

FAIRY = {"type": "engine", "command": "fairy-stockfish", "protocol": "uci", "movetime": 50}
PEERS = {
    "go": (500, {"name": "gnugo", "type": "engine", "command": "gnugo", "protocol": "gtp",
                 "args": ["--mode", "gtp", "--level", "10", "--chinese-rules",
                          "--positional-superko"]}),
    **{game: (50, {**FAIRY, "name": "fairy-stockfish", "options": {"UCI_Variant": game}})
       for game in ("breakthrough", "gardner", "xiangqi")},
    # It takes byoyomi for a clock, and would save most of it. With these it spends 50 ms.
    "shogi": (50, {**FAIRY, "name": "fairy-stockfish", "protocol": "usi", "movetime": 60,
                   "options": {"Move Overhead": 0, "Slow Mover": 1000}})}


def computer(**keys):
    return {"name": "plyboard", "type": "computer", "weights": WEIGHTS, **keys}


def peer(game, games=100):
    movetime, specialist = PEERS[game]
    match([computer(movetime=movetime), specialist], game, "untimed", games=int(games),
          openings={"random_plies": 2 if game == "go" else 4})


def gpsusi(games=100):
    """Its clock counts whole seconds, so it gets the nodes that take it about 50 ms."""
    match([computer(movetime=50),
           {"name": "gpsusi", "type": "engine", "command": "gpsusi", "protocol": "usi",
            "args": ["--num-cpus", "1", "--node-count-hard-limit", "14000"],
            "options": {"BookDepth": 0}, "movetime": 50}],
          "shogi", "untimed", games=int(games))


def fairy_perft(game, depth):
    """The count and its seconds, without the program's start-up."""
    with subprocess.Popen(["/usr/games/fairy-stockfish"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True, bufsize=1) as engine:
        def ask(lines, last):
            print(lines, file=engine.stdin)
            return next(line for line in engine.stdout if line.startswith(last))
        ask(f"uci\nsetoption name UCI_Variant value {game}\nposition startpos\nisready", "readyok")
        start = time.perf_counter()
        nodes = int(ask(f"go perft {depth}", "Nodes searched").split()[-1])
        return nodes, time.perf_counter() - start


def perft(game, depth):
    runs = [(plyboard("perft", game, depth), fairy_perft(game, depth)) for _ in range(3)]
    assert all(own["nodes"] == nodes for own, (nodes, _) in runs)
    ours = statistics.median(own["nodes"] / own["seconds"] for own, _ in runs)
    theirs = statistics.median(nodes / seconds for _, (nodes, seconds) in runs)
    print(f"{game}: {ours / 1e6:.1f} M/s, Fairy-Stockfish {theirs / 1e6:.1f} M/s, "
          f"ratio {ours / theirs:.1f} (target 1)")


def othello(command, games=100):
    match([computer(movetime=50),
           {"name": "peer", "type": "engine", "command": command, "protocol": "gtp"}],
          "othello", "untimed", games=int(games),
          openings={"file": str(DATA / "othello" / "xot.txt"), "order": "random"})


def untrained(game, games=100):
    match([computer(level=2, weights="none"), {"name": "random", "type": "random"}], game,
          "untimed", games=int(games), openings={})


def network(game, games=100, variant=None):
    match([computer(movetime=20), computer(name="untrained", movetime=20, weights="none")], game,
          "untimed", games=int(games), options=variant and {"variant": variant})


def other(game, launcher, games=200):
    match([computer(movetime=50), {"name": "other", "type": "engine", "command": launcher,
                                   "args": ["engine", game], "movetime": 50}],
          game, "untimed", games=int(games), adjudication=ADJUDICATION.get(game, {}))


if __name__ == "__main__":
    known = {bench.__name__: bench
             for bench in (peer, gpsusi, perft, othello, untrained, network, other)}
    if len(sys.argv) < 2 or sys.argv[1] not in known or not (DATA / "othello").is_dir():
        sys.exit(__doc__)
    known[sys.argv[1]](*sys.argv[2:])
