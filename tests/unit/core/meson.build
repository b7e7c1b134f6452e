foreach name : ['cycle', 'marks', 'moments', 'options', 'parallel', 'resolution', 'series', 'spectrum']
  unit_tests += {name: files('test_' + name + '.c')}
endforeach
