foreach name : ['table', 'tally', 'team']
  unit_tests += {'joint_' + name: files('test_' + name + '.c')}
endforeach
