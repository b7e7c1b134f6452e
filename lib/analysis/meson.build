sources += files(
  'batch.c',
  'copies.c',
  'detect.c',
  'detect_checks.c',
  'detection.c',
  'fit.c',
  'spline.c',
)
