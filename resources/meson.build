app_resources = gnome.compile_resources('tl-app-resources', 'app.gresource.xml',
  source_dir: ['.', '../ui'], c_name: 'tl_app')

install_data('icons/scalable/apps' / app_id + '.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
install_data('icons/symbolic/apps' / app_id + '-symbolic.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/symbolic/apps')
