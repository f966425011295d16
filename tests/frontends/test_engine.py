"""`plyboard engine` as a UCI or UGI host sees it."""

import queue
import subprocess
import threading
from contextlib import contextmanager

import pytest

from batches import UCI
from conftest import LAUNCHER, PATIENCE, TEST_PLUGINS, run, run_json

MATE_IN_ONE = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
MATE_IN_TWO = "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
SHUFFLE = "g1f3 g8f6 f3g1 f6g8"


class Host:
    def __init__(self, process):
        self.process = process
        self.lines = queue.Queue()
        threading.Thread(target=lambda: [self.lines.put(line) for line in process.stdout]).start()

    def ask(self, commands, until):
        self.process.stdin.write(commands + "\n")
        heard = []
        while not heard or not heard[-1].startswith(until):
            heard.append(self.lines.get(timeout=PATIENCE).rstrip("\n"))
        return heard

    def is_silent_about_a_move(self):
        """Watches for a moment, so that a move sent too early has time to arrive."""
        threading.Event().wait(0.2)
        return not any(line.startswith("bestmove") for line in self.ask("isready", "readyok"))


@contextmanager
def hosted(*command):
    with subprocess.Popen(command or [UCI], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True, bufsize=1) as process:
        try:
            yield Host(process)
            process.stdin.write("quit\n")
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()


def script(commands, game="chess", *flags):
    """At the end of its input, the engine finishes a limited search."""
    return run("engine", game, "--plugins", TEST_PLUGINS, *flags,
               stdin=commands + "\n").stdout.splitlines()


def field(line, name):
    return line.split()[line.split().index(name) + 1]


def test_the_handshake_offers_the_usual_options():
    lines = run(launcher=UCI, stdin="uci\nisready\n").stdout.splitlines()
    assert lines[0].startswith("id name Plyboard") and lines[-2:] == ["uciok", "readyok"]
    names = {line.split(" type ")[0][12:] for line in lines if line.startswith("option name ")}
    assert names >= {"Hash", "Threads", "MultiPV", "Ponder", "Move Overhead", "UCI_Chess960",
                     "Skill Level"}


def test_it_listens_while_searching_and_answers_each_go_once():
    with hosted() as host:
        host.ask("stop\nposition startpos\ngo infinite", "info depth 2")
        assert host.is_silent_about_a_move()
        host.ask("stop", "bestmove")
        assert host.ask("stop\nisready", "readyok") == ["readyok"]
        host.ask("go infinite", "info")


@pytest.mark.parametrize("go, release", [("go infinite", "stop"),
                                         ("go ponder wtime 1000 btime 1000", "stop"),
                                         ("go ponder wtime 1000 btime 1000", "ponderhit")])
def test_a_mate_is_held_back_until_the_host_asks(go, release):
    with hosted() as host:
        assert "score mate 1" in host.ask(f"{MATE_IN_ONE}\n{go}", "info")[-1]
        assert host.is_silent_about_a_move()
        assert host.ask(release, "bestmove")[-1] == "bestmove a1a8"


# Far longer than PATIENCE, so that an engine that waits for it fails however fast the machine is.
LONG_SEARCH = "go movetime 100000000"
INTERRUPTIONS = ["ucinewgame", "uginewgame", "setoption name Hash value 2", "uci", "ponderhit",
                 "setoption name Threads value 2", "setoption name Clear Hash", "query result",
                 "setoption name Weights File value classic", "setoption name SyzygyPath value",
                 "setoption name UCI_Chess960 value true", "setoption name OwnBook value true",
                 "position startpos moves e2e4", LONG_SEARCH, "go infinite",
                 f"ucinewgame\nposition startpos\n{LONG_SEARCH}\nucinewgame\n{LONG_SEARCH}"]


def moves_in(lines):
    return [line for line in lines if line.startswith("bestmove")]


@pytest.mark.parametrize("command", INTERRUPTIONS)
def test_no_command_makes_it_deaf_to_isready_and_stop(command):
    with hosted() as host:
        host.ask(LONG_SEARCH, "info")
        assert moves_in(host.ask(f"{command}\nisready", "readyok")) == []
        assert host.ask("query p1turn", "response")
        assert len(moves_in(host.ask("stop\nisready", "readyok"))) == 1 + command.count("go ")
        assert host.ask(f"{MATE_IN_ONE}\ngo depth 2", "bestmove")[-1] == "bestmove a1a8"


