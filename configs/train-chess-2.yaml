# The run that made games/chess/network.txt. After train-chess.yaml, from the folder above:
#   plyboard match configs/chess-self-play-2.yaml --out chess-games-2
#   plyboard train configs/train-chess-2.yaml --out chess-run-2
game: chess
seed: 2
train: {model: network, weights: ../chess-run/weights, records: ../chess-games-2/games.pgn,
        positions: 30000000, passes: 12, generations: 1, games: 2000}
