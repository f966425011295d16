game: tictactoe
seed: 1
players: [random, random, random, random, random]
match: {format: knockout, games: 2}
