executable('jump_regression', 'jump_regression.c', dependencies: jumpfit_internal_dep)
