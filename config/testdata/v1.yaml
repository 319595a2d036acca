# A frozen sample of version 1: every later Swarmchess must read it.
version: 1
genome: genomes/mine.yaml
stockfish: bin/stockfish
seed: 42
multipv: 3
explain: true
pace: 1500ms
move_overhead: 250ms
chess960: true
limit_strength: true
elo: 900
lichess:
  url: https://lichess.example
