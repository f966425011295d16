# The run that made games/connect4/network.txt.
game: connect4
seed: 1
train: {weights: classic, generations: 14, games: 8000}
