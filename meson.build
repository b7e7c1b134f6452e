project('jumpfit', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.1',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized', 'optimization=3'],
)

cc = meson.get_compiler('c')
# Nothing reads errno or traps after arithmetic. Saying so changes no value, and lets loops with
# comparisons and square roots vectorise.
add_project_arguments('-D_XOPEN_SOURCE=700', '-fno-math-errno', '-fno-trapping-math', language: 'c')
# Clang would fuse multiplications and additions in some kernels only, and their bits would differ.
add_project_arguments('-ffp-contract=off', language: 'c')
add_project_arguments(
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  language: 'c',
)

public_include = include_directories('include')
libm = cc.find_library('m', required: false)
threads = dependency('threads')
dependencies = [
  dependency('openblas', include_type: 'system'),
  dependency('lapacke', include_type: 'system'),
  dependency('libcjson', include_type: 'system'),
  threads,
  libm,
]

subdir('lib')

if get_option('wheel')
  subdir('python')
  subdir_done()
endif

install_subdir('include/jumpfit', install_dir: get_option('includedir'), install_tag: 'devel')
configure_file(
  input: 'jumpfit.pc.in',
  output: 'jumpfit.pc',
  configuration: {
    'prefix': get_option('prefix'),
    'libdir': '${prefix}' / get_option('libdir'),
    'includedir': '${prefix}' / get_option('includedir'),
    'version': meson.project_version(),
  },
  install_dir: get_option('libdir') / 'pkgconfig',
  install_tag: 'devel',
)

subdir('examples')

if get_option('tests').allowed()
  subdir('tests')
endif
