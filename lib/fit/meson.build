sources += files('batch.c', 'fit.c', 'spline.c')