@pytest.mark.parametrize("command", INTERRUPTIONS)
def test_no_command_makes_it_deaf_to_quit(command):
    assert len(moves_in(script(f"{LONG_SEARCH}\n{command}\nquit"))) == 1 + command.count("go ")


def test_what_is_sent_during_a_search_holds_for_the_next_and_not_for_that_one():
    def last_lines(*games):
        lines = script("\n".join(games))
        return [info.split(" nps ")[0] for info, then in zip(lines, lines[1:]) if moves_in([then])]
    first = "go depth 9"
    second = "setoption name Weights File value classic\nposition startpos moves e2e4\ngo depth 7"
    assert last_lines(first, second) == last_lines(first) + last_lines(second)


def test_a_script_of_more_searches_than_can_wait_is_answered_in_order():
    moves = ["a2a3", "b2b3", "c2c3"] * 500
    searches = "".join(f"go depth 1 searchmoves {move}\n" for move in moves)
    assert [line.split()[1] for line in moves_in(script("go depth 11\n" + searches))[1:]] == moves


def test_a_search_that_waits_its_turn_can_ponder():
    with hosted() as host:
        host.ask(f"go infinite\n{MATE_IN_ONE}\ngo ponder wtime 1000 btime 1000", "bestmove")
        assert host.is_silent_about_a_move()
        assert host.ask("ponderhit", "bestmove")[-1] == "bestmove a1a8"


def test_pondering_is_free_and_a_hit_starts_the_clock():
    with hosted() as host:
        host.ask("position startpos moves e2e4\ngo ponder wtime 50 btime 50", "info")
        assert host.is_silent_about_a_move()
        assert host.ask("ponderhit", "bestmove")[-1] != "bestmove (none)"


@pytest.mark.parametrize("go", [
    "go movetime 0", "go wtime -50 btime -50", "go wtime 100", "go btime 100", "go depth 0",
    "go nodes 1", "go binc 1 movestogo 1 wtime 0", "junk  go\tfrobnicate depth   2 \r"])
def test_any_go_gets_a_legal_move_after_a_scored_line(go):
    *_, info, best = script(f"position startpos\n{go}")
    assert field(info, "score") == "cp" and field(info, "pv") == field(best, "bestmove")
    assert field(best, "bestmove") in [move["token"] for move in run_json("show", "chess")["legal"]]


def test_mates_count_moves_and_their_lines_end_in_mate():
    info = script(f"{MATE_IN_TWO}\ngo depth 6")[-2]
    line = info.split(" pv ")[1].split()
    assert "score mate 2" in info and len(line) == 3
    assert run_json("show", "chess", *line, "--position", MATE_IN_TWO[13:])["result"] == "1-0"
    assert "score mate -1" in script(f"{MATE_IN_TWO} moves a1a6\ngo depth 6")[-2]
    assert "score mate 2" in script(f"{MATE_IN_TWO}\ngo mate 2")[-2]


def test_a_line_stops_where_the_game_would():
    info = script("position fen 7k/8/8/8/8/8/8/KR6 w - - 98 90\ngo depth 6")[-2]
    assert len(info.split(" pv ")[1].split()) == 2 and "score cp 0" in info


def test_history_counts_and_play_goes_on_past_a_draw():
    losing = "position fen 1q4nk/8/8/8/8/8/8/K5N1 w - - 0 1 moves"
    *_, info, best = script(f"{losing} {SHUFFLE} g1f3 g8f6 f3g1\ngo depth 4 searchmoves f6g8")
    assert "score cp 0" in info and best == "bestmove f6g8"
    assert script(f"position startpos moves {SHUFFLE} {SHUFFLE}\ngo depth 2")[-1] != \
        "bestmove (none)"


def test_no_move_a_null_move_and_a_bad_position():
    assert script(f"{MATE_IN_ONE} moves a1a8\ngo depth 3")[-1] == "bestmove (none)"
    assert script("position startpos moves 0000\ngo depth 1 searchmoves e7e5")[-1] == \
        "bestmove e7e5"
    error, best = script("position fen nonsense\ngo depth 1")
    assert error.startswith("info string error") and best == "bestmove (none)"


@pytest.mark.parametrize("plies, cause", [(100_004, "more than 100000 moves"),
                                          (2_000_000, "longer than 4 MiB")])
