sources += files('batch.c', 'breaks.c', 'fit.c', 'spline.c')
