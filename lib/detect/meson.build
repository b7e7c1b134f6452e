sources += files(
  'baselines.c',
  'profile.c',
)
