unit_tests += {
  'forecaster': files('test_forecaster.c'),
  'jump_network': files('test_jump_network.c'),
  'regions': files('test_regions.c'),
  'regressor': files('test_regressor.c'),
}
