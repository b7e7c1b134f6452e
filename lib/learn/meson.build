sources += files(
  'forecaster.c',
  'forecaster_training.c',
  'jump_network.c',
  'links.c',
  'neighbours.c',
  'points.c',
  'regions.c',
  'regressor.c',
  'regressor_training.c',
  'scaling.c',
  'sides.c',
  'thresholds.c',
)
