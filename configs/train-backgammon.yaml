# The run whose last generation is games/backgammon/network.bin.
game: backgammon
seed: 1
train: {weights: classic, width: 256, generations: 22, games: 30000, passes: 3, positions: 16000000}
