i18n.gettext(meson.project_name(), preset: 'glib',
  args: ['--add-comments=Translators', '--no-location', '--no-wrap'])

test('german-is-complete', find_program('msgcmp'), args: files('de.po', 'trainledger.pot'), suite: 'desktop')
