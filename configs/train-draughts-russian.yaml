# The run that made games/draughts/network-russian.bin.
game: draughts
options: {variant: russian}
seed: 1
train: {weights: none, minutes: 5, width: 64, nodes: 300, lambda: 0.8}
