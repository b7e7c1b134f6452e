private_include = include_directories('.')

# Each folder adds to these lists. A kernel source is compiled once per instruction set, with
# JF_ISA defined as that set's name, and its callers choose among the copies at run time.
sources = []
kernel_sources = []

subdir('core')
subdir('expand')
subdir('model')
subdir('scan')
subdir('joint')
subdir('stream')
subdir('nn')
subdir('network')
subdir('spline')
subdir('analysis')
subdir('regress')
subdir('forecast')

instruction_sets = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mfma', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mavx512vnni'],
  }
elif host_machine.cpu_family() == 'aarch64'
  instruction_sets += {'neon': []}
endif

kernels = []
foreach name, flags : instruction_sets
  kernels += static_library('kernels_' + name, kernel_sources,
    c_args: flags + ['-DJF_ISA=' + name, '-DJF_ISA_' + name.to_upper()],
    include_directories: [public_include, private_include],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach

# Apple's linker has no version scripts. There, hidden visibility alone limits the exports.
version_script = meson.current_source_dir() / 'jumpfit.map'
export_args = host_machine.system() == 'darwin' ? [] : ['-Wl,--version-script=' + version_script]
libjumpfit = both_libraries('jumpfit', sources,
  link_whole: kernels,
  include_directories: [public_include, private_include],
  dependencies: dependencies,
  gnu_symbol_visibility: 'hidden',
  link_args: export_args,
  link_depends: version_script,
  version: meson.project_version(),
  install: not get_option('wheel'),
)

# What users get: the public headers and the shared library.
jumpfit_dep = declare_dependency(
  include_directories: public_include,
  link_with: libjumpfit.get_shared_lib(),
)
meson.override_dependency('jumpfit', jumpfit_dep)

# For tests that reach inside.
jumpfit_internal_dep = declare_dependency(
  include_directories: [public_include, private_include],
  link_with: libjumpfit.get_static_lib(),
  dependencies: dependencies,
)