def test_a_position_past_the_limits_is_refused_and_the_next_is_read(plies, cause):
    error, none, *_, best = script(f"position startpos moves{f' {SHUFFLE}' * (plies // 4)}\n"
                                   f"go depth 1\n{MATE_IN_ONE}\ngo depth 1")
    assert error.startswith("info string error") and cause in error
    assert (none, best) == ("bestmove (none)", "bestmove a1a8")


def test_a_position_at_the_limit_is_searched():
    *_, info, best = script(f"position startpos moves{f' {SHUFFLE}' * 25_000}\n"
                            "go depth 2 searchmoves e2e4")
    assert field(info, "depth") == "2" and field(best, "bestmove") == "e2e4"


@pytest.mark.parametrize("start", ["setoption name Book File value ", ""])
def test_any_other_line_past_the_limit_is_refused(start):
    assert script(start + "x" * 5_000_000 + "\nisready") == [
        "info string error: the line is longer than 4 MiB", "readyok"]


@pytest.mark.parametrize("switch, castle", [("false", "e1g1"), ("true", "e1h1")])
def test_castling_is_written_as_the_variant_asks(switch, castle):
    assert script(f"setoption name uci_chess960 value {switch}\n"
                  "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\n"
                  f"go searchmoves {castle} depth 1")[-1] == f"bestmove {castle}"


def test_options_take_effect_and_bad_ones_are_reported():
    lines = script("setoption name multipv value 3\nsetoption name SKILL  LEVEL value 2\n"
                   "setoption name Threads value 2\nsetoption name Clear Hash\n"
                   "setoption name Hash value lots\ngo movetime 60000")
    assert lines[0].startswith("info string error") and "Hash" in lines[0]
    assert [field(line, "multipv") for line in lines[-4:-1]] == ["1", "2", "3"]
    assert len({field(line, "pv") for line in lines[-4:-1]}) == 3
    assert field(lines[-2], "depth") == "3"


def test_an_option_that_cannot_be_had_leaves_the_others_in_effect():
    classic = "setoption name Weights File value classic\n"
    lines = script(f"setoption name SyzygyPath value absent\n{classic}go depth 4")
    assert "'absent'" in next(line for line in lines if line.startswith("info string error"))
    scores = [field(script(f"{option}go depth 4")[-2], "cp") for option in (classic, "")]
    assert field(lines[-2], "cp") == scores[0] != scores[1]


@pytest.mark.parametrize("empty", ["", " value", " value ", " value <empty>"])
def test_a_text_option_is_emptied_in_any_of_the_usual_ways(empty):
    lines = script("setoption name Weights File value classic\nisready\n"
                   f"setoption name Weights File{empty}\ngo depth 4")
    assert field(lines[-2], "cp") == field(script("go depth 4")[-2], "cp")


def test_a_new_game_makes_node_limited_searches_repeat():
    game = "ucinewgame\nposition startpos moves d2d4\ngo nodes 20000\n"
    lines = [line.split(" nps ")[0] for line in script(game * 2)]
    assert lines[:len(lines) // 2] == lines[len(lines) // 2:]


def test_ugi_queries_and_a_two_word_bestmove():
    queries = "query p1turn\nquery gameover\nquery result\n"
    lines = script(f"ugi\nuginewgame\nposition startpos moves b2\n{queries}"
                   f"position fen xx./oo./... x moves c3\n{queries}"
                   "position startpos moves a1 b2 a2\ngo p1time 9000 p2time 9000 p1inc 0 p2inc 0",
                   "tictactoe")
    assert "ugiok" in lines and lines[-1] == "bestmove a3"
    assert [line[9:] for line in lines if line.startswith("response")] == [
        "false", "false", "none", "false", "true", "p1win"]


@pytest.mark.parametrize("query", ["query", "query colour", "query P1TURN now"])
def test_an_unknown_query_gets_a_response(query):
    error, response = script(query, "tictactoe")
    assert error.startswith("info string error: the queries are") and response == "response unknown"


def test_dice_are_moves_that_the_host_sends():
    roll = run_json("show", "dicerace", "--plugins", TEST_PLUGINS)["legal"][0]["token"]
    lines = script(f"query chance\nposition startpos moves {roll}\nquery chance\ngo depth 2",
                   "dicerace")
    assert lines[:2] == ["response true", "response false"] and lines[-1] != "bestmove (none)"


def test_logs_stay_off_standard_output():
    done = run("engine", "chess", "--log-level", "trace", stdin="isready\n", launcher=LAUNCHER)
    assert done.stdout == "readyok\n" and done.stderr
