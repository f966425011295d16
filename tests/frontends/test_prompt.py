"""The commands that a person can type in place of a move."""

from pathlib import Path

from conftest import refusal, run, run_json


def play(*typed, flags=("chess", "U", "U")):
    return run("play", *flags, stdin="\n".join(typed) + "\n").stdout


def test_history_position_and_eval():
    shown = play("history", "f3", "e5", "g4", "history", "position", "eval")
    assert "No move has been played.\n" in shown and "1. f3 e5 2. g4\n" in shown
    assert "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq" in shown
    assert "Score for Black: +M1\n" in shown and "Qh4" not in shown


def test_redo_brings_back_the_computers_reply():
    def moves(*typed):
        return run_json("play", "backgammon", "U", "random", "--seed", 1, "--position",
                        "4HPwATDgc/ABMA w 31", stdin="\n".join(typed))["moves"]
    assert moves("8/5 6/5", "undo", "redo") == moves("8/5 6/5") != moves("8/5 6/5", "undo")
    assert "no move to play again" in play("e4", "e5", "undo", "d4", "redo")


def test_undo_keeps_the_notes_of_a_resumed_game():
    Path("mine.pgn").write_text("1. e4 e5 2. Nf3 {Develops.} Nc6 *")
    play("undo", "Bc4", flags=("chess", "U", "U", "--resume", "mine.pgn"))
    assert "2. Bc4 (2. Nf3 {Develops.} 2... Nc6) *" in Path("mine.pgn").read_text()


def test_the_level_changes_and_is_saved():
    shown = play("level", "level 11", "level 0", "e4",
                 flags=("chess", "U", "C3", "--save", "game.pgn"))
    for text in ("Black plays at level 3.", "from 0 to 10", "Black plays at level 0.", "Black: C0"):
        assert text in shown
    assert '[BlackPlayer "computer:level=0"]' in Path("game.pgn").read_text()
    assert "has no level" in play("level 3")


def test_an_occupied_checkers_square_shows_its_number():
    shown = run("show", "checkers").stdout.split()
    assert "BM11" in shown and "WM22" in shown and "15" in shown


def test_a_repertoire_has_one_players_moves_alone():
    Path("games.pgn").write_text('[White "Me"]\n\n1. d4 d5 0-1\n\n[Black "me"]\n\n1. e4 c5 1-0\n\n'
                                 '[White "Other"]\n\n1. c4 e5 1-0')
    assert run_json("book", "make", "games.pgn", "--player", "ME", "--out", "b")["games"] == 2
    assert [[entry["move"] for entry in run_json("book", "show", *moves, "--book", "b")["moves"]]
            for moves in ([], ["e4"], ["d4"], ["c4"])] == [["d4"], ["c5"], [], []]
    assert "did you mean 'Other'" in refusal("book", "make", "games.pgn", "--player", "Othre",
                                             "--out", "b")


def test_one_game_of_a_file_is_chosen_by_its_number():
    Path("games.pgn").write_text("1. d4 *\n\n1. e4 c5 *\n\n1. e5 *")
    assert run("replay", "games.pgn", "--number", 2).stdout.startswith("Game 2: ? - ?, *, 2 plies")
    assert "it has 3 games" in refusal("replay", "games.pgn", "--number", 4)
    assert "other games" in refusal("replay", "games.pgn", "--number", 1, "--save", "games.pgn")
