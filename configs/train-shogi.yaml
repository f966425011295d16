# An hour's run for games/shogi/network.bin.
game: shogi
seed: 1
train: {weights: none, minutes: 60, width: 128, nodes: 300, lambda: 0.8}
