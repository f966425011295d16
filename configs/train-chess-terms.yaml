# The run that made games/chess/weights.txt.
game: chess
seed: 1
train: {model: terms, weights: none, generations: 3, games: 2400, nodes: 2500, random_plies: 8, result_share: 0.2}
