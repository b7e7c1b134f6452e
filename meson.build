project('jumpfit', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.1',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized', 'optimization=3'],
)

cc = meson.get_compiler('c')
# Nothing reads errno or traps after arithmetic. Saying so changes no value, and lets loops with
# comparisons and square roots vectorise.
add_project_arguments('-D_XOPEN_SOURCE=700', '-fno-math-errno', '-fno-trapping-math', language: 'c')
if host_machine.system() == 'darwin'
  # Under _XOPEN_SOURCE alone, its headers hide _SC_NPROCESSORS_ONLN.
  add_project_arguments('-D_DARWIN_C_SOURCE', language: 'c')
endif
# Clang would fuse multiplications and additions in some kernels only, and their bits would differ.
add_project_arguments('-ffp-contract=off', language: 'c')
add_project_arguments(
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  language: 'c',
)

public_include = include_directories('include')
libm = cc.find_library('m', required: false)
threads = dependency('threads')
openblas = dependency('openblas', include_type: 'system')
packages = [openblas, dependency('libcjson', include_type: 'system')]
# Debian splits LAPACKE off; conda-forge and Homebrew leave it in OpenBLAS.
if not cc.has_function('LAPACKE_dpptrf_work', prefix: '#include <lapacke.h>', dependencies: openblas)
  packages = [dependency('lapacke', include_type: 'system')] + packages
endif
dependencies = packages + [threads, libm]

subdir('lib')

if get_option('wheel')
  subdir('python')
  subdir_done()
endif

install_subdir('include/jumpfit', install_dir: get_option('includedir'), install_tag: 'devel')
subdir('packaging')
subdir('examples')

if get_option('tests').allowed()
  subdir('tests')
endif
