# The run that made games/go/network.bin. After train-go.yaml, it teaches the policy the visits of mcts:
#   plyboard train configs/train-go-2.yaml --out go-run-2
game: go
seed: 2
train: {weights: ../go-run/weights, minutes: 4, generations: 2, searcher: mcts, options: {playouts: 0}, match_share: 0}
