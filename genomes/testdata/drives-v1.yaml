version: 1
name: café
description: Every gene of the drives mind, drawn in proportion.
mind: drives
arbitration: proportional
spread: 250
genes:
  radius: 4
  imminent_danger: 20
  hunger: 0.1
  turn: 3.4
  protection: 7
  capture: 60
  favorable_capture: 90.5
  unfavorable_capture: -12.25
  dangerous_move: -45
  defended_move: 23
  approach_enemy_king: 21
  approach_own_king: -9
  approach_dearest_enemy: 34
origin:
  command: swarmlab evolve --out run
  seed: 18446744073709551615
  parents:
    - first
    - second
