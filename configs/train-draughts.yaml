# The run that made games/draughts/network.bin.
game: draughts
seed: 1
train: {weights: none, minutes: 25, width: 128, nodes: 300, lambda: 0.8}
