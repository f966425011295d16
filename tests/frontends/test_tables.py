"""`plyboard tables`: the values against the solver and outside answers, their uses, and faults."""

import signal
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from batches import config, randoms, running
from conftest import (DATA, LAUNCHER, PATIENCE, ROOT, TEST_PLUGINS, reference, refusal, run,
                      run_json, wait_until, write_config)
from serving import next_event

import plyboard  # conftest has put the built package on the path

CLOCK_GAME = ROOT / "tests" / "plugins" / "clock_game.py"
TWO_KINGS = "B:WK32:BK1,K2"


def make(game, pieces, *flags, out="tables"):
    return run_json("tables", "make", game, "--pieces", pieces, "--out", out, *flags)


def counts(made):
    return {table["file"]: (table["wins"], table["draws"], table["losses"], table["longest"])
            for table in made["tables"]}


def solve(game, position, *flags):
    return run_json("solve", game, "--position", position, "--tablebases", "tables", *flags)


@pytest.mark.parametrize("game, pieces, options", [
    ("tictactoe", 9, {}), ("hex", 9, {"size": 3}), ("hex", 9, {"size": 3, "swap": "false"}),
    ("connect4", 16, {"width": 4, "height": 4})])
def test_a_whole_game_agrees_with_the_solver(game, pieces, options):
    flags = [word for name, value in options.items() for word in ("--option", f"{name}={value}")]
    make(game, pieces, *flags)
    random = Random(1)
    for _ in range(12):
        state = plyboard.game(game, **options).start()
        while state.result == "*":
            known, found = plyboard.solve(state, tablebases="tables"), plyboard.solve(state)
            assert (known.table, known.plies, known.nodes) == (found.value, found.plies, 0)
            state.push(random.choice(state.legal_moves()))


def test_a_clock_that_spoils_wins_agrees_with_the_solver():
    made = make("hurry", 3, "--plugins", CLOCK_GAME)
    assert max(table["longest"] for table in made["tables"]) == 4
    plyboard.load(CLOCK_GAME)
    random, values = Random(1), {}
    for cells in random.sample(list(permutations(range(12), 3)), 120):
        board = "".join(dict(zip(cells, "Kk" + "PpK"[sum(cells) % 3])).get(at, ".")
                        for at in range(12))
        text = "/".join(board[row:row + 3] for row in range(0, 12, 3)) + random.choice([" w", " b"])
        for clock in range(4):
            state = plyboard.game("hurry").parse(f"{text} {clock}")
            if state.result == "*":
                value = plyboard.solve(state).value
                assert plyboard.solve(state, tablebases="tables").table == value, state.text()
                values.setdefault(text, set()).add(value)
    assert {"win", "draw"} in values.values() and {"loss", "draw"} in values.values()


def test_a_false_symmetry_is_found_out():
    done = run("tables", "make", "hurry", "--pieces", 3, "--out", "tables", "--plugins", CLOCK_GAME,
               "--option", "lopsided=true", status=2)
    assert "may lack a symmetry that it declares" in done.stderr


@pytest.mark.parametrize("game, pieces", [
    ("checkers", 3), ("chess", 3), ("morris", 6), ("breakthrough", 3), ("lions", 3)])
def test_every_entry_agrees_with_its_moves(game, pieces):
    made = make(game, pieces, "--plugins", TEST_PLUGINS)
    checked = run_json("tables", "verify", game, "--out", "tables", "--plugins", TEST_PLUGINS)
    assert checked == {"tables": len(made["tables"]), "positions": made["positions"]}


def test_published_counts():
    chess = counts(make("chess", 3))
    # With the pawn on one half of the board: 124,960 wins in all, and mate in 16 with a rook.
    assert chess["chess-king-pawn-v-king.table"][:2] == (62480, 19184)
    assert chess["chess-king-rook-v-king.table"][3] == 31
    # Gasser's longest ending of three men each.
    assert counts(make("morris", 6, out="morris"))["morris-3man-v-3man.table"][3] == 26


