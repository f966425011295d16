# The run that made games/gomoku/network.bin.
game: gomoku
seed: 1
train: {weights: none, minutes: 10, shapes: lines, width: 32, lambda: 0.75, movetime: 10}
