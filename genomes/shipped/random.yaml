version: 1
name: random
description: Any legal move, each as likely as the next (Kofman et al., 3.1).
mind: rules
genes:
  radius: 0
  indifferent: true
