sources += files(
  'cpu.c',
  'cycle.c',
  'flat.c',
  'lock.c',
  'marks.c',
  'options.c',
  'order.c',
  'parallel.c',
  'pool.c',
  'random.c',
  'resolution.c',
  'series.c',
  'sort.c',
  'stage.c',
  'status.c',
  'version.c',
)
kernel_sources += files('spectrum_kernel.c')
