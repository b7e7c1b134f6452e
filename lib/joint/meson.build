sources += files(
  'channel.c',
  'choice.c',
  'common.c',
  'drift.c',
  'evidence.c',
  'finish.c',
  'gather.c',
  'joint.c',
  'menu.c',
  'range.c',
  'scores.c',
  'shared.c',
  'table.c',
  'team.c',
  'votes.c',
)
kernel_sources += files('tally_kernel.c')
