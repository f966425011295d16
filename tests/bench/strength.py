"""Playing strength, beside Debian's engines. Run nothing else meanwhile, and set
PLYBOARD_REFERENCE_DATA. A match is kept in build/strength, and resumes if it was stopped.
PLYBOARD_WEIGHTS, such as `classic`, chooses the evaluation for the first four.

  strength.py peer ENGINE [GAMES [CLOCK]]     glaurung, fairy-stockfish, ethereal-chess or stockfish
  strength.py threads [GAMES]                 two threads against one
  strength.py levels GAME [GAMES [LEVEL...]]  each level against the one below
  strength.py rating LEVEL ELO [GAMES]        a level of chess against Stockfish at that UCI_Elo
  strength.py change GAME LAUNCHER [GAMES]    an SPRT against another build's launcher
  strength.py network GAME [WEIGHTS [GAMES]]  a network against `classic`, by SPRT or in GAMES
  strength.py endgames                        basic mates against the tables' defence
  strength.py suites                          wac.epd and eet.epd, beside Glaurung
"""

import hashlib
import json
import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PLYBOARD_BUILD", ROOT / "build" / "release"))
DATA = Path(os.environ.get("PLYBOARD_REFERENCE_DATA", "")).resolve()
WEIGHTS = os.environ.get("PLYBOARD_WEIGHTS", "default")
if Path(WEIGHTS).is_file():
    WEIGHTS = str(Path(WEIGHTS).resolve())
CORES = len(os.sched_getaffinity(0))
PEERS = {"glaurung": {"Threads": 1, "OwnBook": False, "Ponder": False},
         "fairy-stockfish": {"Threads": 1},
         "ethereal-chess": {"Threads": 1, "MoveOverhead": 10},
         "stockfish": {"Threads": 1}}
MOVETIME = 100
# Both players' scores must agree for these to end a game.
LEVEL_GAME = {"score": 10, "moves": 8, "after": 35}
ADJUDICATION = {"chess": {"resign": {"score": 600, "moves": 3}, "draw": LEVEL_GAME},
                "checkers": {"resign": {"score": 200, "moves": 3}, "draw": LEVEL_GAME}}


def plyboard(*args, check=True):
    done = subprocess.run([BUILD / "bin" / "plyboard", *map(str, args), "--json"], check=check,
                          stdout=subprocess.PIPE, stderr=None if check else subprocess.DEVNULL)
    return json.loads(done.stdout) if done.returncode == 0 else None


def openings_of(game):
    if game == "chess":
        return {"file": str(DATA / "chess" / "openings.epd"), "order": "random"}
    return {"random_plies": 4}


def match(players, game="chess", clock="2+0.02", concurrency=CORES, options=None, **settings):
    config = {"game": game, "options": options or {}, "seed": 1, "clock": clock,
              "players": players,
              "match": {"concurrency": concurrency, "openings": openings_of(game), **settings}}
    # Another build is another player, whose games must not be mixed with this one's.
    plugin = BUILD / "lib" / "plyboard" / f"{game}.so"
    if not plugin.is_file():
        plugin = BUILD / "test-plugins" / plugin.name
    key = hashlib.sha256(json.dumps([players, clock, "sprt" in settings, options,
                                     config["match"]["openings"]]).encode() + plugin.read_bytes())
    folder = ROOT / "build" / "strength" / key.hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "match.yaml").write_text(json.dumps(config, indent=1))
    result = plyboard("match", folder / "match.yaml", "--out", folder, "--plugins", plugin.parent)
    pairing = result["pairings"][0]
    print(f"{pairing['player']} against {pairing['opponent']}: "
          f"+{pairing['wins']} ={pairing['draws']} -{pairing['losses']}, "
          f"{pairing['elo']:+.0f} +/- {pairing['elo_error']:.0f} Elo; "
          f"faults {[player['faults'] for player in result['players']]}"
          + (f"; SPRT {result['sprt']['verdict']}" if result["sprt"] else ""), flush=True)


def peer(name, games=400, clock="2+0.02"):
    # The peers keep little time in hand, and a pause of the machine is no win of ours.
    match([{"name": "plyboard", "type": "computer", "hash": 16, "weights": WEIGHTS},
           {"name": name, "type": "engine", "command": name, "time_margin": 1000,
            "options": {"Hash": 16, **PEERS[name]}}],
          clock=clock, games=int(games), adjudication=ADJUDICATION["chess"])


