"""Games and players that are Python files or classes."""

import random
import shutil
import textwrap
from pathlib import Path

import pytest

from conftest import PYTHON_GAMES, ROOT, run, run_json, run_python, wait_until
from serving import moves_of, next_event

import plyboard

PILE = """\
from plyboard import BoardGame, Grid, Outcome

class Pile(BoardGame):
    name = "pile"
    board = Grid(3, 2)

    def moves(self, moves):
        self.add_placements(moves, self.empty())
"""
WITH_GAMES = ("--plugins", PYTHON_GAMES)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("CXX", "no-compiler-is-needed")


@pytest.fixture(scope="module", autouse=True)
def loaded():
    plyboard.load(PYTHON_GAMES)


def pile_with(more):
    Path("pile.py").write_text(PILE + textwrap.indent(textwrap.dedent(more), "    "))
    return "--plugins", "pile.py"


@pytest.mark.parametrize("name, options", [("breakthrough", {}), ("amazons", {}), ("morris", {}),
                                           ("hex", {"size": 5}), ("tictactoe", {})])
def test_the_kit_derives_the_same_as_in_cpp(name, options):
    def facts(state):
        return (None if state.mid_turn else state.text(), state.result, state.features().tolist(),
                [(move.token, move.number) for move in state.legal_moves()])

    chooser = random.Random(1)
    for _ in range(4):
        compiled, scripted = (plyboard.game(prefix + name, **options).start().in_steps()
                              for prefix in ("", "py-"))
        while moves := compiled.legal_moves():
            token = chooser.choice(moves).token
            compiled.push(token)
            scripted.push(token)
            assert facts(scripted) == facts(compiled)


def test_superko_forbids_what_it_does_in_go():
    chooser = random.Random(1)
    for _ in range(10):
        go, capture = plyboard.game("go", size=5).start(), plyboard.game("py-capture").start()
        while moves := go.legal_moves():
            assert {move.token for move in capture.legal_moves()} == {move.token for move in moves}
            token = chooser.choice([move for move in moves if move.token != "pass"] or moves).token
            token = token if len(go.history()) < 80 else "pass"
            go.push(token)
            capture.push(token)
        assert capture.margin % 1 == 0.5


@pytest.mark.parametrize("name", ["breakthrough", "morris", "tictactoe", "capture", "dash"])
def test_each_passes_check_and_beats_random(name):
    assert run_json("check", "py-" + name, "--games", 2, *WITH_GAMES)["passed"]
    game = plyboard.game("py-" + name)
    assert plyboard.play(game, "computer:nodes=30", "random", seed=1).result != "*"


def test_the_searchers_and_the_solver_see_a_win():
    game = plyboard.game("py-tictactoe")
    assert plyboard.solve(game.start()).value == "draw"
    state = game.parse("xx./oo./... x")
    for name in plyboard.searchers():
        assert plyboard.Searcher(game, name).search(state, nodes=300).move.token == "c3"
    assert plyboard.Searcher(game, "alphabeta", threads=2).search(game.start(), depth=9).score == 0


def test_rolls_have_their_weights_and_show():
    state = plyboard.game("py-dash").start()
    assert [(move.token, move.weight) for move in state.legal_moves()] == [("1", 1), ("2", 2)]
    state.push("2")
    assert state.view()["dice"] == [2] and state.to_move == 0


def test_a_network_trained_in_cpp_fits_the_same_game_in_python():
    shutil.copy(ROOT / "games" / "breakthrough" / "network.bin", "net.bin")
    source = PYTHON_GAMES.read_text().replace('"py-breakthrough"',
                                              '"breakthrough"\n    network = "net.bin"')
    Path("same.py").write_text(source)
    explained = [run_json("analyze", "breakthrough", "b2b3", "--depth", 1, "--explain", *flags)
                 ["evaluation"] for flags in ([], ["--plugins", "same.py"])]
    assert explained[0] == explained[1] and explained[0]["network"]


