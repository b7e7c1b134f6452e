# The examples see only what an installed libjumpfit offers.
executable('find_jumps', 'find_jumps.c', dependencies: jumpfit_dep)
executable('train_builtin', 'train_builtin.c', dependencies: jumpfit_dep)
executable('watch_sensor', 'watch_sensor.c', dependencies: jumpfit_dep)
