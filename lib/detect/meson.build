sources += files(
  'baselines.c',
  'detect.c',
  'detect_checks.c',
  'detection.c',
  'profile.c',
)
