# The first run for backgammon. train-backgammon-2.yaml goes on from its last generation.
game: backgammon
seed: 1
train: {weights: classic, width: 256, generations: 22, games: 30000, passes: 3, positions: 16000000}
