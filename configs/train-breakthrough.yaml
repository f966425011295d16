# The run that made games/breakthrough/network.bin.
game: breakthrough
seed: 1
train: {weights: none, minutes: 10, nodes: 60}
