sources += files('interval.c', 'scan.c', 'season.c')
