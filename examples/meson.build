# The examples see only what an installed libjumpfit offers.
executable('find_jumps', 'find_jumps.c', dependencies: jumpfit_dep)
