# The run that made games/checkers/network.txt.
game: checkers
seed: 1
train: {model: network, weights: classic, width: 128, nodes: 300, generations: 18, games: 3600}
