foreach name : ['dynamics', 'lanes', 'prior', 'smoother', 'waves']
  unit_tests += {name: files('test_' + name + '.c', 'example.c', 'dense.c')}
endforeach
