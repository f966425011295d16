"""The Python package."""

import copy
import inspect
import os
import pickle
import random
import re
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from conftest import DATA, PACKAGES, ROOT, run, run_json, run_python

import plyboard
from plyboard import InputError

GAMES = sorted(folder.name for folder in (ROOT / "games").iterdir() if folder.is_dir())
MATE_IN_ONE = "k7/8/1K6/8/8/8/8/7R w - - 0 1"


def after(name, *moves, **options):
    state = plyboard.game(name, **options).start()
    for move in moves:
        state.push(move)
    return state


def tokens(moves):
    return [move.token for move in moves]


@pytest.mark.parametrize("name", GAMES)
def test_every_game_agrees_with_the_launcher_and_draws_itself(name):
    assert name in plyboard.games()
    state, chooser = plyboard.game(name).start(), random.Random(1)
    texts = [state.text()]
    while len(texts) < 12 and (moves := state.legal_moves()):
        state.push(chooser.choice(moves))
        texts.append(state.text())
    shown = run_json("show", name, *tokens(state.history()))
    assert (state.text(), state.result) == (shown["position"], shown["result"])
    assert [(str(move), move.token) for move in state.legal_moves()] == [
        (move["move"], move["token"]) for move in shown["legal"]]
    assert tokens(pickle.loads(pickle.dumps(state)).history()) == tokens(state.history())
    pieces = sum(cell["piece"] is not None for cell in state.view()["cells"])
    drawn = [part.tag.split("}")[1] for part in ElementTree.fromstring(state._repr_svg_())]
    assert drawn.count("image") + drawn.count("circle") >= pieces > 0
    while state.history():
        assert state.text() == texts.pop()
        state.pop()


@pytest.mark.parametrize("name", GAMES)
def test_many_games_go_by_numbers_as_they_do_one_at_a_time(name):
    game, chooser = plyboard.game(name), np.random.default_rng(1)
    states = plyboard.States([game.start()] * 4, seed=1)
    for ply in range(200):
        masks = states.legal_masks()
        assert (masks.any(axis=1) != states.finished()).all()
        one = states[ply % 4]
        assert sorted(move.number for move in one.legal_moves()) == list(
            np.flatnonzero(masks[ply % 4]))
        assert (states.features()[ply % 4] == one.features()).all()
        assert states.points()[ply % 4] == {0: one.points, 1: -one.points, None: 0}[one.winner]
        numbers = (chooser.random(masks.shape, dtype=np.float32) + masks).argmax(axis=1)
        states.push(numbers)
        if one.legal_moves():
            played = states[ply % 4].history()[len(one.history())]
            assert played == one.move_numbered(numbers[ply % 4])
        if ply % 50 == 49:
            states.restart_finished()
            assert not states.finished().any()
    assert states.features().shape == (4, game.feature_count) and masks.shape[1] == game.step_count


def test_a_number_means_the_same_step_in_every_position():
    numbers, chooser = {}, random.Random(1)
    for _ in range(10):
        state = after("chess")
        while moves := state.legal_moves():
            state.push(move := chooser.choice(moves))
            assert numbers.setdefault(move.number, move.token) == move.token
    assert len(set(numbers.values())) == len(numbers) > 500


def test_many_states_refuse_an_illegal_step_and_play_none():
    states = plyboard.States([after("tictactoe"), after("tictactoe", "a1")])
    with pytest.raises(InputError, match="state 1: no legal step has the number 0"):
        states.push([0, 0])
    assert (len(states[0].history()), states.to_move().tolist()) == (0, [0, 1])
    with pytest.raises(InputError, match="one game"):
        plyboard.States([after("go"), after("go", size=7)])


def test_many_states_are_valued_as_one_is():
    states = [after("chess"), plyboard.game("chess").parse("k7/8/8/8/8/8/8/KQ6 b - - 0 1")]
    values = plyboard.States(states).values()
    evaluator = plyboard.Evaluator(states[0].game)
    assert values == pytest.approx([evaluator.value(state) for state in states])
    assert values[1] < -0.8 < values[0] and sum(evaluator.priors(states[0])) == pytest.approx(1)


