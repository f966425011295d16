# The run that made games/shogi/network.bin.
game: shogi
seed: 1
train: {weights: none, minutes: 40, width: 128, nodes: 300, lambda: 0.8}
