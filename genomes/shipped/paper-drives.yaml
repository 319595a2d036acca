version: 1
name: paper-drives
description: 'Evolved in 200 generations. Fresh games against stockfish:depth=4,pick=2-3: 48 won, 120 drawn, 32 lost.'
mind: drives
kinds:
  pawn:
    radius: 3
    imminent_danger: 54.59
    hunger: 3.8
    turn: 2.37
    protection: -10.51
    capture: 100
    favorable_capture: 100
    unfavorable_capture: -1.35
    dangerous_move: -21.83
    defended_move: -22.38
    approach_enemy_king: 21.57
    approach_own_king: 31.37
    approach_dearest_enemy: -48.05
  knight:
    radius: 5
    imminent_danger: 81.99
    hunger: 0
    turn: 2.25
    protection: -19.15
    capture: 91.97
    favorable_capture: 100
    unfavorable_capture: 12.41
    dangerous_move: -86.63
    defended_move: 0.73
    approach_enemy_king: 56.21
    approach_own_king: 42.84
    approach_dearest_enemy: 100
  bishop:
    radius: 6
    imminent_danger: 99.2
    hunger: 0
    turn: 3.41
    protection: -32.22
    capture: 100
    favorable_capture: 96.76
    unfavorable_capture: -0.56
    dangerous_move: -74.03
    defended_move: 4.18
    approach_enemy_king: 100
    approach_own_king: 6.26
    approach_dearest_enemy: 10.99
  rook:
    radius: 6
    imminent_danger: 100
    hunger: 0
    turn: 2.27
    protection: -94.06
    capture: 73.26
    favorable_capture: 100
    unfavorable_capture: -39.56
    dangerous_move: -69.67
    defended_move: -17.96
    approach_enemy_king: 41.83
    approach_own_king: 12.77
    approach_dearest_enemy: 16.34
  queen:
    radius: 7
    imminent_danger: 100
    hunger: 0.85
    turn: 2.41
    protection: 0.99
    capture: 100
    favorable_capture: 98.24
    unfavorable_capture: -57.54
    dangerous_move: -100
    defended_move: -100
    approach_enemy_king: 93.13
    approach_own_king: -2.56
    approach_dearest_enemy: 93.83
  king:
    radius: 4
    imminent_danger: -9.06
    hunger: 0
    turn: 2.84
    protection: -37.07
    capture: 100
    favorable_capture: -0.56
    unfavorable_capture: -2.97
    dangerous_move: 24.32
    defended_move: -59.3
    approach_enemy_king: 76.49
    approach_own_king: 52.74
    approach_dearest_enemy: 14.74
origin:
  command: swarmlab evolve --out paper-drives --name paper-drives --preset cma --mind drives --scope kinds --warmup 10:paper-base --warmup 70:stockfish:depth=2,pick=2-3 --opponent stockfish:depth=4,pick=2-3 --skill-every 0 --rules standard --aim wins --margin 0.1 --generations 200 --population 100 --games 2 --confirm 200 --seed 2
  seed: 2