def test_a_move_outlives_its_position_and_fits_an_equal_one():
    state = after("amazons")
    moves, first_token = state.legal_moves(), state.legal_moves()[700].token
    state.push(moves[3])
    state.push(state.legal_moves()[700])
    assert moves[700].token == first_token and len(state.history()) == 2
    other = copy.deepcopy(state)
    other.pop(), other.pop()
    other.push(moves[700])
    assert other.history() == [moves[700]] and moves[700] in set(after("amazons").legal_moves())
    with pytest.raises(InputError, match="a move of amazons, not of chess"):
        after("chess").push(moves[0])


def test_steps_and_turns():
    state = after("amazons").in_steps()
    state.push("d1-d7")
    assert state.mid_turn and state.to_move == 0
    with pytest.raises(InputError, match="middle of a turn"):
        plyboard.solve(state)
    for name in plyboard.searchers():
        line = plyboard.Searcher("amazons", name).search(state, nodes=50, only=["g7", "d1"])
        assert line.move.token in ("/g7", "/d1") and line.move in state.legal_moves()
    state.push("g7")
    assert tokens(state.in_turns().history()) == ["d1-d7/g7"]
    with pytest.raises(InputError, match="in_steps"):
        state.in_turns().legal_mask()


@pytest.mark.parametrize("attempt, error, said", [
    (lambda: plyboard.game("ches"), InputError, "unknown game 'ches'.*'chess'"),
    (lambda: plyboard.game("go", size=99), InputError, "'size' must be .* 5 to 19"),
    (lambda: plyboard.game("chess").parse("8/8"), InputError, "rank"),
    (lambda: after("chess", "e5"), InputError, "'e5'"),
    (lambda: after("chess", 5), TypeError, "a Move or a str, not int"),
    (lambda: after("chess", "f3", "e5", "g4", "Qh4", "a3"), InputError, "over"),
    (lambda: after("chess").pop(), IndexError, "no move"),
    (lambda: plyboard.Searcher(plyboard.game("go"), hsah=1), InputError, "'hash'"),
    (lambda: plyboard.Searcher(plyboard.game("go")).search(after("hex")), InputError, "for go"),
    (lambda: plyboard.Searcher(plyboard.game("go")).search(after("go"), nodes=-1), InputError,
     "'nodes'"),
    (lambda: plyboard.solve(after("backgammon")), InputError, "dice|chance"),
    (lambda: plyboard.read("gone.pgn"), InputError, "gone.pgn"),
    (lambda: plyboard.read_packed(".", plyboard.game("go")), InputError, "no packed games"),
    (lambda: plyboard.match({"game": "go", "players": ["C1", "C99"]}, out="a"), InputError,
     "^players: .*level"),
])
def test_errors_carry_our_messages(attempt, error, said):
    with pytest.raises(error, match=said):
        attempt()


def test_a_search_gives_what_analyze_does():
    state = after("chess", "e4")
    seen = []
    report = plyboard.Searcher(state.game).search(state, depth=5, lines=2, progress=seen.append)
    analysed = run_json("analyze", "chess", "e4", "--depth", 5, "--lines", 2)
    assert [(list(map(str, line.moves)), line.score, line.probabilities)
            for line in report.lines] == [(line["pv"], line["score"], line["probabilities"])
                                          for line in analysed["lines"]]
    assert report.nodes == analysed["nodes"] and seen[0].depth == 1
    assert plyboard.Searcher(state.game).search(state, depth=2, only=["h5"]).move.token == "h7h5"
    sampled = plyboard.Searcher(plyboard.game("hex"), "mcts").search(after("hex"), nodes=300,
                                                                     lines=200)
    assert sum(line.visits for line in sampled.lines) == 300


def test_the_solver():
    solution = plyboard.solve(plyboard.game("chess").parse(MATE_IN_ONE))
    assert (solution.value, solution.plies, solution.move.token) == ("win", 1, "h1h8")
    assert plyboard.solve(after("chess"), seconds=0.05).value == "unknown"
    assert after("chess").perft(4) == 197281


