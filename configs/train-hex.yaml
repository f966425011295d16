# The run that made games/hex/network.bin.
game: hex
seed: 1
train: {weights: none, minutes: 10, shapes: blocks, movetime: 10}
