sources += files(
  'activation.c',
  'adam.c',
  'conv.c',
  'file.c',
  'json.c',
  'jump_block.c',
  'jump_network.c',
  'matrix.c',
  'model_reader.c',
  'model_writer.c',
  'scaling.c',
)
