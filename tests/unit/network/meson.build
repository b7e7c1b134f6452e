unit_tests += {
  'model_file': files('test_model_file.c'),
  'network': files('test_network.c'),
  'training': files('test_training.c'),
}

# Each copy of the 8-bit kernel against the portable one, also those that this processor lacks.
comparison = files('compare_kernels.c')
comparison_sources = comparison + files(
  '../../../lib/core/pool.c',
  '../../../lib/core/random.c',
  '../../../lib/core/status.c',
  '../../../lib/network/network_int8.c',
)

if cc.has_header('simde/x86/avx512/dpbusd.h')
  emulated = static_library('emulated_avx512', network_kernel,
    c_args: ['-DJF_ISA=compared', '-DJF_ISA_AVX512', '-DSIMDE_ENABLE_NATIVE_ALIASES', '-O1',
             '-include', 'simde/x86/avx512.h', '-Wno-psabi', '-Wno-missing-prototypes'],
    include_directories: [public_include, private_include],
  )
  test('kernel_avx512_emulated',
    executable('compare_avx512', comparison, link_with: emulated,
      dependencies: jumpfit_internal_dep),
    suite: 'unit',
    timeout: 300,
  )
endif

test('kernel_neon_emulated', find_program('compare_neon.sh'),
  args: [meson.project_source_root(), network_kernel, comparison_sources],
  suite: 'emulated',
  timeout: 300,
)