def test_chess_agrees_with_syzygy():
    make("chess", 3)
    random, game, seen = Random(1), plyboard.game("chess"), set()
    while len(seen) < 300:
        board = dict(zip(random.sample(range(64), 3), "Kk" + random.choice("QRPPqrpp")))
        rows = ["".join(board.get(8 * row + file, "1") for file in range(8)) for row in range(8)]
        for run_of in range(8, 1, -1):
            rows = [row.replace("1" * run_of, str(run_of)) for row in rows]
        try:
            state = game.parse(f"{'/'.join(rows)} {random.choice('wb')} - - 0 1")
        except plyboard.InputError:
            continue
        ours, theirs = (plyboard.solve(state, tablebases=folder, seconds=0).table
                        for folder in ("tables", reference("chess/syzygy")))
        assert ours == theirs, state.text()
        seen.add(state.text())


def test_the_fifty_move_count_and_castling():
    make("chess", 3)
    rook = "8/8/8/4k3/8/8/8/R3K3 w {} - {} 90"
    assert solve("chess", rook.format("-", 70))["table"] == "win"
    assert solve("chess", rook.format("-", 80))["table"] == "draw"
    castles = solve("chess", rook.format("Q", 0), "--time", 0.5)
    assert castles["table"] in ("win", None) and castles["value"] != "draw"
    mate = solve("chess", "k7/8/2K5/8/8/8/8/7R w - - 0 90")
    assert (mate["value"], mate["table"], mate["plies"]) == ("win", "win", 3)


def test_search_and_solver_reach_the_tables_from_outside():
    make("checkers", 3)
    position = "B:WK32,18:BK1,K14"  # Black must capture, into two kings against one
    found = solve("checkers", position)
    assert (found["value"], found["table"], found["move"]) == ("win", None, "14x23")
    analysis = ["analyze", "checkers", "--tablebases", "tables", "--depth", 3, "--position"]
    assert run_json(*analysis, position)["score"] > 19000
    inside = run_json(*analysis, TWO_KINGS)
    assert (inside["table"], inside["score"]) == ("win", 20000)
    assert run_json("analyze", "checkers", "--depth", 1)["table"] is None


def test_a_shallow_player_wins_by_the_tables_against_their_defence():
    make("checkers", 3)
    player = "computer:depth=1,tablebases=tables"
    assert run_json("play", "checkers", player, player, "--position", TWO_KINGS)["result"] == "1-0"


def test_adjudication_and_training():
    make("checkers", 3)
    file = config(randoms(), game="checkers", top={"position": TWO_KINGS}, games=2, openings={},
                  adjudication={"tablebases": "tables"})
    run("match", file, "--out", "out")
    assert Path("out/games.pdn").read_text().count("by the endgame tables") == 2
    file = write_config(game="checkers", seed=1, train={
        "games": 40, "generations": 1, "nodes": 30, "tablebases": "tables", "concurrency": 1})
    run("train", file, "--out", "run")
    assert any("by the endgame tables" in games.read_text() for games in Path("run").rglob("*.pdn"))


def test_the_browsers_analysis(start):
    make("checkers", 3)
    make("connect4", 16, "--option", "width=4", "--option", "height=4", out="small")
    server = start("--tablebases", "tables", "--tablebases", "small")
    for game, settings, table in [("checkers", {"position": TWO_KINGS}, "win"),
                                  ("connect4", {"options": {"width": 4, "height": 4}}, "draw"),
                                  ("connect4", {"options": {"width": 5, "height": 4}}, None)]:
        board = server.board(game, **settings)
        line = server.events(board)
        server.post(board + "/analysis", ply=0)
        assert next_event(line, "analysis")["table"] == table


def test_it_goes_on_after_a_kill_and_ends_with_the_same_files():
    command = LAUNCHER, "tables", "make", "checkers", "--pieces", "4", "--threads", "1", "--out"
    with running(*command, "tables") as maker:
        assert "tables with" in maker.stderr.readline()
        wait_until(lambda: len(list(Path("tables").glob("*.table"))) > 12)
        maker.send_signal(signal.SIGSTOP)
        assert "already being made" in run(*command[1:], "tables", status=2).stderr
        maker.kill()
        maker.wait(PATIENCE)
    kept = {file: file.stat().st_mtime_ns for file in Path("tables").glob("*.table")}
    resumed = make("checkers", 4)
    assert resumed["needs"]["tables"] == len(resumed["tables"]) - len(kept) > 0
    assert kept == {file: file.stat().st_mtime_ns for file in kept}
    make("checkers", 4, "--threads", 3, out="whole")
    for file in Path("whole").glob("*.table"):
        assert file.read_bytes() == Path("tables", file.name).read_bytes()


