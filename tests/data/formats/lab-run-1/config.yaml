{
  "game": "tictactoe",
  "match": {
    "games": 4,
    "concurrency": 1
  },
  "each": {
    "movetime": 100
  }
}
