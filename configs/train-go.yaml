# The first of the two runs that made games/go/network.bin. From the folder above:
#   plyboard train configs/train-go.yaml --out go-run
game: go
seed: 1
train: {weights: none, minutes: 30, generations: 20, shapes: blocks, margin_share: 0.5, match_share: 0}