def test_new_writes_a_game_that_checks_plays_a_batch_and_trains():
    assert run_json("new", "my-race", "--language", "python")["files"] == ["my-race/my-race.py"]
    run("new", "keen", "--language", "python", "--kind", "player")
    plugins = ("--plugins", "my-race/my-race.py", "--plugins", "keen/keen.py")
    assert run_json("check", "my-race", "--games", 5, *plugins)["passed"]
    batch = run_json("match", "--set", "game=my-race", "--player", "C2", "--player", "keen",
                     "--set", "match.games=6", "--set", "seed=1", "--out", "a", *plugins)
    assert [player["faults"] for player in batch["players"]] == [{}, {}]
    assert batch["players"][0]["wins"] >= 5
    trained = run_json("train", "--set", "game=my-race", "--set",
                       "train={games: 20, generations: 1, nodes: 10}", "--out", "run", *plugins)
    assert run_json("analyze", "my-race", "--depth", 1, "--explain", "--weights",
                    "run/generation-1/weights", *plugins)["evaluation"]["network"], trained
    assert "a searcher must be in C++" in run("new", "deep", "--language", "python", "--kind",
                                              "searcher", status=2).stderr


def test_a_batch_does_not_resume_with_other_rules():
    def batch(games, **options):
        return run("match", "--set", "game=pile", "--player", "random", "--player", "random",
                   "--set", f"match.games={games}", "--out", "a", "--plugins", "pile.py", **options)

    pile_with("")
    batch(2)
    batch(4)
    pile_with("max_plies = 3")
    assert "changed" in batch(6, status=2).stderr


def test_a_mistake_shows_the_authors_traceback():
    flags = pile_with("""
        def outcome(self):
            return self.share() and None

        def share(self):
            return 1 / (3 - len(self.occupied()))
        """)
    for command in (["play", "pile", "random", "random"], ["check", "pile"], ["solve", "pile"],
                    ["analyze", "pile", "--searcher", "alphabeta", "--threads", 2]):
        done = run(*command, *flags, status=1)
        assert done.stderr.count("Traceback") == 1 or command[0] == "check"
        assert "line 11, in outcome\n    return self.share() and None" in done.stderr
        assert "pile.py:14: ZeroDivisionError" in done.stdout + done.stderr


@pytest.mark.parametrize("more, said", [
    ("def outcome(self)", "SyntaxError"),
    ("import nowhere", "line 9, in Pile\n    import nowhere"),
    ("raise SystemExit", "SystemExit"),
    ("name = 'Pile'", "Pile: it needs a name in lower-case"),
    ("board = (3, 3)", "a game needs a board"),
    ("del name", "it defines no BoardGame or Player with a name"),
    ("max_plies = 'many'", "'max_plies' cannot be"),
    ("def setup(self): pass", "set_up(), with an underscore"),
    ("def __init__(self): pass", "__init__() is never called"),
    ("network = 'gone.bin'", "No such file"),
    ("import plyboard; equipment = plyboard.Equipment(symmetry='full')", "'fully'"),
    ("import plyboard; equipment = plyboard.Equipment(['pawn'])", "a list of PieceKind"),
    ("from plyboard import Equipment, PieceKind as K; equipment = Equipment([K('a'), K('b')])",
     "two pieces have the letter 'b'"),
    ("import plyboard; options = [plyboard.Option('size', 9, max=5)]", "from 0 to 5"),
])
def test_a_file_that_cannot_be_loaded_says_why(more, said):
    done = run("list", *pile_with(more), status=2)
    assert said in done.stderr and "pile.py: it cannot be loaded" in done.stderr


@pytest.mark.parametrize("more, said", [
    ("def outcome(self): return 1", "pile.py:9: Pile.outcome() must give an Outcome or None"),
    ("def outcome(self): return Outcome.win(2, '')", "a win for side 0 or 1"),
    ("def moves(self, moves): return []", "and add its moves to the list"),
    ("def moves(self, moves): moves.append('a1')", "a list of this game's BoardMoves, not 'a1'"),
    ("def moves(self, moves): self.add_moves(moves, 6, self.all())", "the board has no cell 6"),
    ("def moves(self, moves): self.add_placements(moves, self.all(), 1)", "kind of piece 1"),
    ("def moves(self, moves): self.slide(self.all(), (0, 0), self.all())", "cannot be (0, 0)"),
    ("def play(self, move): self.last = move", "so declare a Counter"),
    ("def play(self, move): self.go_on()", "step 1, which its Equipment does not declare"),
    ("def evaluate(self): return float('nan')", "finite numbers"),
    ("def moves(self, moves, calls=[]): calls.append(0); self.add_placements(\n"
     "    moves, self.empty() & self.row(len(calls) % 2))", "moves() gave two answers for"),
    ("def play(self, move, calls=[]): calls.append(0); self.apply(move); self.end_turn(\n"
     "    len(calls) // 7 % 2)", "play() gave two answers for"),
])
def test_rules_that_misuse_the_kit_are_told_so(more, said):
    assert said in run("play", "pile", "C2", "C2", *pile_with(more), status=1).stderr


