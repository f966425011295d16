# The run that made games/othello/network-small.bin.
game: othello
options: {size: 6}
seed: 1
train: {weights: classic, minutes: 1, margin_share: 1}
