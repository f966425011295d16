"""The launcher inside Python, where it can load .py plugins. The compiled launcher starts this file
by its path when it is given one, and so do the helper processes of this one."""

import os
import sys


def main() -> None:
    own_file = os.path.abspath(__file__)
    # The first entry is this file's folder or the current one, which plugins must not import from.
    first = sys.path[:1] if getattr(sys.flags, "safe_path", False) else []
    sys.path[:1] = [os.path.dirname(os.path.dirname(own_file)), *first]
    from plyboard import _core, _errors, _install
    del sys.path[0]

    _install.restore_signals()
    _errors.shows_tracebacks = True
    sys.stdout = sys.stderr  # what a plugin prints must not spoil JSON or an engine's protocol
    _core.set_own_program(sys.executable, [own_file], _install.PREFIX)
    status = _core.launch(sys.argv[1:])
    sys.stderr.flush()
    os._exit(status)  # a plugin's threads may still be running


if __name__ == "__main__":
    main()