def test_files_as_people_save_them_and_what_they_print():
    Path("sizes.py").write_text("COLUMNS = 4\n")
    text = "import sizes\nprint('é')\n" + PILE.replace("Grid(3,", "Grid(sizes.COLUMNS,")
    Path("a b.py").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert len(run_json("show", "pile", "--plugins", "a b.py")["legal"]) == 8
    Path("a b.py").write_bytes(text.encode("utf-16"))
    assert "not UTF-8" in run("list", "--plugins", "a b.py", status=2).stderr


def test_the_server_follows_a_file_through_its_edits(start):
    server = start(*pile_with(""))
    board = server.board("pile", players=[{"type": "human"}, {"type": "computer", "level": 3}])
    line = server.events(board)
    server.post(board + "/move", move="a1")
    assert moves_of(next_event(line, "board", lambda now: len(now["moves"]) == 2))[0] == "a1"

    pile_with("1 / 0")
    errors = wait_until(lambda: server.get("sources")["sources"][0]["errors"])
    assert "line 9, in Pile" in errors and "ZeroDivisionError" in errors
    assert len(server.get(server.board("pile"))["legal"]) == 6, "the last good rules stay"

    pile_with("board = Grid(4, 2)")
    wait_until(lambda: server.get("sources")["reloads"] == 1)
    assert len(server.get(board)["legal"]) == 6 and len(moves_of(server.get(board))) == 2


def test_an_exception_in_the_rules_comes_through_and_leaves_the_state_whole():
    class Touchy(plyboard.BoardGame):
        name = "touchy"
        board = plyboard.Grid(3, 1)

        def moves(self, moves):
            self.add_placements(moves, self.empty())

        def play(self, move):
            super().play(move)
            if move.to == 2:
                raise KeyError("c1")

    game = plyboard.game(Touchy)
    state = game.start()
    state.push("a1")
    for attempt in (lambda: state.push("c1"), lambda: plyboard.solve(state),
                    lambda: plyboard.Searcher(game).search(state, nodes=100)):
        with pytest.raises(KeyError, match="c1") as raised:
            attempt()
        assert raised.traceback[-1].name == "play"
    assert (state.text(), state.pop().token, state.text()) == ("w.. b", "a1", "... w")
    with pytest.raises(plyboard.InputError, match="top level of a .py file"):
        plyboard.match({"game": game, "players": ["C1", "C1"]}, out="a")


def test_a_scripts_own_classes_can_play_a_batch():
    script = PILE + textwrap.dedent("""
        import plyboard

        class First(plyboard.Player):
            name = "first"

            def take_turn(self, state, seconds):
                return state.legal_moves()[0]

        if GUARD:
            print(plyboard.match({"game": Pile, "players": [First, "random"],
                                  "match": {"games": 2}}, out="a")["games"])
        """)
    Path("script.py").write_text(script.replace("GUARD", "__name__ == '__main__'"))
    assert run_python("script.py").stdout == "2\n"
    Path("script.py").write_text(script.replace("GUARD", "True"))
    assert "put that under: if __name__" in run_python("script.py", status=1).stderr


def test_a_player_takes_options_resigns_and_loses_by_an_illegal_move():
    played = run_json("play", "connect4", "last:back=2", "last", *WITH_GAMES)
    assert (played["moves"][:2], played["result"]) == (["6", "7"], "1-0")

    class Says(plyboard.Player):
        def __init__(self, answer):
            self.answer = answer

        def take_turn(self, state, seconds):
            assert 50 < seconds <= 60
            return self.answer

    chess = plyboard.game("chess")
    for answer, reason in [(plyboard.RESIGN, "resign"), ("e9", "the illegal move 'e9'")]:
        record = plyboard.play(chess, Says(answer), "C1", clock="60+0")
        assert (record.result, record.tags["White"]) == ("0-1", "Says") and reason in str(record)
    with pytest.raises(TypeError, match="take_turn.. must give a Move"):
        plyboard.play(chess, Says(None), "C1", clock="60+0")
