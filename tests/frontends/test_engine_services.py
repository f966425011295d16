"""What GUIs, lichess-bot, OpenBench and tuners ask of `plyboard-uci`."""

import re

import pytest

from batches import UCI
from conftest import refusal, run, run_json
from test_engine import MATE_IN_ONE, field, hosted, moves_in, script

QUEEN_UP = "position fen 4k3/pppp4/8/8/8/8/PPPP4/3QK3"


def chances(position):
    words = script(f"setoption name UCI_ShowWDL value true\n{position}\ngo depth 3")[-2].split()
    return [int(word) for word in words[words.index("wdl") + 1:][:3]]


def test_chances_are_the_movers_and_add_up():
    level, ahead, behind = map(chances, ["position startpos", f"{QUEEN_UP} w", f"{QUEEN_UP} b"])
    assert sum(level) == sum(ahead) == sum(behind) == 1000
    assert min(level) > 200 and ahead[0] > 800 and behind[2] > 800
    assert chances(MATE_IN_ONE) == [1000, 0, 0]
    assert chances("position fen 7k/8/8/8/8/8/8/KR6 w - - 99 90") == [0, 1000, 0]
    assert " wdl " not in script("go depth 1")[-2]


def test_a_rating_limits_the_search_only_once_it_is_switched_on():
    def nodes(*options):
        lines = script("".join(f"setoption name {option}\n" for option in options)
                       + "position startpos\ngo nodes 60000")
        return int(field(lines[-2], "nodes"))
    limited = "UCI_LimitStrength value true"
    assert nodes("UCI_Elo value 1400") == 60000
    assert nodes(limited) < nodes(limited, "UCI_Elo value 1900") < 60000


def test_a_rating_below_that_of_level_0_plays_as_level_0():
    lines = script("uci\nsetoption name UCI_LimitStrength value true\n"
                   "setoption name UCI_Elo value 800\nposition startpos\ngo nodes 60000")
    assert "option name UCI_Elo type spin default 800 min 800 max 3050" in lines
    assert int(field(lines[-2], "depth")) == 1


def test_the_options_and_commands_of_lichess_bot():
    options = {"Move Overhead": 100, "Threads": 4, "Hash": 32, "SyzygyPath": "./syzygy/",
               "UCI_ShowWDL": "true", "Ponder": "true"}
    with hosted() as host:
        offered = host.ask("uci", "uciok")
        for name, value in options.items():
            assert any(line.startswith(f"option name {name} type") for line in offered)
            host.process.stdin.write(f"setoption name {name} value {value}\n")
        assert "syzygy/" in host.ask("ucinewgame\nisready", "readyok")[0]
        host.ask("position startpos moves e2e4 e7e5\ngo ponder wtime 900 btime 900", "info depth 2")
        *lines, best = host.ask("ponderhit", "bestmove")
        assert any(" wdl " in line for line in lines) and best != "bestmove (none)"


def test_info_tells_of_the_longest_line_and_the_hash_table():
    info = script("setoption name Hash value 1\ngo depth 10")[-2]
    assert int(field(info, "seldepth")) > 10 and 0 < int(field(info, "hashfull")) <= 1000
    assert field(info, "tbhits") == "0"


def test_a_long_search_names_the_move_that_it_is_at():
    with hosted() as host:
        line = host.ask("go infinite searchmoves a2a3 e2e4", "info")[-1]
        assert "currmove" not in line
        while "currmove" not in line:
            line = host.ask("", "info")[-1]
        assert re.fullmatch(r"info depth \d+ currmove (a2a3|e2e4) currmovenumber [12]", line)


def test_perft_counts_after_each_move():
    *divided, gap, total, _ = script("position startpos\ngo perft 5")
    assert (gap, total) == ("", "Nodes searched: 4865609")
    assert len(divided) == 20 and "e2e4: 405385" in divided
    assert script(f"{MATE_IN_ONE} moves a1a8\ngo perft 1")[-2] == "Nodes searched: 0"


@pytest.mark.parametrize("command", ["go perft 100", "bench depth 100"])
def test_perft_and_bench_can_be_stopped(command):
    lines = script(f"{command}\nisready\nstop\ngo depth 1")
    assert lines[0] == "readyok" and lines[1].endswith("was stopped") and len(moves_in(lines)) == 1


@pytest.mark.parametrize("command", ["go perft", "go perft 0", "go perft x", "go perft 101"])
def test_perft_needs_a_depth(command):
    assert script(command) == ["info string error: 'go perft' needs a depth from 1 to 100"]


def bench_nodes(lines):
    return int(re.fullmatch(r"(\d+) nodes [1-9]\d* nps", lines[-1])[1])


def test_bench_ends_with_the_signature_and_the_speed():
    signature = run_json("bench", "--depth", 6)["nodes"]
    assert bench_nodes(run("bench", "--depth", 6, launcher=UCI).stdout.splitlines()) == signature
    assert bench_nodes(script("go depth 5\nbench depth 6")) == signature
    signature = run_json("bench", "tictactoe")["nodes"]
    assert bench_nodes(script("", "tictactoe", "--bench")) == signature


def test_the_constants_are_accepted_always_and_listed_when_asked():
    plain, tunable = script("uci"), script("uci", "chess", "--tunable")
    assert not any("reduction_scale" in line for line in plain)
    listed = next(line for line in tunable if line.startswith("option name reduction_scale "))
    usual = int(field(listed, "default"))

    def nodes(scale):
        return bench_nodes(script(f"setoption name reduction_scale value {scale}\nbench depth 6"))
    assert nodes(usual) == bench_nodes(script("bench depth 6")) != nodes(usual // 2)


def test_flags_limit_each_search_and_give_options_their_first_values():
    lines = script("uci\ngo depth 9", "chess", "--depth", 2, "--hash", 3)
    assert "option name Hash type spin default 3 min 1 max 1048576" in lines
    assert field(lines[-2], "depth") == "2"
    scores = [field(script(commands + "go depth 4", "chess", *flags)[-2], "cp")
              for commands, flags in [("", []), ("", ["--weights", "classic"]),
                                      ("setoption name Weights File\n", ["--weights", "classic"])]]
    assert scores[0] == scores[2] != scores[1]
    assert "absent" in refusal("engine", "chess", "--weights", "absent")


@pytest.mark.parametrize("game, commands, answer", [
    ("go", "xboard\nprotover 2\nnew", ["tellusererror go cannot be played over xboard; use "
                                       "uci, ugi or gtp"]),
    ("chess", "usi", ["info string error: chess cannot be played over usi; use "
                      "uci, ugi or xboard"]),
    ("tictactoe", "7 name", ["?7 tictactoe cannot be played over gtp; use uci or ugi", ""])])
def test_a_protocol_that_the_game_lacks_is_named_and_another_can_follow(game, commands, answer):
    assert script(commands + "\nisready", game) == answer + ["readyok"]


def test_a_host_may_try_xboard_and_then_uci():
    assert script("xboard\nprotover 2\nuci\nisready")[-2:] == ["uciok", "readyok"]
