game: tictactoe
seed: 1
train: {generations: 1, games: 200, nodes: 20, width: 32, concurrency: 1}
