sources += files(
  'cpu.c',
  'options.c',
  'order.c',
  'parallel.c',
  'pool.c',
  'random.c',
  'series.c',
  'sort.c',
  'status.c',
  'version.c',
)
