version: 1
name: paper-evolved
description: 'Evolved in 90 generations. Fresh games against stockfish:depth=5,pick=2-3: 102 won, 44 drawn, 54 lost.'
mind: rules
kinds:
  pawn:
    radius: 7
    nerve: courageous
    ordering: hunger
    long_range: true
    threatening: true
    indifferent: false
  knight:
    radius: 7
    nerve: courageous
    ordering: turn
    long_range: true
    threatening: true
    indifferent: false
  bishop:
    radius: 7
    nerve: cautious
    ordering: none
    long_range: false
    threatening: true
    indifferent: false
  rook:
    radius: 7
    nerve: courageous
    ordering: none
    long_range: false
    threatening: true
    indifferent: false
  queen:
    radius: 6
    nerve: courageous
    ordering: none
    long_range: true
    threatening: true
    indifferent: false
  king:
    radius: 7
    nerve: courageous
    ordering: none
    long_range: false
    threatening: false
    indifferent: false
origin:
  command: swarmlab evolve --out paper-evolved --name paper-evolved --preset cma --mind rules --scope kinds --warmup 4:paper-base --warmup 50:stockfish:depth=3,pick=2-3 --opponent stockfish:depth=5,pick=2-3 --skill-every 0 --rules standard --aim wins --margin 0.1 --generations 90 --population 60 --games 2 --confirm 200 --seed 3
  seed: 3
