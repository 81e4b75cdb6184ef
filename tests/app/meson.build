with_display = find_program('with-display')
driver = static_library('driver', 'tl-driver.c', dependencies: app_dep)

# Programs that start a display each must not race for its number.
foreach name : ['choices', 'document', 'exports', 'imports', 'inputs', 'window']
  test(name, with_display,
    args: executable('test-' + name, 'test-@0@.c'.format(name), link_with: driver, dependencies: app_dep),
    env: test_env, protocol: 'tap', suite: 'app', timeout: 120, is_parallel: false)
endforeach
