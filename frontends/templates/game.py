"""A pawn race, to be made into your own game. A pawn steps forward or diagonally forward, and
captures only diagonally. The first to reach the far row wins, and a side with no move loses.
The board kit derives the rest: position text, notation, hashes, drawing and features."""

from plyboard import FIRST, SECOND, BoardGame, BoardMove, Equipment, Grid, Outcome, PieceKind

PAWN = 0  # a kind of piece is its place in the list of pieces


class MyNameRules(BoardGame):
    name = "my_name"
    help = "Race a pawn to the far row"
    how_to_move = "Type a pawn's cell and where it goes, such as b2b3."
    board = Grid(5, 5)
    equipment = Equipment(pieces=[PieceKind("pawn", "wb")], facing="opposite", separator="",
                          checkered=True)

    def set_up(self) -> None:
        self.place(PAWN, FIRST, self.rows(0, 1))
        self.place(PAWN, SECOND, self.rows(3, 4))

    def moves(self, moves: list[BoardMove]) -> None:
        self.add_steps(moves, self.own(), self.forward(), self.empty())
        self.add_steps(moves, self.own(), [self.forward_left(), self.forward_right()], ~self.own())

    def outcome(self) -> Outcome | None:
        if self.enemy() & self.home_row(self.to_move()):
            return Outcome.win(self.waiting(), "a pawn got through")
        return None

    def evaluate(self) -> int:
        """Optional: how well the mover stands, in hundredths of a pawn."""
        return 100 * (len(self.own()) - len(self.enemy()))
