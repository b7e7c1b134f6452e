sources += files('batch.c', 'breaks.c', 'dependence.c', 'fit.c', 'spline.c')
