sources += files(
  'baselines.c',
  'detector_loss.c',
  'detector_training.c',
  'feature_evidence.c',
  'features.c',
  'generator.c',
  'generator_odds.c',
  'model.c',
  'model_builtin.c',
  'network.c',
  'network_float.c',
  'network_int8.c',
  'profile.c',
)
network_kernel = files('network_kernel.c')
kernel_sources += network_kernel

sources += custom_target(
  input: 'weights.safetensors',
  output: 'weights.c',
  command: [find_program('embed_weights.py'), '@INPUT@', '@OUTPUT@'],
)
