# What a release promised, held through the command line alone. A release's folder was recorded from
# its own program and is never edited: what is new goes in the folder of the release that brings it.
release_library = static_library('tl-release', 'tl-release.c',
  include_directories: '../core', link_with: test_library, dependencies: core_dep)

foreach name : ['catalogue', 'commands', 'settings', 'warnings']
  program = executable('test-' + name, 'test-@0@.c'.format(name),
    include_directories: '../core', link_with: release_library, dependencies: core_dep)
  test('release-' + name, program,
    env: test_env, depends: cli, protocol: 'tap', suite: 'release', timeout: 300)
endforeach
