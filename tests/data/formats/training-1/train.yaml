game: chess
seed: 1
train: {model: terms, weights: none, generations: 1, games: 4, nodes: 100, concurrency: 1, result_share: 0.2}
