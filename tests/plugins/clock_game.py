"""A pawn ending with a clock so short that it decides many games, and that draws before a win on
the same ply counts. With the option `lopsided`, it breaks the symmetry that it declares."""

from plyboard import (EIGHT_WAYS, FIRST, SECOND, BoardGame, Counter, Equipment, Grid, Option,
                      Outcome, PieceKind, Repetition)

KING, PAWN = 0, 1
LIMIT = 4


class Hurry(BoardGame):
    name = "hurry"
    board = Grid(3, 4)
    options = [Option("lopsided", False)]
    equipment = Equipment(pieces=[PieceKind("king", "Kk"), PieceKind("pawn", "Pp")],
                          counters=[Counter("quiet plies", 20, is_clock=True)],
                          symmetry="left_to_right", facing="opposite")

    def set_up(self):
        self.place(KING, FIRST, self.cells("a1"))
        self.place(KING, SECOND, self.cells("c4"))

    def moves(self, moves):
        barred = self.own() | self.cells("a2 a3") if self.settings["lopsided"] else self.own()
        self.add_steps(moves, self.own(KING), EIGHT_WAYS, ~barred)
        self.add_steps(moves, self.own(PAWN), self.forward(), self.empty())

    def play(self, move):
        is_quiet = move.to in self.empty() and move.origin in self.own(KING)
        self.set_counter(0, self.counter(0) + 1 if is_quiet else 0)
        self.apply(move)
        self.end_turn()

    def outcome(self):
        if self.counter(0) >= LIMIT:
            return Outcome.draw("too slow")
        if not self.own(KING) or self.enemy(KING) & self.cells("b2 b3") and self.enemy(PAWN):
            return Outcome.win(self.waiting(), "the king is caught, or has the centre")

    def repetition(self):
        return Repetition(self.counter(0))
