unit_tests += {
  'regions': files('test_regions.c'),
  'regressor': files('test_regressor.c'),
}
