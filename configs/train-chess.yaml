# The run that made tests/bench/chess-network.txt. First, from the folder above:
#   plyboard match configs/chess-self-play.yaml --out chess-games
game: chess
seed: 1
train: {model: network, weights: classic, records: ../chess-games/games.pgn, positions: 30000000,
        width: 128, passes: 14, generations: 1, games: 2000}
