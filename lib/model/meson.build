sources += files(
  'cells.c',
  'dynamics.c',
  'estimate.c',
  'model.c',
  'nodes.c',
  'prior.c',
  'regressors.c',
  'smoother.c',
  'smoothing.c',
  'start.c',
  'track.c',
)
kernel_sources += files('gram_kernel.c', 'lanes_kernel.c', 'passes_kernel.c')
