# The run that made games/backgammon/network.txt.
game: backgammon
seed: 1
train: {weights: classic, width: 128, generations: 30, games: 16000, passes: 5}
