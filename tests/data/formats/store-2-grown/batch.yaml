game: tictactoe
seed: 1
players: ["random:name=a", "random:name=b", "random:name=c"]
match: {games: 2}