def threads(games=400):
    match([{"name": f"{count} threads", "type": "computer", "threads": count, "weights": WEIGHTS}
           for count in (2, 1)],
          games=int(games), concurrency=max(CORES // 2, 1), adjudication=ADJUDICATION["chess"])


def levels(game, games=100, *which):
    for level in map(int, which or range(1, 10)):
        match([{"name": f"C{one}", "type": "computer", "level": one, "weights": WEIGHTS}
               for one in (level, level - 1)], game, "untimed", games=int(games),
              adjudication=ADJUDICATION.get(game, {}) if level > 4 else {})


def rating(level, elo, games=100):
    match([{"name": f"C{level}", "type": "computer", "level": int(level), "weights": WEIGHTS},
           {"name": f"Stockfish at {elo}", "type": "engine", "command": "stockfish",
            "movetime": 30, "options": {"UCI_LimitStrength": True, "UCI_Elo": int(elo)}}],
          clock="untimed", games=int(games), adjudication=ADJUDICATION["chess"])


def change(game, launcher, games=None):
    """With GAMES, a match of that length instead, for a figure and not a verdict."""
    players = [{"name": name, "type": "engine", "command": str(path), "args": ["engine", game]}
               for name, path in (("new", BUILD / "bin" / "plyboard"),
                                  ("old", Path(launcher).resolve()))]
    if WEIGHTS != "default":
        players[0]["options"] = {"Weights File": WEIGHTS}
    length = {"games": int(games)} if games else {"sprt": {"elo0": 0, "elo1": 20}}
    match(players, game, "1+0.01", **length, adjudication=ADJUDICATION.get(game, {}))


def network(game, weights="default", games=None):
    if weights != "default":
        weights = str(Path(weights).resolve())
    players = [{"name": "network", "type": "computer", "weights": weights},
               {"name": "classic", "type": "computer", "weights": "classic"}]
    length = {"games": int(games)} if games else {"sprt": {"elo0": 0, "elo1": 20}}
    match(players, game, "1+0.01", **length, adjudication=ADJUDICATION.get(game, {}))


def random_win(pieces, chance, tables):
    """A position in which White, to move, has those pieces and a win against the bare king."""
    while True:
        board = ["1"] * 64
        for piece, square in zip(pieces + "k", chance.sample(range(64), len(pieces) + 1)):
            board[square] = piece
        fen = "/".join("".join(board[rank * 8:rank * 8 + 8]) for rank in range(8)) + " w - - 0 1"
        known = plyboard("analyze", "chess", "--position", fen, "--tablebases", tables,
                         "--depth", 1, check=False)
        if known and known["score"] > 0:
            return fen


def endgames():
    tables = DATA / "chess" / "syzygy"

    def moves_to_mate(fen):
        game = plyboard("play", "chess", f"computer:movetime={MOVETIME}",
                        f"computer:depth=6,tablebases={tables}", "--position", fen)
        return (len(game["moves"]) + 1) // 2 if game["result"] == "1-0" else None

    chance = random.Random(1)
    for pieces in ("KQ", "KR", "KBB", "KBN", "KP"):
        starts = [random_win(pieces, chance, tables) for _ in range(20)]
        with ThreadPoolExecutor(CORES) as pool:
            lengths = list(pool.map(moves_to_mate, starts))
        won = [length for length in lengths if length and length <= 50]
        print(f"{pieces}K: {len(won)} of 20 within fifty moves, the longest in {max(won)}",
              *(fen for fen, length in zip(starts, lengths) if not length or length > 50),
              sep="\n  ", flush=True)


def solved_by_glaurung(file):
    engine = subprocess.Popen(["/usr/games/glaurung"], stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, text=True, bufsize=1)

    def ask(lines, last):
        engine.stdin.write(lines + "\n")
        return next(line for line in engine.stdout if line.startswith(last))

    ask("uci", "uciok")
    for name, value in {"Hash": 16, **PEERS["glaurung"]}.items():
        engine.stdin.write(f"setoption name {name} value {str(value).lower()}\n")
    solved = 0
    for line in file.read_text().splitlines():
        fen = " ".join(line.split()[:4]) + " 0 1"
        ask("ucinewgame\nisready", "readyok")
        move = ask(f"position fen {fen}\ngo movetime {MOVETIME}", "bestmove").split()[1]

        def after(*moves):
            return [plyboard("show", "chess", "--position", fen, one)["position"] for one in moves]
        listed = {code: after(*moves.replace(",", " ").split())
                  for code, moves in re.findall(r"\b([ab]m) ([^;]*);", line)}
        reached, = after(move)
        solved += reached in listed.get("bm", [reached]) and reached not in listed.get("am", [])
    engine.communicate("quit\n")
    return solved


def suites():
    for name in ("wac.epd", "eet.epd"):
        file = DATA / "chess" / name
        with ThreadPoolExecutor(CORES) as pool:
            theirs = pool.submit(solved_by_glaurung, file)
            ours = plyboard("analyze", "chess", "--suite", file, "--movetime", MOVETIME)
        print(f"{name}: {ours['solved']} of {ours['total']}, Glaurung {theirs.result()}",
              flush=True)


if __name__ == "__main__":
    known = {bench.__name__: bench
             for bench in (peer, threads, levels, rating, change, network, endgames, suites)}
    if len(sys.argv) < 2 or sys.argv[1] not in known or not (DATA / "chess").is_dir():
        sys.exit(__doc__)
    known[sys.argv[1]](*sys.argv[2:])
