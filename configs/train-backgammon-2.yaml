# Goes on from the network of train-backgammon.yaml. Its last generation is
# games/backgammon/network.bin, which gains 0.014 points a game on that one.
game: backgammon
seed: 2
train: {width: 256, generations: 14, games: 30000, passes: 3, positions: 16000000}
