sources += files('adapt.c', 'curve.c', 'evaluate.c', 'knots.c', 'sampling.c', 'smoothing.c', 'solver.c', 'sums.c')
