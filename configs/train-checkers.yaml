# The first of the two runs that made games/checkers/network.bin. From the folder above:
#   plyboard train configs/train-checkers.yaml --out checkers-run
game: checkers
seed: 1
train: {model: network, weights: classic, width: 128, nodes: 300, generations: 18, games: 3600}
