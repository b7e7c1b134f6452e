sources += files(
  'bank.c',
  'export.c',
  'readings.c',
  'season.c',
  'stream.c',
  'watch.c',
)
kernel_sources += files('bank_kernel.c')
