"""Has an installed release write one of everything, and notes what it reads back, for the tests
that hold later versions to it. Run it once for each release, and never edit what it wrote.
Usage: freeze.py INSTALL_PREFIX SOURCE_FOLDER tests/data/releases/VERSION"""

import json
import lzma
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import closing
from pathlib import Path

PREFIX, SOURCE, OUT = (Path(argument).resolve() for argument in sys.argv[1:])
LAUNCHER = PREFIX / "bin" / "plyboard"
# The plugins of the release's own tests that use nothing but its public headers.
SAMPLE_PLUGINS = ["dicerace", "faulty", "hex", "kalah", "lastmove", "trouble"]
LARGEST_UNPACKED = 16_000


def call(*command, stdin=""):
    return subprocess.run(list(map(str, command)), input=stdin, check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def plyboard(*args, stdin=""):
    return json.loads(call(LAUNCHER, *args, "--json", stdin=stdin))


def answer(args, *keys, more=()):
    """A command, with the part of its answer that no later release may change."""
    document = plyboard(*args, *more)
    return {"args": list(map(str, args)),
            "answer": {key: document[key] for key in keys or document}}


def write_config(name, **settings):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(json.dumps(settings, indent=1) + "\n")
    return name


def interrupt(args, is_due, how):
    with subprocess.Popen([LAUNCHER, *args], stdout=subprocess.DEVNULL) as process:
        while not is_due():
            assert process.poll() is None, "it finished too soon"
            time.sleep(0.005)
        process.send_signal(how)
        assert process.wait() != 0


def games_in(record):
    return Path(record).read_text().count("[Event ") if Path(record).exists() else 0


def stored_games(folder):
    """From a copy, as opening a store would tidy away the log that a kill left."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(folder, copy, dirs_exist_ok=True)
        with closing(sqlite3.connect(Path(copy) / "results.sqlite")) as store:
            return store.execute("SELECT id, first, second, result, plies FROM games").fetchall()


def shipped_games():
    return [game["name"] for game in plyboard("list")["games"]]


def freeze_records():
    Path("records").mkdir()
    set_ups = {game: [game] for game in shipped_games()}
    set_ups["chess960"] = ["chess", "--variant", "chess960"]
    set_ups["chess-ending"] = ["chess", "--position", "8/8/8/4k3/8/8/8/RQ2K3 b - - 0 40"]
    set_ups["connect4-small"] = ["connect4", "--option", "width=5", "--option", "height=4"]
    finished, unfinished = [], []
    for name, set_up in set_ups.items():
        extension = "pdn" if name == "checkers" else "pgn"
        file = f"records/{name}.{extension}"
        plyboard("play", set_up[0], "C2", "random", *set_up[1:], "--seed", 1, "--clock", "600+5",
                 "--save", file)
        finished.append(answer(["replay", file]))
        # A person who leaves at the first turn, against a computer with another clock.
        file = f"records/{name}-unfinished.{extension}"
        plyboard("play", set_up[0], "C1:clock=900+7", "U:clock=1200+3", *set_up[1:], "--seed", 2,
                 "--save", file, stdin="quit\n")
        [game] = plyboard("replay", file)["games"]
        unfinished.append({"file": file, "clocks": ["900+7", "1200+3"], **game,
                           "set_up": set_up[:1] if "--position" in set_up else set_up})
    return finished, unfinished


def freeze_boards():
    with subprocess.Popen([LAUNCHER, "serve", "--port", "0", "--state", "boards"], text=True,
                          stdout=subprocess.PIPE) as server:
        url = server.stdout.readline().strip()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def ask(path, body=None):
            with opener.open(f"{url}api/{path}", body and json.dumps(body).encode()) as response:
                return json.load(response)

        def persons_turn(path):
            while not (board := ask(path))["legal"]:
                time.sleep(0.01)
            return board

        boards = []
        for game in shipped_games():
            players = [{"type": "human", "name": "Zoë"}, {"type": "computer", "level": 1}]
            path = "boards/" + ask("boards", {"game": game, "players": players, "seed": 1,
                                              "clock": "3600+2"})["id"]
            for _ in range(2):
                ask(path + "/move", {"move": persons_turn(path)["legal"][0]["token"]})
            board = persons_turn(path)
            boards.append({
                **{key: board[key] for key in ("id", "game", "moves", "result")},
                "now": {"position": board["now"]["position"]},
                "players": [{key: player[key] for key in ("name", "type", "level")}
                            for player in board["players"]]})
        server.send_signal(signal.SIGINT)
    return boards


def freeze_books():
    Path("books").mkdir()
    answers = []
    for file, sources, game, moves in [
            ("books/chess.book", ["default"], "chess", ["e4", "c5"]),
            ("books/chess.bin", ["default"], "chess", ["e4", "c5"]),
            ("books/checkers.book", ["default"], "checkers", ["11-15"]),
            ("books/backgammon.book", ["records/backgammon.pgn"], "backgammon", [])]:
        plyboard("book", "make", *sources, "--game", game, "--plies", 6, "--out", file)
        if game == "backgammon":
            moves = [re.search(r"^[\d ]+\| (\S+)", Path(file).read_text(), re.M)[1]]  # the roll
        for line in ([], moves):
            answers.append(answer(["book", "show", *line, "--game", game, "--book", file]))
        assert answers[-1]["answer"]["moves"]
    return answers


def freeze_evaluations():
    """The shipped networks and weights, as files of a user's."""
    Path("weights").mkdir()
    answers = []
    for shipped in sorted([*SOURCE.glob("games/*/network.*"),
                           *SOURCE.glob("games/*/weights.txt")]):
        game = shipped.parent.name
        file = f"weights/{game}-{shipped.name}"
        shutil.copyfile(shipped, file)
        moves = plyboard("play", game, "random", "random", "--seed", 3)["moves"]
        for plies in (1, 4, 7, 10):
            # A roll is a move too, and there is nothing to analyze before it.
            plies += game == "backgammon" and plies % 2 == 0
            position = plyboard("show", game, *moves[:plies])["position"]
            answers.append(answer(["analyze", game, "--position", position, "--depth", 1,
                                   "--explain", "--weights", file], "evaluation"))
            evaluation = answers[-1]["answer"]["evaluation"]
            assert evaluation["network"] == (shipped.stem == "network")
            answers[-1]["answer"]["evaluation"] = {key: evaluation[key]
                                                   for key in ("score", "network")}
    return answers


def freeze_batches():
    def config(name, games):
        return write_config(
            f"batches/{name}.yaml", game="chess", seed=1,
            players=[{"name": "a", "type": "computer", "nodes": 3000, "hash": 1},
                     {"name": "b", "type": "computer", "nodes": 1500, "hash": 1}],
            match={"games": games, "adjudication": {"max_moves": 12},
                   "openings": {"file": "openings.pgn", "plies": 2, "random_plies": 3}})

    finished = config("finished", 6)
    shutil.copyfile("records/chess.pgn", "batches/openings.pgn")
    plyboard("match", finished, "--out", "batches/finished")
    dice = write_config("batches/dice.yaml", game="backgammon", seed=1,
                        players=["C0", "random", "C1"], match={"games": 2})
    plyboard("match", dice, "--out", "batches/dice")
    for name, how in (("interrupted", signal.SIGINT), ("killed", signal.SIGKILL)):
        interrupt(["match", config(name, 20), "--out", f"batches/{name}"],
                  lambda: games_in(f"batches/{name}/games.pgn") >= 3, how)
    return [{"folder": f"batches/{name}", "scheduled": games,
             "games": stored_games(f"batches/{name}")}
            for name, games in (("finished", 6), ("dice", 6), ("interrupted", 20), ("killed", 20))]


def freeze_runs():
    kinds = {"network": {"game": "connect4", "options": {"width": 4, "height": 4},
                         "train": {"width": 32, "games": 60, "nodes": 300}},
             "terms": {"game": "checkers",
                       "train": {"model": "terms", "games": 8, "nodes": 600}}}
    runs = []
    for kind, settings in kinds.items():
        settings["train"].update(weights="none", generations=2, concurrency=1)
        folder = f"runs/{kind}"
        config = write_config(folder + ".yaml", seed=1, **settings)
        done = plyboard("train", config, "--out", folder)
        runs.append({"folder": folder, "generations": done["generations"]})
        folder += "-interrupted"
        interrupt(["train", write_config(folder + ".yaml", seed=1, **settings), "--out", folder],
                  lambda: any(map(games_in, Path(folder).glob("generation-2/games.*"))),
                  signal.SIGINT)
        runs.append({"folder": folder, "generations": done["generations"][:1]})
    return runs


def freeze_files():
    records, unfinished = freeze_records()
    expected = {"records": records, "unfinished": unfinished, "boards": freeze_boards(),
                "books": freeze_books(), "evaluations": freeze_evaluations(),
                "batches": freeze_batches(), "runs": freeze_runs()}
    for file in [file for file in Path().rglob("*") if file.is_file()]:
        if file.stat().st_size > LARGEST_UNPACKED:
            Path(f"{file}.xz").write_bytes(lzma.compress(file.read_bytes()))
            file.unlink()
    return expected


def freeze_plugins():
    for kind in ("game", "player", "searcher"):
        plyboard("new", f"new-{kind}", "--kind", kind)
    plyboard("new", "reversi")
    blocks = re.findall(r"```cpp\n(.*?)```", (SOURCE / "docs" / "tutorial.md").read_text(), re.S)
    Path("reversi/reversi.cpp").write_text("\n".join(blocks))
    lists = ["cmake_minimum_required(VERSION 3.25)", "project(samples LANGUAGES CXX)",
             "find_package(plyboard REQUIRED)"]
    for name in SAMPLE_PLUGINS:
        folder = shutil.copytree(SOURCE / "tests" / "plugins" / name, Path("samples", name))
        sources = sorted(f"{name}/{file.name}" for file in folder.iterdir())
        lists.append(f"plyboard_add_plugin({name} {' '.join(sources)})")
    Path("samples/CMakeLists.txt").write_text("\n".join(lists) + "\n")

    answers = {}
    for project in sorted(Path().iterdir()):
        # The hint to the install that wrote the project is the one thing that is changed.
        file = project / "CMakeLists.txt"
        file.write_text(file.read_text().replace(str(PREFIX), "/usr/local"))
        with tempfile.TemporaryDirectory() as build:
            call("cmake", "-S", project, "-B", build, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None",
                 f"-DCMAKE_PREFIX_PATH={PREFIX}")
            call("cmake", "--build", build, "-j", 1)
            more = ["--plugins", build]
            answers[project.name] = [
                noted for game in plyboard("list", *more)["games"]
                if game["name"] not in shipped_games()
                for noted in (answer(["perft", game["name"], 4], "nodes", more=more),
                              answer(["show", game["name"]], "position", "legal", more=more))]
    return answers


def main():
    for name, freeze in (("files", freeze_files), ("plugins", freeze_plugins)):
        # Some files name the folder that they were written in, which must not be anyone's own.
        with tempfile.TemporaryDirectory(dir="/tmp") as folder:
            os.chdir(folder)
            expected = freeze()
            shutil.copytree(folder, OUT / name)
        (OUT / f"{name}.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n")


main()
