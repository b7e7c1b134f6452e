sources += files(
  'cpu.c',
  'flat.c',
  'options.c',
  'order.c',
  'parallel.c',
  'pool.c',
  'random.c',
  'series.c',
  'sort.c',
  'stage.c',
  'status.c',
  'version.c',
)