def test_it_says_what_it_needs_and_refuses_what_cannot_fit():
    needs = run_json("tables", "make", "checkers", "--pieces", 5, "--estimate")["needs"]
    assert needs["tables"] == 85 and min(needs.values()) > 0
    attempt = "tables", "make", "--out", "tables"
    assert "of memory" in run(*attempt, "checkers", "--pieces", 5, "--memory", 100, status=2).stderr
    assert "of memory" in refusal(*attempt, "chess", "--pieces", 30)
    assert "dice" in refusal(*attempt, "backgammon", "--pieces", 3)
    assert "superko" in refusal(*attempt, "go", "--pieces", 3)
    assert "ability::Tables" in refusal(*attempt, "kalah", "--pieces", 3, "--plugins", TEST_PLUGINS)
    assert "full board of 9" in refusal(*attempt, "tictactoe", "--pieces", 3)
    assert "2 pieces a side" in refusal(*attempt, "tictactoe", "--pieces", 9, "--per-side", 2)
    assert "try more" in refusal(*attempt, "morris", "--pieces", 5)
    assert "--pieces N" in refusal(*attempt, "chess")
    assert not Path("tables").exists()


@pytest.mark.parametrize("damage, words", [
    (lambda data: data[:-1], "damaged"), (lambda data: data + b"\n", "damaged"),
    (lambda data: b"", "damaged"), (lambda data: data[:40] + b"!" + data[41:], "damaged"),
    (lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:], "damaged"),
    (lambda data: data.replace(b"table 1 ", b"table 2 ", 1), "format 2")])
def test_a_damaged_file_is_refused_by_name(damage, words):
    make("checkers", 3)
    file = Path("tables/checkers-2king-v-king.table")
    file.write_bytes(damage(file.read_bytes()))
    for command in (["analyze", "checkers", "--tablebases"], ["solve", "checkers", "--tablebases"],
                    ["tables", "verify", "checkers", "--out"],
                    ["tables", "make", "checkers", "--pieces", 3, "--out"]):
        said = refusal(*command, "tables")
        assert file.name in said and words in said


def test_foreign_tables_are_refused_by_name():
    make("hex", 9, "--option", "size=3")
    assert ".table: this is a table of 'hex'" in refusal(
        "analyze", "morris", "--tablebases", "tables")
    for command in (["analyze", "hex", "--tablebases", "tables"],
                    ["play", "hex", "U", "C1:tablebases=tables"]):
        assert ".table: this table was made with the option 'size' at '3'" in refusal(*command)


def test_tables_of_rules_that_have_changed_are_refused():
    make("hurry", 2, "--plugins", CLOCK_GAME)
    Path("changed.py").write_text(CLOCK_GAME.read_text().replace("EIGHT_WAYS", "ORTHOGONAL"))
    assert "made for other rules" in refusal("solve", "hurry", "--plugins", "changed.py",
                                             "--tablebases", "tables")


def test_a_missing_table_is_only_missed():
    make("checkers", 3)
    Path("tables/checkers-king-v-2king.table").unlink()
    assert run_json("analyze", "checkers", "--position", TWO_KINGS, "--depth", 4,
                    "--tablebases", "tables")["move"]
    said = run("tables", "verify", "checkers", "--out", "tables", status=2).stderr
    assert "king-v-2king, which is missing" in said


@pytest.mark.parametrize("game", ["checkers", "chess", "tictactoe"])
def test_format_1_still_opens(game):
    folder = DATA / "formats" / "tables-1" / game
    checked = run_json("tables", "verify", game, "--out", folder)
    assert checked["tables"] == len(list(folder.iterdir())) > 0
