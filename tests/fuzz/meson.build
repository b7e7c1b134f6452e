# Each target runs on its folder of inputs and on seeded changes of them. Without libFuzzer,
# replay.c makes those changes blindly. docs/limits.md describes the long runs.
series_sources = ['series_case.c', 'series_checks.c', 'series_options.c', 'series_print.c']
fuzz_targets = {
  'series': {
    'sources': series_sources,
    'inputs': 'tests/fuzz/series_inputs',
    'runs': 1000,
  },
  'joint': {'sources': series_sources, 'inputs': 'tests/fuzz/joint_inputs', 'runs': 400},
  'model': {'sources': [], 'inputs': 'tests/models', 'runs': 6000},
  'stream': {'sources': [], 'inputs': 'tests/fuzz/stream_inputs', 'runs': 1200},
}

foreach name, target : fuzz_targets
  arguments = ['-runs=@0@'.format(target['runs'])]
  sources = ['fuzz_' + name + '.c', 'input.c'] + target['sources']
  if get_option('libfuzzer')
    # The first folder takes new inputs, and the prefix those that fail.
    found = meson.current_build_dir() / name + '_found'
    run_command('mkdir', '-p', found, check: true)
    arguments += ['-seed=1', '-timeout=60', '-artifact_prefix=' + found + '-', found]
  else
    sources += 'replay.c'
  endif
  test('fuzz_' + name,
    executable('fuzz_' + name, sources,
      link_args: get_option('libfuzzer') ? ['-fsanitize=fuzzer'] : [],
      dependencies: jumpfit_internal_dep,
    ),
    args: arguments + [target['inputs']],
    suite: 'fuzz',
    workdir: meson.project_source_root(),
    timeout: 900,
  )
endforeach
