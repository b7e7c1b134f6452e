foreach name : ['batch', 'detection', 'export', 'fit', 'spline']
  unit_tests += {name: files('test_' + name + '.c', 'samples.c')}
endforeach
