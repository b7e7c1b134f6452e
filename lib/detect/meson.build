sources += files(
  'baselines.c',
  'copies.c',
  'detect.c',
  'detect_checks.c',
  'detection.c',
  'profile.c',
  'features.c',
  'model.c',
  'model_builtin.c',
  'network.c',
  'network_float.c',
  'network_int8.c',
  'feature_evidence.c',
)
network_kernel = files('network_kernel.c')
kernel_sources += network_kernel

sources += custom_target(
  input: 'weights.safetensors',
  output: 'weights.c',
  command: [find_program('embed_weights.py'), '@INPUT@', '@OUTPUT@'],
)
