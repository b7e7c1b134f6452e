sources += files(
  'links.c',
  'neighbours.c',
  'points.c',
  'regions.c',
  'regressor.c',
  'regressor_fit.c',
  'regressor_training.c',
  'sides.c',
)
