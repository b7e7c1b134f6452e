sources += files(
  'batch.c',
  'copies.c',
  'covariates.c',
  'detect.c',
  'detect_checks.c',
  'detection.c',
  'fit.c',
  'repair.c',
  'segments.c',
  'spline.c',
  'spline_fields.c',
)
