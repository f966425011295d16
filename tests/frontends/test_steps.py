"""Turns in steps, scores and the drawing of boards, at the prompt and over HTTP."""

from pathlib import Path

import pytest

from conftest import refusal, run, run_json

BEFORE_A_MILL = ["a1", "a4", "d1", "b4"]
INCOMPLETE = "'g1' is not a legal move: it is not complete; did you mean g1xa4 or g1xb4?"
WALLS = "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5 pass pass".split()


def play(game, *lines):
    return run("play", game, "U", "U", stdin="".join(f"{line}\n" for line in lines)).stdout


def board_after(server, game, moves, **settings):
    board = server.board(game, **settings)
    for move in moves:
        server.post(f"{board}/move", move=move)
    return board


def test_a_turn_is_typed_in_steps_with_a_way_back():
    text = play("morris", *BEFORE_A_MILL, "g1", "moves", "hint", "d6", "draw", "back", "g1", "b4")
    first, second, after = text.split("Now remove a man\n")
    assert " 1  (W)---------(W)---------[W]\n" in first
    assert first.rindex("In hand: White 6, Black 7") > first.rindex("In hand: White 7, Black 7")
    assert "White g1> moves\nNext steps: xa4, xb4\n" in second and "Hint: g1x" in second
    assert "'d6' is not a legal move" in second and "type 'back' first" in second
    assert " 1   W-----------W-----------*\n" in second
    assert "White plays g1xb4\n" in after


def test_a_whole_turn_is_taken_before_or_after_its_first_step():
    text = play("amazons", "d1-d7/g7", "j7-h5", "undo", "j7-h5", "j7-h5/e2")
    assert "White plays d1-d7/g7\n" in text and "Black plays j7-h5/e2\n" in text
    assert "Took back" not in text


@pytest.mark.parametrize("ending", [[], ["quit"]])
def test_input_that_stops_in_mid_turn_is_told_the_completions(ending):
    assert INCOMPLETE in play("morris", *BEFORE_A_MILL, "g1", *ending)


def test_a_file_with_an_incomplete_move_is_told_the_completions():
    Path("white.txt").write_text("a1\nd1\ng1\n")
    Path("black.txt").write_text("a4\nb4\n")
    assert INCOMPLETE in refusal("play", "morris", "file:path=white.txt", "file:path=black.txt")


def test_long_lists_of_moves_are_summarised():
    shown = run("show", "amazons").stdout
    assert "White to move: 2176 moves, by first step" in shown and " d1-d7 (28)," in shown
    assert len(run_json("show", "amazons")["legal"]) == 2176
    assert run("show", "go", "--option", "size=19").stdout.endswith(
        "Black to move: any empty point, or pass (362 moves)\n")
    assert "any empty point but b1, or pass" in run(
        "show", "go", *"a2 b2 b1 c1 j9 a1".split()).stdout
    summary, whole = play("amazons", "moves", "moves all").split("White> moves all")
    assert "d1-d7 (28)" in summary and "d1-d7/g7," not in summary and "d1-d7/g7," in whole


def test_the_terminal_draws_lines_stars_territory_and_edges():
    assert " 3  +--+-[X]-+--+--+--*--+--+\n" in run("show", "go", "c3").stdout
    assert (" 1  b--b--X--O--w\n    a  b  c  d  e\n Area: Black 15, White 10\n Komi: White 7.5\n"
            in run("show", "go", "--option", "size=5", *WALLS).stdout)
    assert run("show", "hex", "--option", "size=2", "a1").stdout.startswith(
        "     a   b\n"
        "       b   b\n"
        " 1   w  [X ] .   w\n"
        "   2   w   .   .   w\n"
        "             b   b\n")
    assert run("show", "backgammon").stdout.count("Pips: White 167, Black 167") == 1


def test_steps_are_tried_out_without_changing_the_board(server):
    board = board_after(server, "morris", BEFORE_A_MILL)
    before = server.get(board)
    turns = {step["move"]: step["turn"] for step in before["steps"]}
    assert turns["d6"] == "d6" and turns["g1"] is None
    whole = next(move for move in before["legal"] if move["move"] == "g1xb4")
    assert whole["paths"][0]["step_lengths"] == [1, 1]

    begun = server.post(f"{board}/steps", steps=["G1"], ply=4)
    assert (begun["last"]["token"], begun["view"]["prompt"]) == ("g1", "Now remove a man")
    assert len(begun["view"]["marks"]) == 3
    assert [step["turn"] for step in begun["steps"]] == ["g1xa4", "g1xb4"]
    done = server.post(f"{board}/steps", steps=["g1", "b4"])
    assert (done["last"]["turn"], done["steps"]) == ("g1xb4", [])
    assert server.get(board) == before
    assert server.post(f"{board}/move", move="g1xb4")["now"]["view"] == done["view"]


def test_bad_steps_are_refused(server):
    board = board_after(server, "morris", BEFORE_A_MILL)
    for body, cause in [({}, "needs the key 'steps'"),
                        ({"steps": []}, "one or more steps"),
                        ({"steps": "g1"}, "one or more steps"),
                        ({"steps": [["g1"]]}, "steps"),
                        ({"steps": ["a1"]}, "a1 is occupied"),
                        ({"steps": ["d6", "d5"]}, "the turn is over before the step 'd5'"),
                        ({"steps": ["g1"], "ply": 5}, "from 0 to 4"),
                        ({"steps": ["g1"], "move": "g1"}, "unknown request key 'move'")]:
        assert cause in server.post(f"{board}/steps", 400, **body)["error"]


def test_a_finished_board_has_its_score(server):
    board = board_after(server, "go", WALLS[:-1], options={"size": 5})
    assert [server.get(board)[key] for key in ("margin", "score", "steps")] == [None, None, []]
    end = server.post(f"{board}/move", move="pass")
    assert (end["margin"], end["score"]) == (-2.5, "W+2.5")
    view = end["now"]["view"]
    assert (view["background"], len(view["lines"])) == ("wood", 10)
    assert [cell["territory"] for cell in view["cells"][:5]] == [0, 0, None, None, 1]
    assert "no side is to choose" in server.post(f"{board}/steps", 400, steps=["a1"])["error"]

    kalah = board_after(server, "kalah", ["f"], position="0,0,0,0,0,1,29/2,0,0,0,0,0,16 s")
    assert server.get(kalah)["reason"] == "South wins: more seeds, 30-18"
    tallies = server.get(server.board("backgammon"))["now"]["view"]["tallies"]
    assert [(one["label"], one["owner"], one["value"]) for one in tallies] == [
        ("pips", side, 167) for side in (0, 1)]
