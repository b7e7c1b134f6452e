sources += files('expansion.c', 'quadrature.c', 'samples.c')
