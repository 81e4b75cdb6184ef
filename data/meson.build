data_resources = gnome.compile_resources('tl-data-resources', 'data.gresource.xml', c_name: 'tl_data')

subdir('desktop')
