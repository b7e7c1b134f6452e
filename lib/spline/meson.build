sources += files(
  'amplitudes.c',
  'b_spline.c',
  'basis.c',
  'build.c',
  'curve.c',
  'evaluate.c',
  'ridge.c',
  'two_sided.c',
)
