sources += files(
  'channel.c',
  'choice.c',
  'common.c',
  'evidence.c',
  'joint.c',
  'ramps.c',
  'shared.c',
  'table.c',
  'team.c',
)