@pytest.mark.parametrize("by_number", [False, True])
def test_an_evaluation_guides_mcts(by_number):
    class Likes:
        asked = 0

        def evaluate(self, state):
            self.asked += 1
            priors = [100 if move.token == "a1" else 0.01 for move in state.legal_moves()]
            if by_number:
                priors = np.where(np.arange(game.step_count) == 0, 100, 0.01)
            return np.float32(0), priors

    game, evaluation = plyboard.game("gomoku"), Likes()
    report = plyboard.Searcher(game, evaluation=evaluation).search(game.start(), nodes=100)
    assert report.move.token == "a1" and report.lines[0].visits > 90 and evaluation.asked <= 102


def test_an_evaluations_values_are_the_movers():
    class Corner:
        def evaluate(self, state):
            owns = [move.token for move in state.history()[:1]] == ["c3"]
            return (0.9 if owns else -0.5) * (1 if state.to_move == 0 else -1)

    game = plyboard.game("hex", size=7, swap=False)
    searcher = plyboard.Searcher(game, evaluation=Corner(), threads=2)
    assert searcher.search(game.start(), nodes=600).move.token == "c3"
    with pytest.raises(InputError, match="mcts can"):
        plyboard.Searcher(game, "alphabeta", evaluation=Corner())


@pytest.mark.parametrize("path", ["annotated.pgn", "two-games.mat", "othello.ggf",
                                  "pdn3-forms.pdn"])
def test_records_are_what_replay_reads(path):
    listed = run_json("replay", DATA / "faults" / path)["games"]
    records = list(plyboard.read(DATA / "faults" / path))
    assert [(record.game.name, record.tags, tokens(record.moves), record.result,
             record.start().text(), record.end().text()) for record in records] == [
        (game["game"], game["tags"], [move["token"] for move in game["moves"]], game["result"],
         game["start"], game["position"]) for game in listed]


def test_records_are_written_after_those_that_are_there():
    record = plyboard.Record(after("chess", "f3", "e5", "g4", "Qh4"), {"White": 'A "B" }'})
    for _ in range(2):
        plyboard.write("games.pgn", record)
    assert [(each.tags["White"], each.result, each.moves) for each in plyboard.read("games.pgn")
            ] == [('A "B" }', "0-1", record.moves)] * 2
    plyboard.write("go.sgf", [plyboard.Record(after("go", "d4", size=13))])
    assert Path("go.sgf").read_text().startswith("(;")
    assert next(plyboard.read("go.sgf")).game == plyboard.game("go", size=13)
    with pytest.raises(InputError, match="tag's name"):
        plyboard.write("games.pgn", [record, plyboard.Record(after("chess"), {"a]\n[b": ""})])
    assert len(list(plyboard.read("games.pgn"))) == 2


def test_a_record_with_a_null_move_is_replayed_and_pickled():
    record = plyboard.Record.parse('[White "W"]\n1. e4 -- 2. d4 {why not} *')
    state = record.start()
    for move in record.moves:
        state.push(move)
    report = plyboard.Searcher("chess").search(state, nodes=50)
    record.tags["Result"] = "1-0"
    again, found = pickle.loads(pickle.dumps((record, report)))
    assert (again.end(), again.tags, again.result, again.notes[2]["comment"], found) == (
        state, record.tags, "1-0", "why not", copy.deepcopy(report))
    assert state != record.start()


def test_callbacks_run_on_the_callers_thread():
    threads = set()

    def note(_):
        threads.add(threading.get_ident())
        return 0

    class Notes(plyboard.Player):
        def take_turn(self, state, seconds):
            searcher = plyboard.Searcher(state.game, evaluation=note, threads=2)
            return searcher.search(state, nodes=300, progress=note).move

    plyboard.play("tictactoe", Notes(), "random")
    assert threads == {threading.get_ident()}


