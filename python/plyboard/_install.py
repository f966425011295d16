"""Where the launcher and the plugins are, and the commands that pip installs."""

import os
import signal
import sys
from pathlib import Path

# Links are not followed, as a build folder's modules are links to the sources.
PACKAGE = Path(os.path.abspath(__file__)).parent
# In a wheel the package holds the rest. Elsewhere it lies in lib/python.
PREFIX = PACKAGE if (PACKAGE / "bin").is_dir() else PACKAGE.parents[2]
LAUNCHER = PREFIX / "bin" / "plyboard"


def launcher_environment() -> dict[str, str]:
    """Tells the launcher which Python to use for a plugin that is a .py file."""
    return {**os.environ, "PLYBOARD_PYTHON": sys.executable}


def restore_signals() -> None:
    """Undoes what Python does to them as it starts."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def _become(program: Path) -> None:
    restore_signals()
    os.execve(program, [str(program), *sys.argv[1:]], launcher_environment())


def run_launcher() -> None:
    _become(LAUNCHER)


def run_engine() -> None:
    _become(LAUNCHER.with_name("plyboard-uci"))
