unit_tests += {
  'forecaster': files('test_forecaster.c'),
}
