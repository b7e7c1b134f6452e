# The library under hostile conditions. Each program may wrap some of the C library's functions.
fault_tests = {
  'interruptions': ['malloc', 'calloc', 'strdup', 'free', 'pthread_create', 'fsync'],
  'openblas': ['openblas_get_config', 'openblas_get_parallel'],
  'saving': ['write', 'fsync', 'close', 'rename'],
  'stream_memory': ['malloc', 'calloc'],
  'threads': [],
}

# The sanitizers need unlimited address space, and their allocators can hang a forked child.
if get_option('b_sanitize') == 'none'
  fault_tests += {
    'fork': ['cblas_sgemm', 'cblas_dtpsv', 'LAPACKE_dpptrf_work', 'cJSON_ParseWithLengthOpts'],
    'limits': [],
  }
endif

fault_needs = []
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  fault_tests += {'locale': []}
  fault_needs += custom_target(
    output: 'comma',
    command: [localedef, '-i', 'de_DE', '-f', 'ISO-8859-15', '@OUTPUT@'],
    build_by_default: true,
  )
else
  test('locale', find_program('sh'), args: ['-c', 'exit 77'], suite: 'faults')
endif

jobs = static_library('jobs', 'jobs.c', dependencies: check_runner_dep)

foreach name, wrapped : fault_tests
  wrap_arguments = []
  foreach function : wrapped
    wrap_arguments += '-Wl,--wrap=' + function
  endforeach
  program = executable('test_' + name, 'test_' + name + '.c',
    link_with: jobs,
    link_args: wrap_arguments,
    dependencies: check_runner_dep,
  )
  test(name, program,
    # Empty counts give OpenBLAS its default, a thread for each core.
    env: {'OPENBLAS_NUM_THREADS': '', 'OMP_NUM_THREADS': '', 'LOCPATH': meson.current_build_dir()},
    depends: fault_needs,
    suite: 'faults',
    workdir: meson.project_source_root(),
    timeout: 900,
  )
endforeach
