foreach name : ['choice', 'events', 'noise']
  unit_tests += {name: files('test_' + name + '.c', 'searching.c')}
endforeach
unit_tests += {'coarse': files('test_coarse.c')}
