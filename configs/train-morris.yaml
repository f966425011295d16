# The run that made games/morris/network.bin.
game: morris
seed: 1
train: {weights: none, minutes: 10}
