unit_tests += {
  'jump_network': files('test_jump_network.c'),
  'layers': files('test_layers.c'),
}
