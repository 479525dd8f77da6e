data_folder = get_option('datadir')

if is_variable('mosaic_gui')
  desktop_file = i18n.merge_file(type: 'desktop', po_dir: po_folder,
    input: application_id + '.desktop.in', output: '@BASENAME@',
    install: true, install_dir: data_folder / 'applications',
  )
  metainfo_file = i18n.merge_file(po_dir: po_folder,
    input: application_id + '.metainfo.xml.in', output: '@BASENAME@',
    install: true, install_dir: data_folder / 'metainfo',
  )
  mime_file = i18n.merge_file(po_dir: po_folder,
    input: application_id + '.mime.xml.in', output: application_id + '.xml',
    install: true, install_dir: data_folder / 'mime/packages',
  )
  app_man_page = configure_file(input: 'mosaic-gui.1.in', output: '@BASENAME@',
    configuration: {'VERSION': meson.project_version()},
    install_dir: get_option('mandir') / 'man1',
  )
  install_subdir('icons', install_dir: data_folder)

  # `meson install` refreshes the desktop's caches with whichever of these tools there are.
  caches = {}
  foreach cache, tool : {
    'glib_compile_schemas': 'glib-compile-schemas',
    'gtk_update_icon_cache': 'gtk-update-icon-cache',
    'update_desktop_database': 'update-desktop-database',
    'update_mime_database': 'update-mime-database',
  }
    caches += {cache: find_program(tool, required: false).found()}
  endforeach
  import('gnome').post_install(kwargs: caches)
endif
