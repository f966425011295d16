# A minute of training, after which the solver orders the moves of 6 by 6 Othello far better.
game: othello
options: {size: 6}
seed: 1
train: {weights: classic, minutes: 1, margin_share: 1}
