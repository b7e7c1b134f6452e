foreach name : ['build', 'first_version', 'ridge']
  unit_tests += {name: files('test_' + name + '.c', 'reference.c')}
endforeach
