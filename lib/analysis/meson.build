sources += files(
  'batch.c',
  'breaks.c',
  'copies.c',
  'dependence.c',
  'detect.c',
  'detect_checks.c',
  'detection.c',
  'fit.c',
  'spline.c',
)
