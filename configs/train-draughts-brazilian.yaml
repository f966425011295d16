# The run that made games/draughts/network-brazilian.bin.
game: draughts
options: {variant: brazilian}
seed: 1
train: {weights: none, minutes: 5, width: 64, nodes: 300, lambda: 0.8}
