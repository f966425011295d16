"""What must not crash or hang the interpreter. Each runs in one of its own."""

import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from conftest import PACKAGES, PATIENCE, PYTHON_GAMES, run_python, wait_until

PREAMBLE = f"""
import plyboard, random, threading
plyboard.load({str(PYTHON_GAMES)!r})
chess = plyboard.game("chess")
"""


def script(text):
    Path("script.py").write_text(PREAMBLE + textwrap.dedent(text))
    return "script.py"


def test_every_method_survives_any_arguments():
    done = run_python(script("""
        import copy, inspect, pickle
        import numpy as np

        kept = []
        class Keeps(plyboard.BoardGame):
            name = "keeps"
            board = plyboard.Grid(3, 3)
            def moves(self, moves):
                self.add_placements(moves, self.empty())
                kept.extend([self.copy(), self.all(), ~self.all(), moves[-1]])
        class OnGraph(Keeps):
            name = "graph"
            board = plyboard.Graph("a1-b1")

        states = [plyboard.game(game).start() for game in (
            Keeps, OnGraph, "tictactoe", "backgammon", "py-morris", "py-dash", "py-capture")]
        states.append(plyboard.game("morris").start().in_steps())
        moves = [state.legal_moves()[0] for state in states]
        loop = []
        loop.append(loop)
        subjects = [*states, *moves, *kept[:8], *(state.game for state in states),
                    plyboard.States(states[2:3]), plyboard.Evaluator(chess),
                    plyboard.Record(states[3]), plyboard.PASS]
        values = [*subjects, None, 0, 1, 2, -1, 30, 700, 2 ** 31, -2 ** 31, 2 ** 70, 0.5, "", "a1",
                  "\\0\\udcff", b"\\xff", (1, 0), (2 ** 31 - 1, 1), [(1, 1)] * 20, [], [0], {},
                  loop, np.zeros((2, 2)), plyboard.named_move(7)]
        chooser = random.Random(1)
        calls = 0
        for subject in subjects:
            for name in dir(type(subject)):
                if name in ("perft", "__class__", "__setattr__", "__delattr__"):
                    continue
                for count in [0] + [1, 2, 3, 4] * 25:
                    try:
                        member = getattr(subject, name)
                        member(*chooser.choices(values, k=count))
                        calls += 1
                    except Exception:
                        pass
                try:
                    getattr(type(subject), name)(None)
                except Exception:
                    pass
            for attempt in (type(subject), lambda: object.__new__(type(subject)).text(),
                            lambda: pickle.dumps(subject, 0), lambda: copy.deepcopy(subject)):
                try:
                    attempt()
                except Exception:
                    pass
        print(calls)
        """))
    assert int(done.stdout) > 1000


def test_threads_that_share_a_state_and_a_searcher():
    done = run_python(script("""
        import sys
        sys.setswitchinterval(1e-5)
        game = plyboard.game("py-morris")
        state, searcher, refusals = game.start(), plyboard.Searcher(game), set()

        def work():
            for _ in range(150):
                try:
                    state.push(random.choice(state.legal_moves()))
                    searcher.search(state, nodes=5)
                    state.pop()
                except (RuntimeError, IndexError, plyboard.InputError) as error:
                    refusals.add(str(error))

        threads = [threading.Thread(target=work) for _ in range(3)]
        [thread.start() for thread in threads], [thread.join() for thread in threads]
        print(refusals, state.text())
        """))
    assert "each thread needs one of its own" in done.stdout


def test_a_long_game_and_a_search_that_is_left_running():
    run_python(script("""
        state = chess.start()
        for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 50_000:
            state.push(move)
        del state
        begun = threading.Event()
        threading.Thread(daemon=True, target=lambda: plyboard.Searcher(chess).search(
            chess.start(), depth=99, progress=lambda report: begun.set())).start()
        begun.wait()
        """))


ENDLESS_RULES = """
class Endless(plyboard.BoardGame):
    name = "endless"
    board = plyboard.Grid(2, 2)
    def moves(self, moves):
        self.add_placements(moves, self.empty())
        while self.enemy():
            pass
class Thinker(plyboard.Player):
    def take_turn(self, state, seconds):
        return plyboard.Searcher(chess).search(state, depth=99).move
"""


@pytest.mark.parametrize("call", [
    "plyboard.Searcher(chess, threads=2).search(chess.start(), depth=99)",
    "plyboard.solve(chess.start())",
    "chess.start().perft(12)",
    "plyboard.solve(plyboard.game(Endless).start())",
    "plyboard.play(chess, Thinker(), 'C1')",
    "plyboard.play(chess, 'computer:depth=99', 'C1')",
    "plyboard.match({'game': 'chess', 'players': ['C10:depth=99'] * 2, 'match': {'games': 2}},"
    "'a')",
])
def test_a_long_call_lets_other_threads_run_and_obeys_ctrl_c(call):
    # The timer's thread can make the file only if the call has let go of the GIL.
    path = script(ENDLESS_RULES + textwrap.dedent(f"""
        threading.Timer(0.5, open, ["running", "w"]).start()
        try:
            {call}
        except KeyboardInterrupt:
            print("stopped", plyboard.Searcher(chess).search(chess.start(), depth=1).depth)
        """))
    with subprocess.Popen([sys.executable, path], stdout=subprocess.PIPE, text=True,
                          env={**os.environ, "PYTHONPATH": PACKAGES},
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as child:
        try:
            wait_until(Path("running").exists)
            child.send_signal(signal.SIGINT)
            assert (child.communicate(timeout=PATIENCE)[0], child.returncode) == ("stopped 1\n", 0)
        finally:
            child.kill()
