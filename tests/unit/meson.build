# The folders mirror lib/. Each adds {name: sources} to unit_tests.
unit_tests = {}

subdir('core')
subdir('expand')
subdir('nn')
subdir('network')
subdir('analysis')
subdir('regress')
subdir('forecast')
subdir('model')
subdir('scan')
subdir('joint')
subdir('stream')
subdir('spline')

foreach name, test_sources : unit_tests
  test(name, executable('test_' + name, test_sources, dependencies: check_runner_dep),
    suite: 'unit',
    workdir: meson.project_source_root(),
    timeout: 900,
  )
endforeach
