# The run that made games/othello/network.bin.
game: othello
seed: 1
train: {weights: classic, minutes: 45, width: 192, nodes: 400, lambda: 0.75, margin_share: 1, match_share: 0.07}
