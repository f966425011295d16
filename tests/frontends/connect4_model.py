"""Connect four the slow and obvious way, to check the plugin and the solver against.
A board is a tuple of columns, each a string of its discs from the bottom."""

from functools import cache


def size_options(width, height):
    return "--option", f"width={width}", "--option", f"height={height}"


def drop(board, column):
    disc = "xo"[sum(map(len, board)) % 2]
    return board[:column] + (board[column] + disc,) + board[column + 1:]


def made_four(board, column):
    """Whether the top disc of that column is in a line of four."""
    row = len(board[column]) - 1

    def run_length(across, up):
        x, y, length = column + across, row + up, 0
        while 0 <= x < len(board) and 0 <= y < len(board[x]) and board[x][y] == board[column][row]:
            x, y, length = x + across, y + up, length + 1
        return length

    return any(run_length(across, up) + run_length(-across, -up) >= 3
               for across, up in [(1, 0), (0, 1), (1, 1), (1, -1)])


def open_columns(board, height):
    return [column for column, discs in enumerate(board) if len(discs) < height]


def text(board, height):
    rows = ("".join(discs.ljust(height, ".")[row] for discs in board) for row in range(height))
    return "/".join(reversed(list(rows))) + " " + "xo"[sum(map(len, board)) % 2]


def unfinished_game(width, height, plies, random):
    """The columns played and the board, after random moves none of which wins."""
    played, board = "", ("",) * width
    while len(played) < plies:
        quiet = [c for c in open_columns(board, height) if not made_four(drop(board, c), c)]
        if quiet:
            column = random.choice(quiet)
            played, board = played + str(column + 1), drop(board, column)
        else:
            played, board = "", ("",) * width
    return played, board


def move_score(board, height, column):
    """1000 less the plies to a win, the negative of that for a loss, or 0."""
    after = drop(board, column)
    if made_four(after, column):
        return 999
    reply = score(after, height)
    return -reply + (reply > 0) - (reply < 0)


@cache
def score(board, height):
    return max((move_score(board, height, c) for c in open_columns(board, height)), default=0)
