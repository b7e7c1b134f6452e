foreach name : ['bank', 'season', 'stream']
  unit_tests += {'stream_' + name: files('test_' + name + '.c')}
endforeach
