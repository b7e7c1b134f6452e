sources += files(
  'dynamics.c',
  'estimate.c',
  'model.c',
  'nodes.c',
  'prior.c',
  'smoother.c',
  'smoothing.c',
  'waves.c',
)
kernel_sources += files('lanes_kernel.c', 'passes_kernel.c')
