version: 1
name: paper-base
description: The base scheme of Kofman et al., 2.2. Capture, flee, stay safe, take turns.
mind: rules
genes:
  radius: 2
  nerve: base
  ordering: both
