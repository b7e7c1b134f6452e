sources += files('curve.c', 'evaluate.c', 'knots.c', 'smoothing.c', 'solver.c', 'sums.c')
