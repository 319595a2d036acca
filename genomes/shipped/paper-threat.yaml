version: 1
name: paper-threat
description: The base scheme with the threatening drive and full sight (Kofman et al., 3.6).
mind: rules
genes:
  radius: 7
  nerve: base
  ordering: both
  threatening: true
