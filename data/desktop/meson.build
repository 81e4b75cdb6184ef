datadir = get_option('datadir')
desktop_file = files(app_id + '.desktop')
metainfo_file = files(app_id + '.metainfo.xml')
manual_pages = files('trainledger.1', 'trainledger-cli.1')
completion_file = files('trainledger-cli.bash')

install_data(desktop_file, install_dir: datadir / 'applications')
install_data(metainfo_file, install_dir: datadir / 'metainfo')
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
install_data(completion_file, rename: 'trainledger-cli', install_dir: datadir / 'bash-completion/completions')
install_man(manual_pages)
gnome.post_install(glib_compile_schemas: true)

custom_target('compiled-settings', input: app_id + '.gschema.xml', output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir', '@OUTDIR@', meson.current_source_dir()],
  build_by_default: true)
