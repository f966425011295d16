# The run that made games/checkers/network.bin. After train-checkers.yaml, from the folder above:
#   plyboard train configs/train-checkers-2.yaml --out checkers-run-2
game: checkers
seed: 1
train: {weights: ../checkers-run/weights, minutes: 15}
