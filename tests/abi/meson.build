test('stored_models',
  executable('test_stored_models', 'test_stored_models.c', dependencies: check_runner_dep),
  suite: 'abi',
  workdir: meson.project_source_root(),
)
