sources += files(
  'forecaster.c',
  'forecaster_training.c',
  'rehearsal.c',
  'thresholds.c',
)
