"""`plyboard engine` as an XBoard host sees it."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from batches import UCI
from conftest import run, run_json
from test_engine import SHUFFLE, hosted, script

MATE_IN_ONE = "setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
LONG = "st 1000000"


def xboard(commands, game="chess"):
    return script("xboard\nnew\n" + commands, game)


def forced(moves):
    return "force\n" + "\n".join(moves.split())


def features(game):
    words = [word for line in script("xboard\nprotover 2", game) for word in shlex.split(line)]
    return [tuple(word.split("=", 1)) for word in words if word != "feature"]


def test_the_features():
    said = features("chess")
    assert said[0] == ("done", "0") and said[-1] == ("done", "1")
    assert set(said) >= {("ping", "1"), ("sigint", "0"), ("variants", "normal,fischerandom"),
                         ("egt", "syzygy"), ("option", "Skill Level -spin 10 0 10"),
                         ("option", "OwnBook -check 0"), ("option", "Clear Hash -button")}
    assert not any(value.startswith(("Hash", "UCI_")) for _, value in said)
    assert ("variants", "breakthrough") in features("breakthrough")


@pytest.mark.parametrize("commands", ["e2e4", "usermove e2e4", "force\ne2e4\ngo",
                                      "force\nd2d4\nd7d5\nplayother\nremove\ne2e4"])
@pytest.mark.parametrize("limit", ["sd 2", "st 0.01", "level 40 0:00.1 0"])
def test_it_answers_for_black_and_only_then_to_ping(limit, commands):
    move, pong = xboard(f"{limit}\n{commands}\nping 7")
    assert pong == "pong 7" and run_json("show", "chess", "e4", move.removeprefix("move "))


def test_the_clock_that_the_host_sends_overrides_the_level():
    assert xboard("level 0 100000 0\ntime -5\notim 100000000\ngo")[0].startswith("move")


def test_time_can_be_counted_in_nodes():
    assert xboard("post\nnps 1000\nst 20\ngo")[-2].split()[3] == "20000"


def test_a_mate_is_shown_played_and_claimed():
    *_, thinking, move, result = xboard(f"force\n{MATE_IN_ONE}\npost\nsd 2\ngo")
    assert re.fullmatch(r"\d 100001( \d+){5}\ta1a8", thinking)
    assert (move, result) == ("move a1a8", "1-0 {White wins: checkmate}")
    assert xboard(f"{MATE_IN_ONE}\na1a8\ngo") == [result, result]


def test_a_repetition_is_claimed_unless_the_host_wants_play_to_go_on():
    before = forced(f"{SHUFFLE} g1f3 g8f6 f3g1")
    assert xboard(f"{before}\nplayother\nf6g8")[0].startswith("1/2-1/2 {")
    assert any(line.startswith("move") for line in xboard(f"{before}\nf6g8\nsd 1\ngo"))
    losing = "force\nsetboard 6nk/8/8/8/8/8/8/KQ4N1 w - - 0 1"
    assert xboard(f"{losing}\n{before}\nsd 3\ngo")[:2] == ["offer draw", "move f6g8"]


def test_castling_in_fischerandom():
    board = "force\nsetboard 4rkr1/4p1p1/8/8/8/8/8/1K5R w H - 0 1"
    assert xboard(f"variant fischerandom\n{board}\nsd 2\ngo")[0] in ("move O-O", "move h1f1")
    assert xboard(f"variant fischerandom\n{board}\nO-O\nundo\nO-O-O\nnew\nforce\nb1h1") == [
        "Illegal move: O-O-O", "Illegal move: b1h1"]


def test_another_game_has_its_own_spelling_of_a_position():
    assert xboard("variant breakthrough\nforce\nsetboard 7p/P7/8/8/8/8/8/8 w - - 0 1\nsd 1\ngo",
                  "breakthrough")[1].startswith("1-0")


@pytest.mark.parametrize("commands, answer", [
    ("e2e5", "Illegal move: e2e5"), ("usermove", "Illegal move: "),
    ("dance now", "Error (unknown command): dance now"),
    ("undo", "Error (command not legal now): undo"), ("sd x", "Error (bad argument): sd x"),
    ("level 40", "Error (it needs moves, minutes and increment): level 40"),
    ("variant atomic", "Error (unsupported variant): variant atomic"),
    ("egtpath syzygy /absent", "# there is no folder '/absent'"),
    ("egtpath nalimov /a", "Error (unsupported kind of tables): egtpath nalimov /a"),
    (f"{LONG}\ngo\ne2e4\nforce", "Illegal move (it is not your turn): e2e4")])
def test_errors(commands, answer):
    assert xboard(f"{commands}\nping 1") == [answer, "pong 1"]


def test_after_an_illegal_position_nothing_is_played_until_a_new_one():
    told, move, *others, played = xboard(
        "setboard 8/8/8/8/8/8/8/8 w\ne2e4\ngo\nexclude all\nundo\nbk\nnew\nsd 1\ne2e4")
    assert told.startswith("tellusererror Illegal position") and move.startswith("Illegal move")
    assert [line[:5] for line in others] == ["Error"] * 4 and played.startswith("move")


def test_options_take_effect_and_bad_ones_are_reported():
    lines = xboard("memory 1\ncores 2\noption Clear Hash\noption Skill Level=1\noption MultiPV=2\n"
                   f"memory 0\negtpath syzygy .\npost\n{LONG}\ngo")
    assert lines[0].startswith("Error (") and lines[0].endswith("memory 0")
    assert any(line.startswith("tellusererror") and "tables" in line for line in lines)
    assert [line.split()[0] for line in lines[-3:]] == ["2", "2", "move"]
    assert xboard("bk") == [" No book moves", ""]
    assert any(line.startswith(" e4 ") for line in xboard("option OwnBook=1\nbk"))


@pytest.mark.parametrize("command", ["force", "new", "result 1-0 {resigns}", MATE_IN_ONE,
                                     "undo", "playother"])
def test_a_search_can_be_dropped_without_a_move(command):
    assert xboard(f"{LONG}\ne2e4\nping 1\n{command}\nping 2") == ["pong 1", "pong 2"]


def test_it_moves_when_told_to_and_ponders_without_going_deaf():
    with hosted() as host:
        host.ask(f"xboard\nnew\nhard\npost\n{LONG}\ne2e4", "4 ")
        assert host.ask("?\nping 1", "pong")[-2].startswith("move")
        hint, _ = host.ask("?\nhint\nping 2", "pong")
        assert host.ask(f"sd 2\n{hint.removeprefix('Hint: ')}\nping 3", "pong")[-2][:4] == "move"
    assert xboard(f"{LONG}\ngo\nquit") == []
    assert len(xboard("hard\nsd 3\ngo")) == 1


def test_analysis_follows_the_position_and_never_moves():
    with hosted() as host:
        host.ask("xboard\nnew\npost\nanalyze", "3 ")
        assert host.ask(".", "stat01:")[-1].split()[5] == "20"
        host.ask(f"{MATE_IN_ONE}\nping 1", "pong")
        heard = host.ask("a1a2\nundo\nexclude all\nping 2", "pong")
        assert host.ask("include a1b1", "2 ")[-1].split("\t")[1].startswith("a1b1")
        heard += host.ask("exclude all\nping 3", "pong")
        assert host.ask("include all", "1 ")[-1].split()[1] == "100001"
        heard += host.ask("exit\nping 4", "pong")
        assert host.ask(".\nping 5", "pong") == ["pong 5"]
        assert not any(line.startswith("move") for line in heard)


@pytest.mark.parametrize("mover, answer", [("w", []), ("b", ["offer draw"])])
def test_it_takes_a_draw_only_when_it_is_not_winning(mover, answer):
    with hosted() as host:
        host.ask(f"xboard\nforce\nsetboard 4k3/pppp4/8/8/8/8/PPPP4/3QK3 {mover}\nsd 2\ngo", "move")
        assert host.ask("draw\nping 1", "pong")[:-1] == answer


def test_a_hint_is_searched_for_if_there_is_none():
    assert xboard(f"{MATE_IN_ONE}\nhint") == ["Hint: a1a8"]


def test_xboard_itself_runs_a_game_against_fairymax():
    games = {name: shutil.which(name) or f"/usr/games/{name}" for name in ("xboard", "fairymax")}
    # Fairy-Max 5.0b often crashes on a command that it does not know, such as `computer`.
    run("-a", games["xboard"], "-noGUI", "-mg", 1, "-fcp", UCI, "-scp", games["fairymax"],
        "-secondComputerString", "",
        "-depth", 3, "-tc", 10, "-saveGameFile", "game.pgn", "-saveSettingsOnExit", "false",
        "-popupExitMessage", "false", "-xponder", "-xanimate", "-soundMove", "",
        launcher="xvfb-run")
    assert '[White "Plyboard' in Path("game.pgn").read_text()
    assert re.search(r"\{(White wins|Draw|.*mates|Xboard adjudication: (Checkmate|Stalemate))",
                     Path("game.pgn").read_text())
    run("replay", "game.pgn")
