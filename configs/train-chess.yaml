# The first of the two runs that made games/chess/network.txt. From the folder above:
#   plyboard match configs/chess-self-play.yaml --out chess-games
#   plyboard train configs/train-chess.yaml --out chess-run
game: chess
seed: 1
train: {model: network, weights: classic, records: ../chess-games/games.pgn, positions: 30000000,
        width: 128, passes: 14, generations: 1, games: 2000}
