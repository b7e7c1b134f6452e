sources += files('season.c')
