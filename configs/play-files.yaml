# Two lists of moves played against each other:
#   plyboard play --config configs/play-files.yaml
game: chess
players:                    # paths are relative to this file
  - {name: Scholar, type: file, path: moves/white.txt}
  - {name: Beginner, type: file, path: moves/black.txt}
