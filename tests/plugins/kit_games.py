"""Games in Python. The first five have the same rules as shipped ones, to be compared with them."""

import plyboard
from plyboard import (EIGHT_WAYS, FIRST, PASS, SECOND, BoardGame, Cells, Counter, Equipment, Graph,
                      Grid, Hexagons, InputError, Intersections, Option, Outcome, PieceKind,
                      Repetition)


class Breakthrough(BoardGame):
    name = "py-breakthrough"
    board = Grid(8, 8)
    equipment = Equipment(pieces=[PieceKind("pawn")], symmetry="left_to_right", facing="opposite",
                          separator="")

    def set_up(self):
        self.place(0, FIRST, self.rows(0, 1))
        self.place(0, SECOND, self.rows(6, 7))

    def moves(self, moves):
        self.add_steps(moves, self.own(), self.forward(), self.empty())
        self.add_steps(moves, self.own(), [self.forward() + self.left(), self.forward_right()],
                       ~self.own())

    def outcome(self):
        if self.enemy() & self.home_row(self.to_move()):
            return Outcome.win(self.waiting(), "a pawn broke through")


class Amazons(BoardGame):
    name = "py-amazons"
    board = Grid(10, 10)
    equipment = Equipment(pieces=[PieceKind("amazon"), PieceKind("arrow", "x")], symmetry="fully",
                          steps=["Move an amazon", "Now shoot an arrow"])

    def set_up(self):
        self.place(0, FIRST, self.cells("a4 d1 g1 j4"))
        self.place(0, SECOND, self.cells("a7 d10 g10 j7"))

    def moves(self, moves):
        if self.turn_step() == 0:
            self.add_slides(moves, self.own(), EIGHT_WAYS, self.empty())
        else:
            reach = self.slide(Cells.of(self.last_cell()), EIGHT_WAYS, self.empty())
            self.add_placements(moves, reach, 1)

    def play(self, move):
        self.apply(move)
        self.end_turn() if self.turn_step() else self.go_on()


class Morris(BoardGame):
    name = "py-morris"
    board = Graph("a1-d1-g1 b2-d2-f2 c3-d3-e3 a4-b4-c4 e4-f4-g4 c5-d5-e5 b6-d6-f6 a7-d7-g7 "
                  "a1-a4-a7 b2-b4-b6 c3-c4-c5 d1-d2-d3 d5-d6-d7 e3-e4-e5 f2-f4-f6 g1-g4-g7")
    equipment = Equipment(pieces=[PieceKind("man", in_hand=9)], symmetry="fully",
                          counters=[Counter("plies without a mill", 100, is_clock=True)],
                          steps=["", "Now remove a man"])

    def men_left(self, side):
        return len(self.pieces(side)) + self.in_hand(side)

    def moves(self, moves):
        if self.turn_step():
            self.add_removals(moves, self.enemy() - self.whole_lines(self.enemy()) or self.enemy())
        elif self.in_hand(self.to_move()):
            self.add_placements(moves, self.empty())
        else:
            flies = self.men_left(self.to_move()) == 3
            for man in self.own():
                reach = self.all() if flies else self.adjacent(Cells.of(man))
                self.add_moves(moves, man, reach & self.empty())

    def play(self, move):
        self.set_counter(0, self.counter(0) + 1 if move.action == "move" else 0)
        self.apply(move)
        closes_mill = not self.turn_step() and move.to in self.whole_lines(self.own())
        self.go_on() if closes_mill and self.enemy() else self.end_turn()

    def outcome(self):
        if self.men_left(self.to_move()) < 3:
            return Outcome.win(self.waiting(), "only two men are left")
        if self.counter(0) == 100:
            return Outcome.draw("fifty moves without a mill")

    def repetition(self):
        return Repetition(self.counter(0))

    def validate(self):
        if max(self.men_left(FIRST), self.men_left(SECOND)) > 9:
            raise InputError("a side has at most nine men")


