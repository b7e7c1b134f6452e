check = dependency('check', required: get_option('tests'), include_type: 'system')
if not check.found()
  subdir_done()
endif

test_include = include_directories('.')
subdir('support')
subdir('unit')
subdir('bench')
subdir('abi')
if host_machine.system() != 'darwin' # whose linker cannot wrap functions
  subdir('faults')
endif
subdir('fuzz')
