"""GNU Backgammon at 0 plies, cubeless, as a UGI engine for games from the usual start.

A board is gnubg's: the waiting side and then the mover, each as the number of chequers on its own
points 1 to 24 and on its bar. The host checks every move, so no rules are needed here.
"""

import ctypes
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time

GNUBG = ["/usr/games/gnubg", "--tty", "--quiet", "--no-rc"]
SETTINGS = ["set threads 1", "set cube use off", "set jacoby off",
            "set evaluation chequerplay type evaluation",
            "set evaluation chequerplay evaluation plies 0",
            "set evaluation chequerplay evaluation cubeful off",
            "set evaluation chequerplay evaluation noise 0"]
BAR, OFF, CHEQUERS = 25, 0, 15
START = (tuple({6: 5, 8: 3, 13: 5, 24: 2}.get(point, 0) for point in range(1, BAR + 1)),) * 2
PR_SET_PDEATHSIG = 1


def steps_of(move):
    """From Plyboard's token or gnubg's reply, which both have a step for each die."""
    words = move.replace("bar", str(BAR)).replace("off", str(OFF)).replace("*", "")
    return [tuple(map(int, word.split("/")))
            for word in words.replace(",", " ").split() if word != "pass"]


def after(board, steps):
    """The board with the other side to move."""
    waiting, mover = map(list, board)
    for start, end in steps:
        mover[start - 1] -= 1
        if end > OFF:
            mover[end - 1] += 1
            waiting[BAR - 1] += waiting[24 - end]
            waiting[24 - end] = 0
    return tuple(mover), tuple(waiting)


def fibs_line(board, roll):
    waiting, mover = board
    points = [mover[index] - waiting[23 - index] for index in range(24)]
    fields = ["board:gnubg:plyboard:9999:0:0", -waiting[-1], *points, mover[-1],
              1, *roll, "0:0:1:1:1:0:1:-1:0:25", CHEQUERS - sum(mover), CHEQUERS - sum(waiting),
              mover[-1], waiting[-1], "0:0:0:0"]
    return ":".join(map(str, fields))


def start_gnubg(home, *args, **pipes):
    """It is killed when the caller dies, even by a signal that the caller cannot catch."""
    prctl = ctypes.CDLL(None).prctl
    here = os.path.dirname(os.path.abspath(__file__))
    return subprocess.Popen([*GNUBG, *args], cwd=home, stdout=subprocess.DEVNULL, text=True,
                            env={**os.environ, "HOME": home, "PYTHONPATH": here},
                            preexec_fn=lambda: prctl(PR_SET_PDEATHSIG, signal.SIGKILL), **pipes)


def connect():
    # HOME is needed only to start, so a later kill leaves nothing behind.
    with tempfile.TemporaryDirectory() as home, socket.socket() as reserved:
        # Bound but not listening, the port is open to gnubg and is not handed to anyone else.
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        host, port = reserved.getsockname()
        gnubg = start_gnubg(home, stdin=subprocess.PIPE)
        print(*SETTINGS, f"external {host}:{port}", sep="\n", file=gnubg.stdin)
        gnubg.stdin.close()
        while gnubg.poll() is None:
            try:
                return gnubg, socket.create_connection((host, port)).makefile("rw")
            except ConnectionRefusedError:
                time.sleep(0.02)
    sys.exit("gnubg ended without listening")


def best_move(link, history):
    board = START
    for move in history[1::2]:
        board = after(board, steps_of(move))
    print(fibs_line(board, history[-1]), file=link, flush=True)
    reply = link.readline()
    if not reply:
        sys.exit("gnubg hung up")
    return ",".join(reply.split()) or "pass"


def serve(link):
    history = []
    for line in sys.stdin:
        command, *words = line.split() or [""]
        if command == "ugi":
            print("id name gnubg\nugiok", flush=True)
        elif command == "isready":
            print("readyok", flush=True)
        elif command == "position":
            if words[:1] != ["startpos"]:
                sys.exit("only games from the usual start can be played")
            history = words[2:]
        elif command == "go":
            print("bestmove", best_move(link, history), flush=True)
        elif command == "quit":
            return


if __name__ == "__main__":
    gnubg, link = connect()
    try:
        serve(link)
    finally:
        gnubg.kill()
        gnubg.wait()