def test_a_bad_record_is_raised_or_skipped(caplog):
    Path("a.pgn").write_text('[Event "1"]\n1. e4 e5 2. Ke3 *\n\n[Event "2"]\n1. d4 *\n')
    with pytest.raises(InputError, match="a.pgn:2: .*Ke3"):
        list(plyboard.read("a.pgn"))
    assert [record.tags["Event"] for record in plyboard.read("a.pgn", skip_bad=True)] == ["2"]
    assert "Ke3" in caplog.text


def test_batches_reports_and_tuning():
    Path("start.txt").write_text("1. 4 4 *\n")
    config = {"game": plyboard.game("connect4", width=8), "seed": 1,
              "players": [{"type": "computer", "level": 3, "name": "Å: \U0001f600"}, "random"],
              "match": {"games": 4, "openings": {"file": Path("start.txt")}}}
    result = plyboard.match(config, out="results", quiet=True)
    assert (result["games"], result["players"][0]["name"]) == (4, "Å: \U0001f600")
    assert result["players"] == plyboard.report("results")["players"]
    first = next(plyboard.read(next(Path("results").glob("games.*"))))
    assert first.game.options["width"] == 8 and tokens(first.moves[:2]) == ["4", "4"]
    tuned = plyboard.tune({"game": "connect4", "players": [{"type": "computer"}],
                           "match": {"openings": {"random_plies": 4}},
                           "tune": {"games": 8, "parameters": {
                               "nodes": {"start": 50, "min": 10, "max": 90}}}}, out="tuned")
    assert 10 <= tuned["parameters"]["nodes"] <= 90


def test_a_training_runs_games_come_as_arrays():
    game = plyboard.game("hex", size=5)
    plyboard.train({"game": game, "seed": 1, "train": {"games": 20, "generations": 1, "nodes": 40,
                                                       "searcher": "mcts"}}, out="run", quiet=True)
    games = list(plyboard.read_packed("run", game))
    assert len(games) == 40 and len(list(plyboard.read_packed("run/generation-1", game))) == 20
    for played in games:
        state = game.start()
        for row, number in enumerate(played.steps):
            assert (played.features[row] == state.features()).all()
            assert (played.legal_masks[row] == state.legal_mask()).all()
            assert played.to_move[row] == state.to_move
            state.push(state.move_numbered(number))
        assert played.points == (1 if state.winner == 0 else -1)
        assert np.isnan(played.scores[:played.opening]).all() and not np.isnan(played.scores[-1])
        assert not played.visits[~played.legal_masks].any()
    assert any(played.visits.any() for played in games)
    with pytest.raises(InputError, match="games.packed"):
        list(plyboard.read_packed("run/generation-0/games.packed", plyboard.game("hex", size=6)))


def test_the_stubs_fit_and_all_has_a_docstring():
    pytest.importorskip("mypy")
    # A newer mypy wants a decorator on this class that an older one does not know.
    Path("allowed").write_text("plyboard._core.Position")
    run("-m", "mypy.stubtest", "plyboard._core", "--ignore-missing-stub", "--allowlist", "allowed",
        "--ignore-unused-allowlist", launcher=sys.executable,
        env={**os.environ, "PYTHONPATH": PACKAGES, "MYPYPATH": PACKAGES})
    stubs = (PACKAGES / "plyboard" / "_core.pyi").read_text()
    for each in (getattr(plyboard, name) for name in plyboard.__all__):
        if inspect.isclass(each) or inspect.isroutine(each):
            assert each.__doc__, each
        if inspect.isclass(each) and each.__module__ == "plyboard._core":
            for member in (name for name in vars(each) if not name.startswith("_")):
                assert f"def {member}(" in stubs


@pytest.mark.parametrize("page", ["python.md", "python-games.md"])
def test_the_examples_in_the_docs_run_and_print_what_they_say(page):
    text = (ROOT / "docs" / page).read_text()
    code = "\n".join(re.findall(r"```python\n(.*?)```", text, re.S))
    Path("examples.py").write_text(code)
    said = re.findall(r"^ *print\(.*\) +# (.*)$", code, re.M)
    assert run_python("examples.py").stdout.splitlines() == said and said
