# The run that made games/xiangqi/network.bin.
game: xiangqi
seed: 1
train: {weights: none, minutes: 45, width: 128, nodes: 300, lambda: 0.8}
