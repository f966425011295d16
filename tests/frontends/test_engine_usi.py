"""`plyboard engine` as a USI host sees it."""

import pytest

from conftest import LAUNCHER, TEST_PLUGINS
from test_engine import field, hosted, script

MATE = "position sfen 2k2/5/2P2/5/K4 b G 1"
LONG = 10**9


def usi(commands):
    lines = script("usi\n" + commands, "minishogi")
    return lines[lines.index("usiok") + 1:]


def test_options_have_no_spaces_and_the_reserved_ones_are_always_taken():
    names = [line.split(" type ")[0][12:] for line in script("usi", "minishogi")[2:-1]]
    assert {"USI_Hash", "USI_Ponder", "Skill_Level"} <= set(names)
    assert not any(" " in name or name.startswith("UCI") for name in names)
    lines = usi("setoption name USI_Hash value 1\nsetoption name USI_Ponder value true\n"
                "setoption name USI_AnalyseMode value true\nsetoption name USI_MultiPV value 2\n"
                "setoption name Skill_Level value 1\nusinewgame\nisready\ngo byoyomi 100000000")
    assert lines[0] == "readyok" and field(lines[-2], "multipv") == field(lines[-2], "depth") == "2"
    assert "unknown option" in usi("setoption name Hsah value 1")[0]


def test_a_mate_counts_plies_and_the_loser_resigns():
    *_, info, best = usi(f"{MATE}\ngo depth 3")
    assert "score mate 1" in info and best == "bestmove G*3b"
    assert "score mate -2" in usi("position sfen 4k/5/2GG1/5/K4 w G 1\ngo depth 4")[-2]
    assert usi(f"{MATE} moves G*3b\ngo byoyomi 10")[-1] == "bestmove resign"
    assert usi("go mate 1000") == ["checkmate notimplemented"]


@pytest.mark.parametrize("moves, clock", [
    ("", f"btime 1 wtime {LONG}"), ("moves 5d5c", f"btime {LONG} wtime 1"),
    ("", f"btime 0 wtime {LONG} byoyomi 20"), ("", f"btime 1 wtime 1 binc 1 winc {LONG}")])
def test_the_first_side_is_black_on_the_clock(moves, clock):
    assert field(usi(f"position startpos {moves}\ngo {clock}")[-1], "bestmove") != "resign"


def test_gameover_ends_pondering():
    with hosted(LAUNCHER, "engine", "minishogi", "--plugins", TEST_PLUGINS) as host:
        host.ask("usi\ngo ponder btime 0 wtime 0 byoyomi 10", "info")
        assert host.is_silent_about_a_move()
        assert host.ask("gameover win\nisready", "readyok")[-2].startswith("bestmove")
