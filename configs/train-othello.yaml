# The run that made games/othello/network.txt.
game: othello
seed: 1
train: {weights: classic, minutes: 10}
