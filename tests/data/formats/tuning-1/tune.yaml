game: tictactoe
seed: 1
players: [erring]
tune:
  games: 20
  parameters:
    x: {start: 20, min: 0, max: 100}
    y: {start: 0.5, min: -1, max: 1, step: 0.3}
