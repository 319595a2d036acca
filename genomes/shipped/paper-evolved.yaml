version: 1
name: paper-evolved
description: 'Evolved in 60 generations. Fresh games against stockfish:depth=4,pick=2-3: 15 won, 59 drawn, 26 lost.'
mind: drives
kinds:
  pawn:
    radius: 7
    imminent_danger: 100
    hunger: 2.05
    turn: 1.68
    protection: 11.29
    capture: 100
    favorable_capture: 100
    unfavorable_capture: 100
    dangerous_move: -100
    defended_move: -13.88
    approach_enemy_king: -37.1
    approach_own_king: -15.08
    approach_dearest_enemy: 68.61
  knight:
    radius: 7
    imminent_danger: 100
    hunger: 1.29
    turn: 4.69
    protection: -48.7
    capture: 100
    favorable_capture: 100
    unfavorable_capture: 56.59
    dangerous_move: -100
    defended_move: -90.53
    approach_enemy_king: 97.41
    approach_own_king: 100
    approach_dearest_enemy: 100
  bishop:
    radius: 7
    imminent_danger: 100
    hunger: 0
    turn: 1.69
    protection: -65.04
    capture: 100
    favorable_capture: 100
    unfavorable_capture: 40.79
    dangerous_move: -100
    defended_move: -100
    approach_enemy_king: 58.51
    approach_own_king: -19.56
    approach_dearest_enemy: 100
  rook:
    radius: 7
    imminent_danger: 100
    hunger: 0
    turn: 3.31
    protection: -76.18
    capture: 100
    favorable_capture: 100
    unfavorable_capture: 86
    dangerous_move: -100
    defended_move: -100
    approach_enemy_king: 93.95
    approach_own_king: -8.56
    approach_dearest_enemy: 100
  queen:
    radius: 7
    imminent_danger: 100
    hunger: 0
    turn: 3.82
    protection: -0.98
    capture: 100
    favorable_capture: 100
    unfavorable_capture: 88.52
    dangerous_move: -100
    defended_move: -100
    approach_enemy_king: 41.2
    approach_own_king: 64.31
    approach_dearest_enemy: 72.65
  king:
    radius: 7
    imminent_danger: 100
    hunger: 0
    turn: 1.94
    protection: -59.3
    capture: 100
    favorable_capture: 100
    unfavorable_capture: 19.4
    dangerous_move: -100
    defended_move: -100
    approach_enemy_king: 100
    approach_own_king: 84.94
    approach_dearest_enemy: 99.67
origin:
  command: swarmlab evolve --out paper-evolved --name paper-evolved --preset cma --mind drives --scope kinds --warmup 15:paper-base --opponent stockfish:depth=4,pick=2-3 --skill-every 0 --rules standard --aim wins --margin 0.25 --generations 60 --population 96 --games 2 --confirm 100 --seed 1
  seed: 1
