# The run that made games/checkers/weights.txt.
game: checkers
seed: 1
train: {model: terms, weights: none, generations: 4, games: 3000, nodes: 1500, random_plies: 8, result_share: 0.2}
