"""Runs the built launcher as a user would. PLYBOARD_BUILD names the build folder."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PLYBOARD_BUILD", ROOT / "build" / "release"))
LAUNCHER = BUILD / "bin" / "plyboard"
TEST_PLUGINS = BUILD / "test-plugins"
PYTHON_GAMES = ROOT / "tests" / "plugins" / "kit_games.py"
DATA = ROOT / "tests" / "data"
PACKAGES = BUILD / "lib" / "python"
sys.path.insert(0, str(PACKAGES))
# Only ever a guard against a test that hangs, never a measure of speed.
PATIENCE = 120
# Under nohup, every program that a test starts would otherwise ignore this signal too.
signal.signal(signal.SIGHUP, signal.SIG_DFL)


# Other people's programs, which not every system can install.
PEERS = ["fairy-stockfish", "fairymax", "glaurung", "gnubg", "gnuchess", "gnugo", "gtp-rhino",
         "mpirun", "pgn-extract", "polyglot", "stockfish", "xboard", "xvfb-run"]
ABSENT = [name for name in PEERS
          if not shutil.which(name, path=os.environ["PATH"] + ":/usr/games")
          and not Path("/usr/share/games", name).exists()]


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    """Skips a test that has failed for want of one of those, or of Fathom."""
    report = (yield).get_result()
    if report.failed:
        lacking = [name for name in [*ABSENT, "built without Fathom"]
                   if name in report.longreprtext]
        if lacking:
            report.outcome = "skipped"
            report.longrepr = (str(item.path), 0, f"Skipped: it needs more: {lacking[0]}")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("PLYBOARD_PLUGIN_PATH", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def start():
    """Starts servers. Each must still be running at the end, unless the test has stopped it."""
    from serving import Server  # which imports this file

    def start_server(*flags):
        server = Server(*flags)
        running.callback(lambda: server.stopped or server.stop())
        return server

    with ExitStack() as running:
        yield start_server


@pytest.fixture
def server(start):
    return start()


def run(*args, stdin="", status=0, launcher=LAUNCHER, **options):
    done = subprocess.run([launcher, *map(str, args)], input=stdin, capture_output=True,
                          text=True, timeout=PATIENCE, **options)
    assert done.returncode == status, done.stdout[-2000:] + done.stderr[-2000:]
    return done


def run_json(*args, **options):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")
    return json.loads(run(*args, "--json", **options).stdout, parse_constant=refuse)


def run_python(script, status=0):
    """In an interpreter of its own."""
    paths = os.pathsep.join([str(PACKAGES), os.environ.get("PYTHONPATH", "")])
    return run(script, launcher=sys.executable, status=status,
               env={**os.environ, "PYTHONPATH": paths})


def refusal(*args, **options):
    """The one line with which the launcher refuses bad input."""
    done = run(*args, status=2, **options)
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def write_config(name="batch.yaml", **settings):
    """JSON is YAML too."""
    Path(name).write_text(json.dumps(settings, indent=1, ensure_ascii=False))
    return name


def wait_until(condition):
    give_up = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return value


def reference(name):
    if "PLYBOARD_REFERENCE_DATA" not in os.environ:
        pytest.skip("PLYBOARD_REFERENCE_DATA is not set")
    return Path(os.environ["PLYBOARD_REFERENCE_DATA"]) / name
