"""What the tests of hosted engines share."""

import json
import re
import sys
from pathlib import Path

from batches import play_batch, randoms
from conftest import PATIENCE

GAMES = Path("/usr/games")
FEATURES = "feature ping=1 usermove=1 setboard=1 done=1"
# The least that an engine of each protocol must say.
BASICS = {
    "uci": {"uci": ["option name Ponder type check default false\nuciok"], "isready": ["readyok"]},
    "usi": {"usi": ["usiok"], "isready": ["readyok"]},
    "xboard": {"protover 2": [FEATURES], r"ping (\d+)": [r"pong \1"]},
    "gtp": {"list_commands": ["= time_settings\ntime_left\nlevel\n\n"], "(?!quit).*": ["=\n\n"]}}


def engine(command, protocol, **more):
    return {"type": "engine", "command": command, "protocol": protocol, "start_timeout": PATIENCE,
            **more}


def scripted_arguments(*real, **script):
    return [str(Path(__file__).parent / "engines" / "scripted.py"), json.dumps(script),
            *map(str, real)]


def scripted(protocol, answers, newline="\n", name="odd", **more):
    """A player that gives these `answers`; see engines/scripted.py."""
    basics = {command: said for command, said in BASICS[protocol].items() if command not in answers}
    args = scripted_arguments(answers={**answers, **basics}, newline=newline)
    return engine(sys.executable, protocol, name=name, args=args, **more)


def against_random(player, moves=None, games=1, **settings):
    if moves:
        settings["adjudication"] = {"max_moves": moves}
    return play_batch([player, randoms()[1]], games=games, **settings)


def heard():
    """What a scripted engine was told, after the trial start that a batch gives it."""
    lines = Path("heard.txt").read_text().splitlines()
    return lines[lines.index("quit") + 1:] if lines.count("quit") > 1 else lines


def comments(file="out/games.pgn"):
    return [" ".join(text.split()) for text in re.findall(r"\{([^}]*)\}", Path(file).read_text())]


def no_faults(result):
    return all(player["faults"] == {} for player in result["players"])
