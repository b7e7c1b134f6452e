executable('jump_regression', 'jump_regression.c', dependencies: jumpfit_internal_dep)
executable('speed_driver', 'speed/driver.c', dependencies: [jumpfit_dep, libm])
executable('stream_speed', 'stream_speed.c', dependencies: jumpfit_internal_dep)
