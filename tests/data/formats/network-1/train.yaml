game: connect4
options: {width: 4, height: 4}
seed: 1
train: {weights: none, generations: 1, games: 20, nodes: 10, width: 32}
