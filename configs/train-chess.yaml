# One more round for games/chess/network.bin, which came from rounds like this. Its first was afresh:
# `weights: classic, width: 128, activation: squared, weight_decay: 0.2`, at the default rate.
# It needs about 400 bytes of memory for each position. From the folder above, with the lines of
# chess's book as the openings:
#   sed -n 's/^[0-9][^|]*|\([^|]*\).*/[Event "?"]\1*/p' games/chess/book.txt > lines.pgn
#   plyboard match configs/chess-self-play.yaml --set match.openings.file=lines.pgn --out chess-games
#   plyboard train configs/train-chess.yaml --out chess-run
game: chess
seed: 1
train: {model: network, records: ../chess-games/games.pgn, positions: 45000000,
        passes: 2, rate: 0.0003, weight_decay: 0.03, generations: 1, games: 200}
