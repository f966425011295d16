"""`plyboard check-engine` on real engines, and on the same with one thing broken."""

import json
import subprocess
import sys

import pytest

from conftest import LAUNCHER, PATIENCE, TEST_PLUGINS, refusal, run
from hosted import GAMES, scripted_arguments

REAL = {"uci": ("chess", GAMES / "fairy-stockfish"),
        "usi": ("minishogi", GAMES / "fairy-stockfish"),
        "ugi": ("tictactoe", LAUNCHER, "engine", "tictactoe"),
        "xboard": ("chess", GAMES / "fairymax"),
        "gtp": ("go", GAMES / "gnugo", "--mode", "gtp", "--level", "1")}


def failures(protocol, game, command, *args, timeout=PATIENCE):
    """The steps that failed, each with its cause."""
    done = subprocess.run(
        [LAUNCHER, "check-engine", game, command, "--protocol", protocol, "--json", "--plugins",
         TEST_PLUGINS, "--start-timeout", str(timeout), "--time-margin", "60000", "--", *args],
        capture_output=True, text=True, timeout=PATIENCE)
    report = json.loads(done.stdout)
    failed = {step["name"]: step["cause"] for step in report["steps"]
              if step["verdict"] == "failed"}
    assert (done.returncode, report["passed"]) == ((1, False) if failed else (0, True))
    return failed


@pytest.mark.parametrize("protocol", REAL)
def test_sound_engines_pass(protocol):
    assert failures(protocol, *REAL[protocol]) == {}


@pytest.mark.parametrize("protocol, game", [("xboard", "chess"), ("gtp", "gomoku"),
                                            ("usi", "minishogi")])
def test_our_own_engine_passes(protocol, game):
    assert failures(protocol, game, LAUNCHER, "engine", game, "--nodes", "100", "--plugins",
                    TEST_PLUGINS) == {}


@pytest.mark.parametrize("protocol, script, causes", [
    ("uci", {"edits": {"^id author.*": "", "default 16 min 1 ": "default 0 min 1 ",
                       " pv ": " pv a1a1 "},
             "answers": {"go infinite": ["bestmove a2a3"], "no_such_command": ["@crash"],
                         "go nodes .*": ["bestmove a1a1"]}},
     {"id": "no 'id author'", "options": "'Hash' cannot take its own default",
      "nodes": "illegal move 'a1a1'", "unknown command": "exit status 3", "info": "its pv",
      "stop": "before it was asked", "ready in search": "before it was asked"}),
    ("ugi", {"answers": {"query gameover": ["response true"]}}, {"queries": "query gameover"}),
    ("usi", {"answers": {"position sfen .*": ["@crash"]}}, {"position": "crashed"}),
    ("xboard", {"edits": {"^Illegal move.*": "", "-spin 800 200 1200": "-spin"},
                "answers": {"undo": ["Error (unknown command): undo"]}},
     {"features": "cannot be read", "illegal move": "twice", "undo": "did not take"}),
    ("gtp", {"answers": {"protocol_version": ["= 1\n\n"], "37 .*": ["= 2\n\n"],
                         "boardsize 1000": ["=\n\n"]}, "edits": {"^komi": "kimo"}},
     {"version": "'= 1'", "commands": "lacks 'komi'", "id": "not '=37 2'",
      "board size": "not '?'"})])
def test_each_flaw_fails_its_own_step(protocol, script, causes):
    game, *real = REAL[protocol]
    failed = failures(protocol, game, sys.executable, *scripted_arguments(*real, **script))
    assert failed.keys() == causes.keys(), failed
    assert [step for step in causes if causes[step] not in failed[step]] == [], failed


def test_the_text_names_each_step_and_skips_those_that_cannot_run():
    done = run("check-engine", "chess", "cat", "--start-timeout", 0.2, status=1)
    lines = done.stdout.splitlines()
    assert lines[0].split()[:6] == ["greeting", "FAILED:", "did", "not", "say", "'uciok'"]
    assert all("skipped: it needs the step 'greeting'" in line for line in lines[1:-2])
    assert lines[-1] == "cat FAILED 1 step of the check of uci."


def test_bad_input_is_no_failed_check():
    assert "not on PATH" in refusal("check-engine", "chess", "no-such-engine")
    assert "over usi" in refusal("check-engine", "chess", "stockfish", "--protocol", "usi")
