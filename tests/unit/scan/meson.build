foreach name : ['choice', 'events', 'noise']
  unit_tests += {name: files('test_' + name + '.c', 'searching.c')}
endforeach
