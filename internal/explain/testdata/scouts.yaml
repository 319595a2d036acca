version: 1
mind: rules
genes: {radius: 2, long_range: true}
