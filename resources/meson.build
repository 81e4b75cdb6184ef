app_resources = gnome.compile_resources('tl-app-resources', 'app.gresource.xml',
  source_dir: ['.', '../ui'], c_name: 'tl_app')