class Hex(BoardGame):
    name = "py-hex"
    board = Hexagons(19, 19, resizable=True)
    equipment = Equipment(pieces=[PieceKind("stone", "xo")], named_moves=["swap"],
                          symmetry="by_half_turn", facing="crosswise", numbered_from_top=True)
    options = [Option("size", 11, min=2, max=19), Option("swap", True)]

    def set_up(self):
        last = self.settings["size"] - 1
        self.edges = [(self.row(0), self.row(last)), (self.column(0), self.column(last))]

    def moves(self, moves):
        self.add_placements(moves, self.empty())
        if self.settings["swap"] and self.to_move() == SECOND and not self.own():
            moves += [plyboard.named_move(0)] * (len(self.enemy()) == 1)

    def play(self, move):
        if move.action == "named":
            cell = self.enemy().first()
            self.clear(self.enemy())
            self.place(0, SECOND, Cells.of(self.cell(self.row_of(cell), self.column_of(cell))))
        super().play(move)

    def highlights(self):
        near, far = self.edges[self.waiting()]
        return self.group(near, self.group(far, self.enemy()))

    def outcome(self):
        if self.highlights():
            return Outcome.win(self.waiting(), "the edges are joined")


class TicTacToe(BoardGame):
    name = "py-tictactoe"
    board = Grid(3, 3)
    equipment = Equipment(pieces=[PieceKind("mark", "xo", "")], symmetry="fully")

    def moves(self, moves):
        self.add_placements(moves, self.empty())

    def outcome(self):
        if self.in_a_row(self.enemy(), 3):
            return Outcome.win(self.waiting(), "three in a row")
        if not self.empty():
            return Outcome.draw("the board is full")


class Capture(BoardGame):
    """Go's moves, scored by the stones on the board."""

    name = "py-capture"
    board = Intersections(5, 5)
    equipment = Equipment(pieces=[PieceKind("stone", "xo")], counters=[Counter("passes", 2)])

    def without_liberties(self, stones):
        return stones - self.group(self.adjacent(self.empty()), stones)

    def moves(self, moves):
        self.add_placements(moves, self.empty())
        for move in list(moves):
            after = self.copy()
            after.play(move)
            if after.without_liberties(after.enemy()):
                moves.remove(move)
        moves.append(PASS)

    def play(self, move):
        self.set_counter(0, self.counter(0) + 1 if move == PASS else 0)
        self.apply(move)
        self.clear(self.without_liberties(self.enemy()))
        self.end_turn()

    def superko_key(self):
        return self.board_hash()

    def scores(self):
        return len(self.pieces(FIRST)), len(self.pieces(SECOND)) + 0.5

    def outcome(self):
        if self.counter(0) == 2:
            first, second = self.scores()
            return Outcome.win(FIRST if first > second else SECOND, "more stones")


class Dash(BoardGame):
    """Roll a one, or twice as often a two, and run a piece that far. The first home wins."""

    name = "py-dash"
    board = Grid(2, 6)
    equipment = Equipment(counters=[Counter("die", 2)], named_moves=["1", "2"])

    def set_up(self):
        self.place(0, FIRST, self.row(0))
        self.place(0, SECOND, self.row(5))

    def chance_to_move(self):
        return self.counter(0) == 0

    def chance_weight(self, move):
        return move.to + 1

    def dice(self):
        return [] if self.chance_to_move() else [self.counter(0)]

    def moves(self, moves):
        if self.chance_to_move():
            moves += map(plyboard.named_move, (0, 1))
        else:
            self.add_steps(moves, self.own(), self.forward() * self.counter(0), ~self.own())
            moves += [] if moves else [PASS]

    def play(self, move):
        self.set_counter(0, move.to + 1 if move.action == "named" else 0)
        if move.action != "named":
            super().play(move)

    def outcome(self):
        if self.enemy() & self.home_row(self.to_move()):
            return Outcome.win(self.waiting(), "a piece is home")


class Last(plyboard.Player):
    name = "last"
    options = [Option("back", 1, min=1)]

    def __init__(self, back):
        self.back = back

    def take_turn(self, state, seconds):
        moves = state.legal_moves()
        return moves[-self.back % len(moves)]
