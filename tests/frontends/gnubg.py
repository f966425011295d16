"""Debian's GNU Backgammon, as the peer for IDs, files and equities."""

import os
import re
import subprocess

from conftest import PATIENCE

PEOPLE = ["set player 0 human", "set player 1 human", "set automatic game off",
          "set automatic roll off"]


def gnubg(*commands):
    """What it prints. It runs in the current folder, which is also its home."""
    return subprocess.run(["/usr/games/gnubg", "--tty", "--quiet", "--no-rc"],
                          input="\n".join(["set confirm new off", *commands, ""]), text=True,
                          capture_output=True, timeout=PATIENCE, check=True,
                          env={**os.environ, "HOME": os.getcwd(), "LANG": "C.UTF-8"}).stdout


def last_ids(printed):
    return ":".join(re.findall(rf"{kind} ID *: (\S+)", printed)[-1]
                    for kind in ("Position", "Match"))
