"""A UGI engine for tic-tac-toe that errs more often the further its options are from their best.

It is started for every game, so it imports nothing that takes time. With an argument, it dies at
start-up if `Aim High` is that number.
"""

import sys

BEST = {"Aim High": 30, "Blend": 0.8}
RANGES = {"Aim High": 100, "Blend": 1}
CELLS = [column + row for row in "123" for column in "abc"]
LINES = [{CELLS[int(digit)] for digit in line}
         for line in "012 345 678 036 147 258 048 246".split()]


def choose(moves, values):
    free = [cell for cell in "b2 a1 c3 a3 c1 b1 a2 c2 b3".split() if cell not in moves]
    own, other = set(moves[-2::-2]), set(moves[::-2])
    ranked = sorted(free, key=lambda cell: [not any(line <= side | {cell} for line in LINES)
                                            for side in (own, other)])
    distance = sum(abs(values[name] - BEST[name]) / RANGES[name] for name in BEST)
    luck = hash((*map(CELLS.index, moves), *values.values())) % 1009 / 1009
    return ranked[-1 if luck < 0.6 * distance else 0]


def main():
    values, moves = dict(BEST), []
    for line in sys.stdin:
        command, *words = line.split()
        if command == "ugi":
            print("option name Aim High type spin default 30 min 0 max 100\n"
                  "option name Blend type string default 0.8\n"
                  "option name Depth type spin default 1 min 1 max 5000\nugiok")
        elif command == "setoption" and words[1] != "Depth":
            name = " ".join(words[1:-2])
            values[name] = type(BEST[name])(words[-1])
        elif command == "isready":
            if sys.argv[1:] == [str(values["Aim High"])]:
                return
            print("readyok")
        elif command == "position":
            moves = words[words.index("moves") + 1:] if "moves" in words else []
        elif command == "go":
            print("bestmove", choose(moves, values))
        elif command == "quit":
            return
        sys.stdout.flush()


main()
