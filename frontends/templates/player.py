"""A player for any game, to be made into your own. It takes a win if it sees one, and otherwise
moves at random."""

import random

from plyboard import Move, Player, State


class MyNamePlayer(Player):
    name = "my_name"
    help = "Takes a win if it sees one"

    def begin_game(self, state: State, side: int, seed: int) -> None:
        self.side = side
        self.random = random.Random(seed)  # so that a batch can be repeated

    def take_turn(self, state: State, seconds: float | None) -> Move:
        moves = state.legal_moves()
        for move in moves:
            state.push(move)
            wins = state.winner == self.side
            state.pop()
            if wins:
                return move
        return self.random.choice(moves)
