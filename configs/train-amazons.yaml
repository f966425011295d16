# The run that made games/amazons/network.bin.
game: amazons
seed: 1
train: {weights: none, minutes: 10}
