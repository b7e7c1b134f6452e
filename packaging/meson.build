# How other builds find the installed library.
package_names = []
foreach package : packages
  package_names += package.name()
endforeach

configure_file(
  input: 'jumpfit.pc.in',
  output: 'jumpfit.pc',
  configuration: {
    'prefix': get_option('prefix'),
    'libdir': '${prefix}' / get_option('libdir'),
    'includedir': '${prefix}' / get_option('includedir'),
    'version': meson.project_version(),
    'packages': ' '.join(package_names),
  },
  install_dir: get_option('libdir') / 'pkgconfig',
  install_tag: 'devel',
)

# Not by Meson's cmake module, which would need CMake wherever the library is built.
foreach name : ['jumpfit-config.cmake', 'jumpfit-config-version.cmake']
  configure_file(
    input: 'cmake' / name + '.in',
    output: name,
    configuration: {
      'libdir': get_option('prefix') / get_option('libdir'),
      'includedir': get_option('prefix') / get_option('includedir'),
      'library': import('fs').name(libjumpfit.get_shared_lib().full_path()),
      'version': meson.project_version(),
      'major': meson.project_version().split('.')[0],
      'pointer_size': cc.sizeof('void *'),
    },
    install_dir: get_option('libdir') / 'cmake' / 'jumpfit',
    install_tag: 'devel',
  )
endforeach
