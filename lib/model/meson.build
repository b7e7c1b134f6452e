sources += files(
  'dynamics.c',
  'estimate.c',
  'model.c',
  'nodes.c',
  'prior.c',
  'regressors.c',
  'smoother.c',
  'smoothing.c',
  'start.c',
)
kernel_sources += files('lanes_kernel.c', 'passes_kernel.c')
