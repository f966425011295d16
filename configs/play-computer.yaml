# You against the computer, with five minutes each and two more seconds a move:
#   plyboard play --config configs/play-computer.yaml
game: chess
clock: 300+2
players:                    # the first plays White
  - {name: You, type: human}
  - {name: Plyboard, type: computer, level: 4}
