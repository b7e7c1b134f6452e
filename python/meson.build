# The wheel: the package with the library inside it. "Not pure" gives it a platform's tag.
site_packages = import('python').find_installation().get_install_dir(pure: false)

install_subdir('jumpfit',
  install_dir: site_packages,
  exclude_directories: ['__pycache__', '_command/__pycache__', '_plot/__pycache__'],
)

# Linked again without a version, because a wheel cannot hold the symbolic links.
shared_library('jumpfit',
  link_whole: libjumpfit.get_static_lib(),
  dependencies: dependencies,
  install: true,
  install_dir: site_packages / 'jumpfit',
)
