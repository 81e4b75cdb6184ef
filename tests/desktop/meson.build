# Each installed description goes through its format's own validator, where that is present.
validators = {
  'desktop-file': ['desktop-file-validate', desktop_file],
  'metainfo': ['appstreamcli', 'validate', '--no-net', metainfo_file],
  'manual-pages': ['mandoc', '-Tlint', '-Wwarning', manual_pages],
  'plan-schema': ['jsonschema', '-i', files('../plans/v1/grant.json'), '-i', files('../plans/v1/pretrain.json'), plan_schema],
}
foreach name, command : validators
  validator = find_program(command[0], required: false)
  arguments = []
  foreach index : range(1, command.length())
    arguments += [command[index]]
  endforeach
  if validator.found()
    test(name, validator, args: arguments, suite: 'desktop')
  endif
endforeach

test('completion', find_program('completes'), args: [completion_file, cli], env: test_env, suite: 'desktop')

test('plan-file-page', write_manual, args: [files('../../docs/plan-file.md'), '--check'], suite: 'desktop')
