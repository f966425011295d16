# An hour's run for games/draughts/network.bin.
game: draughts
seed: 1
train: {weights: none, minutes: 60, width: 128, nodes: 300, lambda: 0.8}
