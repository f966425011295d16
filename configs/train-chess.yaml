# The fit that made games/chess/network.bin, afresh. Its games came from several batches like this
# one, each played by the best network so far.
# It needs about 400 bytes of memory for each position. From the folder above:
#   plyboard match configs/chess-self-play.yaml --out chess-games
#   plyboard train configs/train-chess.yaml --out chess-run
game: chess
seed: 1
train: {model: network, weights: classic, records: ../chess-games/games.pgn, positions: 45000000,
        width: 128, activation: squared, passes: 4, weight_decay: 0.2, generations: 1, games: 200}
