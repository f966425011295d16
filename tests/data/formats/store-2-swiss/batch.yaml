game: tictactoe
seed: 1
players: [random, random, random, random, random, random, random, random, random]
match: {format: swiss, rounds: 7, games: 1}
