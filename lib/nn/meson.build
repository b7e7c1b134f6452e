sources += files(
  'activation.c',
  'adam.c',
  'conv.c',
  'file.c',
  'lock.c',
  'matrix.c',
  'model_reader.c',
  'model_writer.c',
)
