version: 1
name: scouts
description: Every gene of the rules mind, with overrides.
mind: rules
genes:
  radius: 3
  nerve: courageous
  ordering: turn
  long_range: true
  threatening: true
  indifferent: false
kinds:
  knight:
    radius: 5
    nerve: cautious
pieces:
  king-knight:
    radius: 1
