"""`plyboard check`, on sound games and on planted mistakes."""

from pathlib import Path

import pytest

from conftest import ROOT, TEST_PLUGINS, refusal, run, run_json

GAMES = sorted(folder.name for folder in (ROOT / "games").iterdir() if folder.is_dir())


def check(game, *args, **options):
    return run_json("check", game, "--plugins", TEST_PLUGINS, *args, **options)


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_games_pass(game):
    report = run_json("check", game, "--games", 10)
    assert report["passed"] and report["games"] == 10 and report["positions"] > 50


@pytest.mark.parametrize("game", ["kalah", "hex", "dicerace", "faulty", "faulty_pawns",
                                  "faulty_kit", "faulty_coins"])
def test_other_sound_games_pass(game):
    assert check(game, "--games", 10)["passed"]


# Most faults need four marks, so five plies with the roll is the shortest line that shows them.
@pytest.mark.parametrize("fault, kind, words, plies", [
    ("text", "text", "reads back as", 5),
    ("notation", "notation", "both written", 5),
    ("misread", "notation", "does not read back", 5),
    ("token", "token", "not one word", 5),
    ("twice", "duplicate", "twice", 5),
    ("synonym", "duplicate", "same effect", 5),
    ("blind", "hash", "misses some state", 5),
    ("path-hash", "hash", "depends on the path", 5),
    ("pathless", "path", "no path", 5),
    ("off-view", "path", "leaves the view", 5),
    ("endless", "ending", "has not ended", 100),
    ("weight", "chance", "above 0", 0),
    ("feature-name", "features", "needs a size", 0),
    ("feature-range", "features", "gives 11, and the feature_set() ends at 10", 0),
    ("feature-change", "features", "change_features() differs", 5),
    ("feature-joint", "features", "joint_features() and features() differ", 5),
    ("exposure", "hints", "exposure() gives -4 and 0", 5),
    ("symmetry", "features", "features 0 to 10 once", 0),
    ("start", "crash", "start() crashed", 0),
    ("hang", "hang", "has not returned", None),
    ("crash", "crash", "Segmentation fault", None),
    ("throw", "crash", "off the board", None),
])
def test_each_mistake_is_found_with_a_shortest_line(fault, kind, words, plies):
    failure = check("faulty", "--option", f"fault={fault}", "--games", 200, status=1)["failure"]
    assert failure["check"] == kind and words in failure["detail"]
    # A search that runs into a crash finds it from a few plies before.
    assert len(failure["line"]) == plies if plies is not None else 2 <= len(failure["line"]) <= 5
    if fault != "token":
        run("show", "faulty", *failure["line"][:6 if fault != "endless" else 1],
            "--plugins", TEST_PLUGINS)


@pytest.mark.parametrize("game, fault, kind, words", [
    ("kit", "playout", "hints", "playout_moves() lists a move"),
    ("pawns", "mover", "hash", "mover"),
    ("pawns", "hands", "hash", "pieces in hand"),
    ("pawns", "reversed", "path", "is reversed"),
    ("pawns", "upside-down", "path", "number the cells alike"),
    ("pawns", "letters", "view", "must tell the owner"),
    ("pawns", "owners", "view", "owners exchanged"),
    ("pawns", "solo", "moves", "Black never gets a turn"),
    ("pawns", "half-turn", "symmetry", "one goes on and the other is won"),
    ("pawns", "corner", "symmetry", "is drawn"),
    ("pawns", "window-4", "repetition", "too short"),
    ("pawns", "window-12", "repetition", "too short"),
    ("pawns", "window-less-1", "repetition", "occurs 3 times"),
    ("pawns", "one-sided", "evaluation", "it stays the same"),
    ("pawns", "one-sided-tempo", "evaluation", "with Black to move"),
    ("pawns", "sign", "evaluation", "evaluate() has the wrong sign"),
    ("pawns", "can-win", "ending", "can_win() is false"),
    ("pawns", "soonest", "hints", "soonest_win()"),
    ("pawns", "no-quiet", "hints", "quiet_moves()"),
    ("pawns", "lax", "notation", "does not list"),
    ("pawns", "static", "state", "two hashes"),
    ("kit", "mover", "hash", "mover"),
    ("kit", "step", "hash", "leaves out the step"),
    ("kit", "stuck", "steps", "no step to take"),
    ("kit", "endless-turn", "steps", "for ever"),
    ("kit", "lopsided", "symmetry", "moves"),
    ("kit", "may-repeat", "superko", "may_repeat() is false"),
    ("kit", "margin", "margin", "must not be behind"),
    ("kit", "viewer", "features", "ignores the viewer"),
    ("kit", "line", "view", "a line outside"),
    ("kit", "mark", "view", "a mark outside"),
    ("coins", "bounds", "hints", "margin_bounds() must hold"),
    ("coins", "order", "hints", "ordered_moves() must give"),
])
def test_mistakes_in_the_rules_and_the_abilities_are_found(game, fault, kind, words):
    faulty = [f"faulty_{game}", "--option", f"fault={fault}"]
    failure = check(*faulty, status=1)["failure"]
    assert failure["check"] == kind and words in failure["detail"], failure
    if fault not in ("static", "endless-turn"):
        run("show", faulty[0], *failure["line"], *faulty[1:], "--plugins", TEST_PLUGINS)


def test_the_text_names_the_line_and_the_capabilities():
    text = run("check", "faulty", "--option", "fault=twice", "--plugins", TEST_PLUGINS,
               status=1).stdout
    assert "FAILED the duplicate check" in text and "(5 plies): t" in text
    present, absent = text.splitlines()[:2]
    assert "chance_to_move" in present and "evaluate" in absent


def test_bad_input_is_not_a_failed_check():
    assert "--position" in refusal("check", "tictactoe", "--position", "nonsense")


@pytest.mark.parametrize("name, cause", [("chess", "already a game"), ("../up", "will not do"),
                                         ("9lives", "will not do"), ("taken", "already exists")])
def test_new_refuses_a_name_that_would_do_harm(name, cause):
    Path("taken").mkdir()
    Path("taken/taken.cpp").write_text("mine")
    assert cause in refusal("new", name)
    assert [file.read_text() for file in Path().rglob("*.cpp")] == ["mine"]
