sources += files(
  'channel.c',
  'choice.c',
  'common.c',
  'evidence.c',
  'joint.c',
  'shared.c',
  'table.c',
  'team.c',
)
